// The greatest and least elements along an axis. Data may have any dtype. -0 equals +0, and a NaN
// wins both searches, as in PyTorch and NumPy. An empty axis gives `invalid_argument`. Indices go
// to any integer dtype that can hold the axis's size less one. None of these kernels needs scratch.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

namespace pluck {

struct ExtremeOptions {
  /// Whether the reduced axis stays, with size 1. With `all_axes`, every axis does.
  bool keepdims = false;
  /// Whether the highest of tied indices wins, rather than the lowest.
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

/// The position of the greatest element along `axis`; with `all_axes`, its row-major index.
Error argmax_out(KernelContext& ctx, const TensorView& data, OptionalAxis axis, Output indices,
                 const ExtremeOptions& options = {});
Shape argmax_shape(const TensorView& data, OptionalAxis axis, const ExtremeOptions& options = {});
ScratchSize argmax_scratch(const TensorView& data, OptionalAxis axis,
                           const ExtremeOptions& options = {});

/// The position of the least element, likewise.
Error argmin_out(KernelContext& ctx, const TensorView& data, OptionalAxis axis, Output indices,
                 const ExtremeOptions& options = {});
Shape argmin_shape(const TensorView& data, OptionalAxis axis, const ExtremeOptions& options = {});
ScratchSize argmin_scratch(const TensorView& data, OptionalAxis axis,
                           const ExtremeOptions& options = {});

/// The element that `argmax_out` finds, with its exact bits, and its position if wanted. Both
/// outputs have one shape.
Error max_out(KernelContext& ctx, const TensorView& data, OptionalAxis axis, Output values,
              OptionalOutput indices = none, const ExtremeOptions& options = {});
Shape max_shape(const TensorView& data, OptionalAxis axis, const ExtremeOptions& options = {});
ScratchSize max_scratch(const TensorView& data, OptionalAxis axis,
                        const ExtremeOptions& options = {});

/// The element that `argmin_out` finds, likewise.
Error min_out(KernelContext& ctx, const TensorView& data, OptionalAxis axis, Output values,
              OptionalOutput indices = none, const ExtremeOptions& options = {});
Shape min_shape(const TensorView& data, OptionalAxis axis, const ExtremeOptions& options = {});
ScratchSize min_scratch(const TensorView& data, OptionalAxis axis,
                        const ExtremeOptions& options = {});

}  // namespace pluck
