// SPDX-License-Identifier: Apache-2.0
/// @file
/// Finds the maximum or minimum along an axis, and its index.
///
/// The data may have any dtype. -0 equals +0, and NaN counts as both the maximum and the minimum,
/// as in PyTorch and NumPy. An empty axis gives `invalid_argument`. The output of indices may have
/// any integer dtype that can hold the size of the axis minus one. These kernels need no scratch
/// memory.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

namespace pluck {

/// Options for `argmax_out`, `argmin_out`, `max_out` and `min_out`.
struct ExtremeOptions {
  /// If true, the reduced axis is kept with size 1. With `all_axes`, every axis is kept.
  bool keepdims = false;
  /// If true, a tie goes to the highest index instead of the lowest.
  bool select_last = false;

  constexpr ExtremeOptions& set_keepdims(bool value) {
    keepdims = value;
    return *this;
  }
  constexpr ExtremeOptions& set_select_last(bool value) {
    select_last = value;
    return *this;
  }
};

/// Finds the index of the largest element along `axis`. With `all_axes`, it finds the row-major
/// index in the whole tensor.
Error argmax_out(KernelContext& ctx, const TensorView& data, OptionalAxis axis, Output indices,
                 const ExtremeOptions& options = {});
Shape argmax_shape(const TensorView& data, OptionalAxis axis, const ExtremeOptions& options = {});
ScratchSize argmax_scratch(const TensorView& data, OptionalAxis axis,
                           const ExtremeOptions& options = {});

/// Finds the index of the smallest element along `axis`. With `all_axes`, it finds the row-major
/// index in the whole tensor.
Error argmin_out(KernelContext& ctx, const TensorView& data, OptionalAxis axis, Output indices,
                 const ExtremeOptions& options = {});
Shape argmin_shape(const TensorView& data, OptionalAxis axis, const ExtremeOptions& options = {});
ScratchSize argmin_scratch(const TensorView& data, OptionalAxis axis,
                           const ExtremeOptions& options = {});

/// Finds the largest element along `axis` and, optionally, its index. The value is a bit-for-bit
/// copy of the element that `argmax_out` finds. Both outputs have the same shape.
Error max_out(KernelContext& ctx, const TensorView& data, OptionalAxis axis, Output values,
              OptionalOutput indices = none, const ExtremeOptions& options = {});
Shape max_shape(const TensorView& data, OptionalAxis axis, const ExtremeOptions& options = {});
ScratchSize max_scratch(const TensorView& data, OptionalAxis axis,
                        const ExtremeOptions& options = {});

/// Finds the smallest element along `axis` and, optionally, its index. The value is a bit-for-bit
/// copy of the element that `argmin_out` finds. Both outputs have the same shape.
Error min_out(KernelContext& ctx, const TensorView& data, OptionalAxis axis, Output values,
              OptionalOutput indices = none, const ExtremeOptions& options = {});
Shape min_shape(const TensorView& data, OptionalAxis axis, const ExtremeOptions& options = {});
ScratchSize min_scratch(const TensorView& data, OptionalAxis axis,
                        const ExtremeOptions& options = {});

}  // namespace pluck
