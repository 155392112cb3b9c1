// SPDX-License-Identifier: Apache-2.0
#include "calls.h"

static_assert(PadOptions().mode == PadMode::constant);
static_assert(PoolOptions().before == IntList(0, 0) && PoolOptions().after == IntList(0, 0));
static_assert(ResizeOptions().filter == ResizeFilter::bilinear && ResizeOptions().half_pixel &&
              !ResizeOptions().align_corners);

namespace {

const float kRow[] = {1, 2, 3};
const float kNine[] = {9};

void use_joins() {
  const TensorView row = vector_of(kRow);
  const TensorView nine = vector_of(kNine);
  const TensorView* const views[] = {&nine, &row};
  Result<float> out;
  GIVES(concat, ({row, nine}, 0), out, 1, 2, 3, 9);
  GIVES(concat, (TensorSpan::of(views, 2), 0), out, 9, 1, 2, 3);
  CHECK(TensorSpan::of(views, 2).size() == 2 && TensorSpan::of(views, 2)[1] == &row);
  GIVES(tile, (row, {2}), out, 1, 2, 3, 1, 2, 3);
  GIVES(slide, (row, nine, 0), out, 2, 3, 9);
}

void use_padding() {
  const TensorView row = vector_of(kRow);
  Result<float> out;
  GIVES(pad, (row, TensorView(kNine, {}), {2}, {1}), out, 9, 9, 1, 2, 3, 9);
  GIVES_WITH(pad, (row, none, {2}, {1}), out, PadOptions().set_mode(PadMode::reflect), 3, 2, 1, 2,
             3, 2);
  GIVES_WITH(pad, (row, none, {2}, {1}), out, PadOptions().set_mode(PadMode::symmetric), 2, 1, 1, 2,
             3, 3);
  GIVES_WITH(pad, (row, none, {2}, {1}), out, PadOptions().set_mode(PadMode::edge), 1, 1, 1, 2, 3,
             3);
}

void use_windows() {
  const float ends[] = {0, 6};
  const TensorView line(ends, {1, 2, 1});
  const auto corners = ResizeOptions().set_half_pixel(false).set_align_corners(true);
  Result<float> out;
  GIVES(resize, (line, 1, 4), out, 0, 1.5, 4.5, 6);
  GIVES_WITH(resize, (line, 1, 4), out, corners, 0, 2, 4, 6);
  GIVES_WITH(resize, (line, 1, 4), out, ResizeOptions().set_filter(ResizeFilter::nearest), 0, 0, 6,
             6);

  const float pixels[] = {1, 2, 3, 4};
  const TensorView image(pixels, {2, 2, 1});
  GIVES_WITH(max_pool, (image, {2, 2}, {1, 1}), out, PoolOptions().set_before({0, 1}), 3, 4);
  GIVES_WITH(average_pool, (image, {2, 2}, {1, 1}), out, PoolOptions().set_after({0, 1}), 2.5, 3);
}

}  // namespace

void use_layout() {
  use_joins();
  use_padding();
  use_windows();
}
