// SPDX-License-Identifier: Apache-2.0
// What the reductions over a set of axes share: their checks, and their way to the driver.
#pragma once

#include <pluck/reductions.h>

#include "kernels/reduction/sums/loops/reducer.h"
#include "runtime/call.h"

namespace pluck::detail {

// What a kernel takes.
struct ReduceKind {
  Role data;
  // Whether a result of no terms is rejected.
  bool needs_terms;
};

struct ReduceOp {
  const char* name;
  ReduceKind kind;
  // Sets up a reducer whose `out_width` is set, for so many `terms` to a result. Returns whether
  // the kernel's own attributes are valid.
  bool (*prepare)(Call& call, Reducer& reducer, Dtype dtype, std::ptrdiff_t terms);
};

// The `prepare` of a kernel that has no such attributes.
template <void (*kChoose)(Reducer&, Dtype, std::ptrdiff_t, Isa)>
bool prepare_by(Call& call, Reducer& reducer, Dtype dtype, std::ptrdiff_t terms) {
  kChoose(reducer, dtype, terms, call.context().isa());
  return true;
}

// The whole of an `_out` function. `reducer` is as the kernel's `prepare` expects it.
Error reduce_out(KernelContext& ctx, const TensorView& data, Tensor& out,
                 const ReduceOptions& options, const ReduceOp& op, Role out_role, Reducer& reducer);

// The shape query.
Shape reduced_shape(ReduceKind kind, const TensorView& data, const ReduceOptions& options);

}  // namespace pluck::detail
