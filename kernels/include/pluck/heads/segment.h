// A class for each pixel. <pluck/heads.h> has the rules that all heads share.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

#include <array>
#include <cstddef>

namespace pluck {

/// The best class along `axis` of `scores`: -1 for NHWC, 1 for NCHW. `labels` has the other axes,
/// and is u8 for up to 256 classes, or wider. `counts` [C] is the number of pixels in each class.
/// As in `argmax_out`, a NaN wins, and an empty axis gives `invalid_argument`. Needs no scratch.
Error segment_out(KernelContext& ctx, const TensorView& scores, int axis, Output labels,
                  OptionalOutput counts = none);
std::array<Shape, 2> segment_shape(const TensorView& scores, int axis);
ScratchSize segment_scratch(const TensorView& scores, int axis);

struct SegmentResizedOptions {
  /// Whether the centres of the corner pixels of scores and labels meet, rather than their edges.
  bool align_corners = false;

  constexpr SegmentResizedOptions& set_align_corners(bool value) {
    align_corners = value;
    return *this;
  }
};

/// The best class of each pixel of `scores` [H, W, C], once they are resized to `height` by `width`
/// by a bilinear filter: `labels` [height, width], and `counts` [C] as in `segment_out`. For
/// [C, H, W], pass `scores.permute({1, 2, 0})`. The four sides are in [1, 65535], C is at least 1,
/// and there are at most INT32_MAX labels.
///
/// Positions are PyTorch's, rounded to 1/1024 of a cell. For i8 and u8 the rest is exact. Other
/// dtypes are weighed in f32: either class may win where rounding decides, and any beside a score
/// that is not finite. The resized scores are never stored. Scratch is 20 bytes for each class, 20
/// for each of W, 2 for each of `width`, and at most 24 more.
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
