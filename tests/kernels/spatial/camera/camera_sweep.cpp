// SPDX-License-Identifier: Apache-2.0
#include "tests/bench/sweep/sweep.h"
#include "tests/kernels/spatial/camera/camera_rows.h"

namespace pluck::bench {
namespace {

// A 4:3 frame, from a little smaller than the model's input to 3.5 times as tall.
constexpr CameraCall drawn_call(const Draw& draw, Pixels pixels) {
  const int side = size(draw(1), {32, 32}, {40, 48}, {49, 63}, {64, 96});
  const int height = side * between(draw(2), {7, 28}) / 8 / 12 * 12;
  return {
      pixels,
      one_of(draw(3), {FrameFilter::bilinear, FrameFilter::nearest, FrameFilter::area}),
      height / 3 * 4,
      height,
      side,
      one_of(draw(4), {Elements::levels, Elements::levels, Elements::normalized, Elements::reals}),
      between(draw(5), {0, 3}) == 0,
      between(draw(6), {0, 3}) == 0};
}

template <const Draw& kDraw>
constexpr CameraCall kAnyFormat = drawn_call(kDraw, static_cast<Pixels>(between(kDraw(7), {0, 7})));
template <const Draw& kDraw>
constexpr CameraCall kPlanes = drawn_call(kDraw, Pixels::nv12);

PLUCK_SWEEP(frame_to_tensor) {
  using Row = CameraRow<kAnyFormat<kDraw>>;
  Row::describe(row).calling(Row::one_tensor).plain(Row::plain_one_tensor);
}

PLUCK_SWEEP(planes_to_tensor) {
  using Row = CameraRow<kPlanes<kDraw>>;
  Row::describe(row, true).calling(Row::two_planes).plain(Row::plain_two_planes);
}

}  // namespace
}  // namespace pluck::bench
