// SPDX-License-Identifier: Apache-2.0
#include <pluck/reductions.h>

#include "kernels/reduction/sums/loops/reducers.h"
#include "kernels/reduction/sums/reduce_op.h"

namespace pluck {
namespace detail {
namespace {

constexpr ReduceKind kOfMasks{kMask, false};

}  // namespace
}  // namespace detail

using namespace detail;

Error any_out(KernelContext& ctx, const TensorView& data, Output out,
              const ReduceOptions& options) {
  static constexpr ReduceOp kOp{"any", kOfMasks, prepare_by<choose_any>};
  Reducer reducer;
  return reduce_out(ctx, data, *out, options, kOp, kMask, reducer);
}

Shape any_shape(const TensorView& data, const ReduceOptions& options) {
  return reduced_shape(kOfMasks, data, options);
}

ScratchSize any_scratch(const TensorView& data, const ReduceOptions& options) {
  return no_scratch(any_shape(data, options));
}

Error all_out(KernelContext& ctx, const TensorView& data, Output out,
              const ReduceOptions& options) {
  static constexpr ReduceOp kOp{"all", kOfMasks, prepare_by<choose_all>};
  Reducer reducer;
  return reduce_out(ctx, data, *out, options, kOp, kMask, reducer);
}

Shape all_shape(const TensorView& data, const ReduceOptions& options) {
  return reduced_shape(kOfMasks, data, options);
}

ScratchSize all_scratch(const TensorView& data, const ReduceOptions& options) {
  return no_scratch(all_shape(data, options));
}

}  // namespace pluck
