// SPDX-License-Identifier: Apache-2.0
#include "c_calls.h"

static const float kRow[] = {1, 2, 3};
static const float kNine[] = {9};

static void use_joins(void) {
  const pluck_view row = VECTOR(kRow);
  const pluck_view nine = VECTOR(kNine);
  GIVES(concat, (PLUCK_VIEWS(&row, &nine), 0), floats, 1, 2, 3, 9);
  GIVES(tile, (&row, PLUCK_LIST(2)), floats, 1, 2, 3, 1, 2, 3);
  GIVES(slide, (&row, &nine, 0), floats, 2, 3, 9);
}

static void use_padding(void) {
  const pluck_view row = VECTOR(kRow);
  const pluck_view nine = PLUCK_VIEW(kNine, PLUCK_SCALAR_SHAPE);
  const pluck_list before = PLUCK_LIST(2);
  const pluck_list after = PLUCK_LIST(1);
  pluck_pad_options options = PLUCK_PAD_OPTIONS_INIT;
  const pluck_pad_mode mode = options.mode;
  CHECK(mode == PLUCK_PAD_MODE_CONSTANT);
  GIVES_WITH(pad, (&row, &nine, before, after), floats, &options, 9, 9, 1, 2, 3, 9);
  options = PLUCK_PAD_OPTIONS(.mode = PLUCK_PAD_MODE_REFLECT);
  GIVES_WITH(pad, (&row, NULL, before, after), floats, &options, 3, 2, 1, 2, 3, 2);
  options.mode = PLUCK_PAD_MODE_SYMMETRIC;
  GIVES_WITH(pad, (&row, NULL, before, after), floats, &options, 2, 1, 1, 2, 3, 3);
  options.mode = PLUCK_PAD_MODE_EDGE;
  GIVES_WITH(pad, (&row, NULL, before, after), floats, &options, 1, 1, 1, 2, 3, 3);
}

static void use_resize(void) {
  const float ends[] = {0, 6};
  const pluck_view line = PLUCK_VIEW(ends, PLUCK_SHAPE(1, 2, 1));
  pluck_resize_options options = PLUCK_RESIZE_OPTIONS_INIT;
  const pluck_resize_filter filter = options.filter;
  CHECK(filter == PLUCK_RESIZE_FILTER_BILINEAR);
  GIVES_WITH(resize, (&line, 1, 4), floats, &options, 0, 1.5, 4.5, 6);
  options.filter = PLUCK_RESIZE_FILTER_NEAREST;
  GIVES_WITH(resize, (&line, 1, 4), floats, &options, 0, 0, 6, 6);
  options = PLUCK_RESIZE_OPTIONS(.half_pixel = false, .align_corners = true);
  CHECK(options.has_half_pixel);
  GIVES_WITH(resize, (&line, 1, 4), floats, &options, 0, 2, 4, 6);
}

static void use_pooling(void) {
  const float pixels[] = {1, 2, 3, 4};
  const pluck_view image = PLUCK_VIEW(pixels, PLUCK_SHAPE(2, 2, 1));
  const pluck_list window = PLUCK_LIST(2, 2);
  const pluck_list stride = PLUCK_LIST(1, 1);
  const pluck_pool_options unpadded = PLUCK_POOL_OPTIONS_INIT;
  const pluck_pool_options padded =
      PLUCK_POOL_OPTIONS(.before = PLUCK_LIST(0, 1), .after = PLUCK_LIST(0, 1));
  CHECK(padded.has_before && padded.has_after);
  GIVES_WITH(max_pool, (&image, window, stride), floats, &unpadded, 4);
  GIVES_WITH(average_pool, (&image, window, stride), floats, &padded, 2, 2.5, 3);
}

void use_layout(void) {
  use_joins();
  use_padding();
  use_resize();
  use_pooling();
}
