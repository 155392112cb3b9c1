// SPDX-License-Identifier: Apache-2.0
/// @file
/// Non-maximum suppression (NMS) of bounding boxes.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

#include <cstddef>
#include <optional>

namespace pluck {

/// Options for `nms_out`.
struct NmsOptions {
  /// If set, boxes whose score is not greater than this are dropped. The comparison is exact.
  std::optional<double> score_threshold;
  /// If set, the maximum number of boxes to keep, over all classes.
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

/// Removes boxes that overlap a better box of the same class, like torchvision's `batched_nms`. It
/// visits the boxes by descending score, with ties in index order. It keeps a box unless its
/// intersection over union (IoU) with a kept box of its class exceeds `iou_threshold`.
///
/// - `boxes` is f32 with shape [n, 4]. Each row holds two opposite corners, in either order.
/// - `scores` has shape [n] and any dtype except bool. A box with a NaN score is dropped.
/// - `classes` has shape [n] and any integer dtype, or is `none` if there is only one class.
/// - `indices` is 1-d, and lists the kept boxes, best first. It needs capacity only for those.
///
/// For boxes with areas a and b, the IoU is `shared / (a + b - shared)`. Each step is rounded to
/// f32, and a NaN result counts as 0. A NaN threshold or a negative `max_output` gives
/// `invalid_argument`.
///
/// Takes O(n log n + n * kept) time. Needs `8 * n + 24 * min(n, max_output)` bytes of scratch
/// memory, plus 7 for alignment. The scratch memory must not overlap the part of the output buffer
/// that the largest possible result would use.
Error nms_out(KernelContext& ctx, const TensorView& boxes, const TensorView& scores,
              OptionalInput classes, double iou_threshold, Output indices,
              const NmsOptions& options = {});
/// Returns the shape of `indices` in the worst case, where every box is kept.
Shape nms_shape(const TensorView& boxes, const TensorView& scores, OptionalInput classes,
                double iou_threshold, const NmsOptions& options = {});
ScratchSize nms_scratch(const TensorView& boxes, const TensorView& scores, OptionalInput classes,
                        double iou_threshold, const NmsOptions& options = {});

}  // namespace pluck
