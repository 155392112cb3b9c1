// A class for each pixel. <pluck/heads.h> has the rules that all heads share.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

#include <array>

namespace pluck {

/// The best class along `axis` of `scores`: -1 for NHWC, 1 for NCHW. `labels` has the other axes,
/// and is u8 for up to 256 classes, or wider. `counts` [C] is the number of pixels in each class.
/// As in `argmax_out`, a NaN wins, and an empty axis gives `invalid_argument`. Needs no scratch.
Error segment_out(KernelContext& ctx, const TensorView& scores, int axis, Output labels,
                  OptionalOutput counts = none);
std::array<Shape, 2> segment_shape(const TensorView& scores, int axis);
ScratchSize segment_scratch(const TensorView& scores, int axis);

}  // namespace pluck
