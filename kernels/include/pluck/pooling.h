// SPDX-License-Identifier: Apache-2.0
/// @file
/// Max and average pooling of images with shape [..., H, W, C].
///
/// For NCHW data, pass permuted views of the input and of an output with a fixed shape. `out` has
/// the dtype of `data`, which is f32, f16, bf16 or i8.
///
/// `window`, `stride` and the padding each have two entries, for H and for W. Strides must be
/// positive. A window's size must be from 1 to 2^29, and must fit in its axis after padding. That
/// axis must not be empty. For an axis of size n, the result's size is
/// `(n + before + after - window) / stride + 1`, rounded down.
///
/// These kernels need no scratch memory. Some calls are faster with the `best` scratch size, which
/// holds a few rows of the data.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

namespace pluck {

inline namespace PLUCK_RANK_NAMESPACE {

/// Options for `max_pool_out` and `average_pool_out`. Padding must be smaller than the window, and
/// never contributes to a result.
struct PoolOptions {
  /// The padding at the top and on the left.
  IntList before = {0, 0};
  /// The padding at the bottom and on the right.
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

/// Finds the largest element of each window, for floats and i8. A window that contains NaN gives
/// NaN. For -0 and +0, the result may be either.
Error max_pool_out(KernelContext& ctx, const TensorView& data, const IntList& window,
                   const IntList& stride, Output out, const PoolOptions& options = {});
Shape max_pool_shape(const TensorView& data, const IntList& window, const IntList& stride,
                     const PoolOptions& options = {});
ScratchSize max_pool_scratch(const TensorView& data, const IntList& window, const IntList& stride,
                             const PoolOptions& options = {});

/// Computes the mean of each window, excluding padding, for floats and i8. For floats, the error is
/// at most 2e-6 times the mean of the elements' magnitudes, provided that their sum does not
/// overflow f32.
///
/// i8 data is summed in 32 bits and rounded half away from zero, as in TensorFlow Lite Micro. `out`
/// has the same quantization as `data`.
Error average_pool_out(KernelContext& ctx, const TensorView& data, const IntList& window,
                       const IntList& stride, Output out, const PoolOptions& options = {});
Shape average_pool_shape(const TensorView& data, const IntList& window, const IntList& stride,
                         const PoolOptions& options = {});
ScratchSize average_pool_scratch(const TensorView& data, const IntList& window,
                                 const IntList& stride, const PoolOptions& options = {});

}  // namespace pluck
