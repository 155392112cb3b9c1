// Pooling over images of shape [..., H, W, C]. For NCHW data, pass permuted views of the data and
// of a fixed output.
//
// `window`, `stride` and the padding each have two entries, for H and for W. Strides are positive.
// A window is from 1 to 2^29 long, and fits its padded axis, which is not empty. Along an axis of
// size n, the result has the size `(n + before + after - window) / stride + 1`, rounded down.
//
// The least scratch is 0. Some calls run faster with the best, which is a band of the data's rows.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

namespace pluck {

inline namespace PLUCK_RANK_NAMESPACE {

struct PoolOptions {
  /// The padding above and to the left, less than the window. It takes no part in a result.
  IntList before = {0, 0};
  /// Likewise below and to the right.
  IntList after = {0, 0};

  constexpr PoolOptions& set_before(const IntList& value) {
    before = value;
    return *this;
  }
  constexpr PoolOptions& set_after(const IntList& value) {
    after = value;
    return *this;
  }
};

}  // namespace PLUCK_RANK_NAMESPACE

/// The greatest element of each window, for floats and i8. A NaN spreads. Of -0 and +0, it may give
/// either.
Error max_pool_out(KernelContext& ctx, const TensorView& data, const IntList& window,
                   const IntList& stride, Output out, const PoolOptions& options = {});
Shape max_pool_shape(const TensorView& data, const IntList& window, const IntList& stride,
                     const PoolOptions& options = {});
ScratchSize max_pool_scratch(const TensorView& data, const IntList& window, const IntList& stride,
                             const PoolOptions& options = {});

/// The mean of each window, without its padding, for floats and i8. Floats have an error of 2e-6
/// times the mean of the terms' sizes, while their sum is within f32. i8 rounds half away from
/// zero, as TensorFlow Lite Micro does, and sums in 32 bits; `out` has the quantization of `data`.
Error average_pool_out(KernelContext& ctx, const TensorView& data, const IntList& window,
                       const IntList& stride, Output out, const PoolOptions& options = {});
Shape average_pool_shape(const TensorView& data, const IntList& window, const IntList& stride,
                         const PoolOptions& options = {});
ScratchSize average_pool_scratch(const TensorView& data, const IntList& window,
                                 const IntList& stride, const PoolOptions& options = {});

}  // namespace pluck
