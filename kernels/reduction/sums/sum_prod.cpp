// SPDX-License-Identifier: Apache-2.0
#include <pluck/reductions.h>

#include "kernels/reduction/loops/running_sum.h"
#include "kernels/reduction/sums/loops/reducers.h"
#include "kernels/reduction/sums/reduce_op.h"

namespace pluck {
namespace detail {
namespace {

constexpr ReduceKind kOfNumbers{make_role(kAllDtypes & ~bit_of(Dtype::f64), kBuiltData), false};

}  // namespace
}  // namespace detail

using namespace detail;

Error sum_out(KernelContext& ctx, const TensorView& data, Output out,
              const ReduceOptions& options) {
  static constexpr ReduceOp kOp{"sum", kOfNumbers, prepare_by<choose_sum>};
  Reducer reducer;
  return reduce_out(ctx, data, *out, options, kOp, role_of_sums(data.dtype()), reducer);
}

Shape sum_shape(const TensorView& data, const ReduceOptions& options) {
  return reduced_shape(kOfNumbers, data, options);
}

ScratchSize sum_scratch(const TensorView& data, const ReduceOptions& options) {
  return no_scratch(sum_shape(data, options));
}

Error prod_out(KernelContext& ctx, const TensorView& data, Output out,
               const ReduceOptions& options) {
  static constexpr ReduceOp kOp{"prod", kOfNumbers, prepare_by<choose_product>};
  Reducer reducer;
  return reduce_out(ctx, data, *out, options, kOp, role_of_sums(data.dtype()), reducer);
}

Shape prod_shape(const TensorView& data, const ReduceOptions& options) {
  return reduced_shape(kOfNumbers, data, options);
}

ScratchSize prod_scratch(const TensorView& data, const ReduceOptions& options) {
  return no_scratch(prod_shape(data, options));
}

}  // namespace pluck
