// SPDX-License-Identifier: Apache-2.0
#include "kernels/spatial/pool.h"

namespace pluck {

using namespace detail;

namespace {

constexpr PoolRule kMaxRule{"max_pool", choose_max_kernel, kPreferSize ? nullptr : pool_separably};

}  // namespace

Error max_pool_out(KernelContext& ctx, const TensorView& data, const IntList& window,
                   const IntList& stride, Output out, const PoolOptions& options) {
  return pool_out(ctx, {kMaxRule, data, window, stride, options}, *out);
}

Shape max_pool_shape(const TensorView& data, const IntList& window, const IntList& stride,
                     const PoolOptions& options) {
  return pool_shape({kMaxRule, data, window, stride, options});
}

ScratchSize max_pool_scratch(const TensorView& data, const IntList& window, const IntList& stride,
                             const PoolOptions& options) {
  return pool_scratch({kMaxRule, data, window, stride, options});
}

}  // namespace pluck
