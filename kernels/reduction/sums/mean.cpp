// SPDX-License-Identifier: Apache-2.0
#include <pluck/reductions.h>

#include "kernels/common/checks/data_roles.h"
#include "kernels/reduction/sums/loops/reducers.h"
#include "kernels/reduction/sums/reduce_op.h"

namespace pluck {
namespace detail {
namespace {

constexpr ReduceKind kOfFloats{kFloatData, true};

}  // namespace
}  // namespace detail

using namespace detail;

Error mean_out(KernelContext& ctx, const TensorView& data, Output out,
               const ReduceOptions& options) {
  static constexpr ReduceOp kOp{"mean", kOfFloats, prepare_by<choose_mean>};
  Reducer reducer;
  return reduce_out(ctx, data, *out, options, kOp, exactly(data.dtype()), reducer);
}

Shape mean_shape(const TensorView& data, const ReduceOptions& options) {
  return reduced_shape(kOfFloats, data, options);
}

ScratchSize mean_scratch(const TensorView& data, const ReduceOptions& options) {
  return no_scratch(mean_shape(data, options));
}

}  // namespace pluck
