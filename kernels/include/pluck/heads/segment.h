// SPDX-License-Identifier: Apache-2.0
/// @file
/// Semantic segmentation: finds the class of each pixel.
///
/// `<pluck/heads.h>` has the rules that all decoders share.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

#include <array>
#include <cstddef>

namespace pluck {

/// Finds the best class along `axis` of `scores`. Use axis -1 for NHWC, and 1 for NCHW. `labels`
/// has the shape of `scores` without that axis. It may be u8 for up to 256 classes, or a wider
/// integer dtype. `counts` has shape [C], and receives the number of pixels in each of the C
/// classes.
///
/// As in `argmax_out`, NaN counts as the best score, and an empty axis gives `invalid_argument`.
/// Needs no scratch memory.
Error segment_out(KernelContext& ctx, const TensorView& scores, int axis, Output labels,
                  OptionalOutput counts = none);
std::array<Shape, 2> segment_shape(const TensorView& scores, int axis);
ScratchSize segment_scratch(const TensorView& scores, int axis);

/// Options for `segment_resized_out`.
struct SegmentResizedOptions {
  /// If true, the centers of the corner pixels of the scores and the labels are aligned. Otherwise
  /// their edges are.
  bool align_corners = false;

  constexpr SegmentResizedOptions& set_align_corners(bool value) {
    align_corners = value;
    return *this;
  }
};

/// Resizes the scores to `height` by `width` with a bilinear filter, and finds the best class of
/// each pixel. The resized scores are never stored.
///
/// `scores` has shape [H, W, C]. For [C, H, W] data, pass a view that is permuted by (1, 2, 0).
/// `labels` has shape [height, width], and `counts` is as in `segment_out`. H, W, `height` and
/// `width` must be in [1, 65535], C must be at least 1, and the number of labels must not exceed
/// INT32_MAX.
///
/// Sample positions are those of PyTorch, rounded to 1/1024 of a cell. For i8 and u8, the rest of
/// the computation is exact. Other dtypes are interpolated in f32. If two classes differ only by
/// rounding, either may then win, and next to a score that is not finite any class may.
///
/// The scratch memory is `20 * C + 20 * W + 2 * width` bytes, plus at most 24.
/// @size height
/// @size width
Error segment_resized_out(KernelContext& ctx, const TensorView& scores, std::ptrdiff_t height,
                          std::ptrdiff_t width, Output labels, OptionalOutput counts = none,
                          const SegmentResizedOptions& options = {});
std::array<Shape, 2> segment_resized_shape(const TensorView& scores, std::ptrdiff_t height,
                                           std::ptrdiff_t width,
                                           const SegmentResizedOptions& options = {});
ScratchSize segment_resized_scratch(const TensorView& scores, std::ptrdiff_t height,
                                    std::ptrdiff_t width,
                                    const SegmentResizedOptions& options = {});

}  // namespace pluck
