// Non-maximum suppression of boxes.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

#include <cstddef>
#include <optional>

namespace pluck {

struct NmsOptions {
  /// Drops the boxes whose score is not above this, compared as real numbers.
  std::optional<double> score_threshold;
  /// The most boxes to keep, over all classes.
  std::optional<std::ptrdiff_t> max_output;

  constexpr NmsOptions& set_score_threshold(std::optional<double> value) {
    score_threshold = value;
    return *this;
  }
  constexpr NmsOptions& set_max_output(std::optional<std::ptrdiff_t> value) {
    max_output = value;
    return *this;
  }
};

/// Goes through the boxes, best score first and ties by index, and keeps each one unless a kept box
/// of its class has an IoU with it above `iou_threshold`, like torchvision's `batched_nms`. The 1-d
/// `indices` lists the kept boxes in that order, and needs room only for them.
///
/// `boxes` is f32 [n, 4]: two opposite corners, in either order. `scores` is [n] of any dtype but
/// bool; a box with a NaN score is dropped. `classes` is [n] of any integer dtype, or `none` for
/// one class. IoU is `shared / (a + b - shared)` with each step rounded to f32, and 0 where that is
/// NaN. A NaN threshold or a negative `max_output` gives `invalid_argument`.
///
/// Takes O(n log n + n * kept) time. Needs 8n + 24 * min(n, max_output) bytes of scratch, and 7
/// more for alignment. The scratch may not overlap room that the largest result would use.
Error nms_out(KernelContext& ctx, const TensorView& boxes, const TensorView& scores,
              OptionalInput classes, double iou_threshold, Output indices,
              const NmsOptions& options = {});
/// The shape if no box were dropped or suppressed.
Shape nms_shape(const TensorView& boxes, const TensorView& scores, OptionalInput classes,
                double iou_threshold, const NmsOptions& options = {});
ScratchSize nms_scratch(const TensorView& boxes, const TensorView& scores, OptionalInput classes,
                        double iou_threshold, const NmsOptions& options = {});

}  // namespace pluck
