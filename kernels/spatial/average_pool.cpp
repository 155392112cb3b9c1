// SPDX-License-Identifier: Apache-2.0
#include "kernels/spatial/pool.h"

namespace pluck {

using namespace detail;

namespace {

constexpr PoolRule kMeanRule{"average_pool", choose_mean_kernel, nullptr};

}  // namespace

Error average_pool_out(KernelContext& ctx, const TensorView& data, const IntList& window,
                       const IntList& stride, Output out, const PoolOptions& options) {
  return pool_out(ctx, {kMeanRule, data, window, stride, options}, *out);
}

Shape average_pool_shape(const TensorView& data, const IntList& window, const IntList& stride,
                         const PoolOptions& options) {
  return pool_shape({kMeanRule, data, window, stride, options});
}

ScratchSize average_pool_scratch(const TensorView& data, const IntList& window,
                                 const IntList& stride, const PoolOptions& options) {
  return pool_scratch({kMeanRule, data, window, stride, options});
}

}  // namespace pluck
