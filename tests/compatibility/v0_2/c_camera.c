// SPDX-License-Identifier: Apache-2.0
#include "c_calls.h"

static const pluck_image_geometry kToOnePixel = {
    .frame_width = 2, .frame_height = 2, .model_width = 1, .model_height = 1};

static void use_pixel_formats(void) {
  // A red frame of 2 x 2 pixels in each format.
  static const struct {
    pluck_pixel_format format;
    int rows;
    int row_bytes;
    uint8_t bytes[16];
  } kRed[] = {
      {PLUCK_PIXEL_FORMAT_RGB, 2, 6, {255, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0}},
      {PLUCK_PIXEL_FORMAT_BGR, 2, 6, {0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 255}},
      {PLUCK_PIXEL_FORMAT_RGBA, 2, 8, {255, 0, 0, 9, 255, 0, 0, 9, 255, 0, 0, 9, 255, 0, 0, 9}},
      {PLUCK_PIXEL_FORMAT_BGRA, 2, 8, {0, 0, 255, 9, 0, 0, 255, 9, 0, 0, 255, 9, 0, 0, 255, 9}},
      {PLUCK_PIXEL_FORMAT_RGB565, 2, 4, {0, 0xF8, 0, 0xF8, 0, 0xF8, 0, 0xF8}},
      {PLUCK_PIXEL_FORMAT_RGB565_BE, 2, 4, {0xF8, 0, 0xF8, 0, 0xF8, 0, 0xF8, 0}},
      {PLUCK_PIXEL_FORMAT_YUYV, 2, 4, {81, 90, 81, 240, 81, 90, 81, 240}},
      {PLUCK_PIXEL_FORMAT_UYVY, 2, 4, {90, 81, 240, 81, 90, 81, 240, 81}},
      {PLUCK_PIXEL_FORMAT_NV12, 3, 2, {81, 81, 81, 81, 90, 240}},
      {PLUCK_PIXEL_FORMAT_NV21, 3, 2, {81, 81, 81, 81, 240, 90}},
      {PLUCK_PIXEL_FORMAT_BAYER_RGGB, 2, 2, {255, 0, 0, 0}},
      {PLUCK_PIXEL_FORMAT_BAYER_GRBG, 2, 2, {0, 255, 0, 0}},
      {PLUCK_PIXEL_FORMAT_BAYER_GBRG, 2, 2, {0, 0, 255, 0}},
      {PLUCK_PIXEL_FORMAT_BAYER_BGGR, 2, 2, {0, 0, 0, 255}},
  };
  const pluck_frame_options defaults = PLUCK_FRAME_OPTIONS_INIT;
  const pluck_frame_filter filter = defaults.filter;
  const pluck_input_colors colors = defaults.colors;
  CHECK(filter == PLUCK_FRAME_FILTER_BILINEAR && colors == PLUCK_INPUT_COLORS_RGB);
  for (size_t i = 0; i < PLUCK_LENGTH(kRed); ++i) {
    const pluck_view frame =
        PLUCK_VIEW(kRed[i].bytes, PLUCK_SHAPE(kRed[i].rows, kRed[i].row_bytes));
    // At scale 1, each channel rounds to 0 or 1.
    GIVES_WITH(frame_to_tensor, (&frame, kRed[i].format, &kToOnePixel, UNSCALED), bytes, &defaults,
               1, 0, 0);
  }
}

// The red level is Y + 1.402 V under BT.601, and Y + 1.575 V under BT.709. In the limited range, Y
// counts from 16 and V is 255 / 224 times greater. Levels are stored in steps of 4.
static void check_encoding(pluck_yuv_encoding encoding, double red, double blue) {
  const uint8_t y[] = {16, 16, 16, 16};
  const uint8_t uv[] = {128, 128 + 100};
  const pluck_view luma = PLUCK_VIEW(y, PLUCK_SHAPE(2, 2));
  const pluck_view chroma = PLUCK_VIEW(uv, PLUCK_SHAPE(1, 2));
  const pluck_frame_options options =
      PLUCK_FRAME_OPTIONS(.yuv = encoding, .deviation_0 = 1, .deviation_1 = 1, .deviation_2 = 1);
  CHECK(options.has_deviation_0 && options.has_deviation_1 && options.has_deviation_2);
  GIVES_WITH(planes_to_tensor,
             (&luma, &chroma, PLUCK_PIXEL_FORMAT_NV12, &kToOnePixel, PLUCK_QUANTIZATION(4, 0)),
             bytes, &options, red, 0, blue);
}

static void use_normalization(void) {
  const uint8_t pixels[] = {10, 20, 30, 40, 50, 60};
  const pluck_view frame = PLUCK_VIEW(pixels, PLUCK_SHAPE(1, 2, 3));
  const pluck_image_geometry same = PLUCK_IMAGE_GEOMETRY(.frame_width = 2, .frame_height = 1,
                                                         .model_width = 2, .model_height = 1);
  const pluck_frame_options planar = {.colors = PLUCK_INPUT_COLORS_BGR,
                                      .channels_first = true,
                                      .mean_0 = 30,
                                      .mean_1 = 20,
                                      .mean_2 = 10,
                                      .deviation_0 = 1,
                                      .deviation_1 = 2,
                                      .deviation_2 = 3};
  GIVES_WITH(frame_to_tensor, (&frame, PLUCK_PIXEL_FORMAT_RGB, &same, UNSCALED), floats, &planar, 0,
             30, 0, 15, 0, 10);
}

static void use_geometry_and_bands(void) {
  const uint8_t pixels[2][4] = {{10, 20, 30, 40}, {50, 60, 70, 80}};
  const pluck_view frame = PLUCK_VIEW(pixels, PLUCK_SHAPE(2, 4));
  const pluck_pixel_format gray = PLUCK_PIXEL_FORMAT_GRAY;
  pluck_frame_options options = {.colors = PLUCK_INPUT_COLORS_GRAY, .deviation_0 = 1};
  pluck_image_geometry geometry = PLUCK_IMAGE_GEOMETRY_INIT;
  geometry.frame_width = 4;
  geometry.frame_height = geometry.model_width = geometry.model_height = 2;

  // A quarter turn and a mirror make a transpose.
  pluck_image_geometry turned = geometry;
  turned.crop_x = 2;
  turned.crop_y = 0;
  turned.crop_width = turned.crop_height = 2;
  turned.quarter_turns = 1;
  turned.mirror = true;
  GIVES_WITH(frame_to_tensor, (&frame, gray, &turned, UNSCALED), floats, &options, 30, 70, 40, 80);

  geometry.model_height = 1;
  options.filter = PLUCK_FRAME_FILTER_AREA;
  GIVES_WITH(frame_to_tensor, (&frame, gray, &geometry, UNSCALED), floats, &options, 35, 55);

  // The letterbox has a row of padding above the frame and one below it.
  geometry.model_width = geometry.model_height = 4;
  options.filter = PLUCK_FRAME_FILTER_NEAREST;
  options.padding = 9;
  options.first_row = options.row_count = options.column_count = 2;
  options.first_column = 1;
  const pluck_frame_rows rows = pluck_frame_rows_needed(gray, &geometry, &options);
  CHECK(rows.first == 1 && rows.count == 1);
  const pluck_view band = pluck_view_narrow(&frame, 0, 1, 1);
  options.frame_row = 1;
  GIVES_WITH(frame_to_tensor, (&band, gray, &geometry, UNSCALED), floats, &options, 60, 70, 9, 9);

  const pluck_frame_rows no_rows = PLUCK_FRAME_ROWS_INIT;
  CHECK(no_rows.count == 0 && PLUCK_FRAME_ROWS(.count = 2).count == 2);
}

static void use_coordinates(void) {
  // The input shows the middle 240 x 240 pixels at half their size.
  const pluck_image_geometry geometry =
      PLUCK_IMAGE_GEOMETRY(.frame_width = 320, .frame_height = 240, .model_width = 120,
                           .model_height = 120, .fit = PLUCK_FIT_CENTER_CROP);
  const pluck_image_point point =
      pluck_point_to_frame(&geometry, PLUCK_IMAGE_POINT(.x = 10, .y = 20));
  CHECK(point.x == 60 && point.y == 40);
  const pluck_image_box box =
      pluck_box_to_frame(&geometry, PLUCK_IMAGE_BOX(.x1 = 10, .y1 = 20, .x2 = 30, .y2 = 40));
  CHECK(box.x1 == 60 && box.y1 == 40 && box.x2 == 100 && box.y2 == 80);
  const pluck_image_point origin = PLUCK_IMAGE_POINT_INIT;
  const pluck_image_box empty = PLUCK_IMAGE_BOX_INIT;
  CHECK(pluck_point_to_model(&geometry, origin).x == -20);
  CHECK(pluck_box_to_model(&geometry, empty).x2 == -20);
}

void use_camera(void) {
  use_pixel_formats();
  check_encoding(PLUCK_YUV_ENCODING_BT601, 40, 0);
  check_encoding(PLUCK_YUV_ENCODING_BT601_FULL, 39, 4);
  check_encoding(PLUCK_YUV_ENCODING_BT709, 45, 0);
  check_encoding(PLUCK_YUV_ENCODING_BT709_FULL, 43, 4);
  use_normalization();
  use_geometry_and_bands();
  use_coordinates();
}
