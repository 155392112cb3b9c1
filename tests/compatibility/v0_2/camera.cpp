// SPDX-License-Identifier: Apache-2.0
#include "calls.h"

namespace {

constexpr FrameOptions kDefaults;
static_assert(kDefaults.filter == FrameFilter::bilinear && kDefaults.colors == InputColors::rgb);
static_assert(!kDefaults.channels_first && kDefaults.yuv == YuvEncoding::bt601);
static_assert(kDefaults.padding == 0 && kDefaults.frame_row == 0);
static_assert(kDefaults.mean_0 == 0 && kDefaults.mean_1 == 0 && kDefaults.mean_2 == 0);
static_assert(kDefaults.deviation_0 == 255 && kDefaults.deviation_1 == 255 &&
              kDefaults.deviation_2 == 255);
static_assert(kDefaults.first_row == 0 && kDefaults.row_count == 0);
static_assert(kDefaults.first_column == 0 && kDefaults.column_count == 0);

constexpr auto kSet =
    ImageGeometry().set_frame_size(1, 2).set_model_size(3, 4).set_crop(5, 6, 7, 8);
static_assert(kSet.frame_width == 1 && kSet.frame_height == 2);
static_assert(kSet.model_width == 3 && kSet.model_height == 4);
static_assert(kSet.crop_x == 5 && kSet.crop_y == 6 && kSet.crop_width == 7 &&
              kSet.crop_height == 8);
static_assert(kSet.fit == ImageFit::letterbox && kSet.quarter_turns == 0 && !kSet.mirror);

constexpr auto kToOnePixel = ImageGeometry().set_frame_size(2, 2).set_model_size(1, 1);

// `bytes` is a red frame of 2 x 2 pixels. At scale 1, each channel rounds to 0 or 1.
void check_red(PixelFormat format, int rows, std::initializer_list<std::uint8_t> bytes) {
  const TensorView frame({bytes.begin(), bytes.size()},
                         {rows, static_cast<int>(bytes.size()) / rows});
  Result<std::uint8_t> out;
  GIVES(frame_to_tensor, (frame, format, kToOnePixel, {}), out, 1, 0, 0);
}

void use_pixel_formats() {
  check_red(PixelFormat::rgb, 2, {255, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0});
  check_red(PixelFormat::bgr, 2, {0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 255});
  check_red(PixelFormat::rgba, 2, {255, 0, 0, 9, 255, 0, 0, 9, 255, 0, 0, 9, 255, 0, 0, 9});
  check_red(PixelFormat::bgra, 2, {0, 0, 255, 9, 0, 0, 255, 9, 0, 0, 255, 9, 0, 0, 255, 9});
  check_red(PixelFormat::rgb565, 2, {0, 0xF8, 0, 0xF8, 0, 0xF8, 0, 0xF8});
  check_red(PixelFormat::rgb565_be, 2, {0xF8, 0, 0xF8, 0, 0xF8, 0, 0xF8, 0});
  check_red(PixelFormat::yuyv, 2, {81, 90, 81, 240, 81, 90, 81, 240});
  check_red(PixelFormat::uyvy, 2, {90, 81, 240, 81, 90, 81, 240, 81});
  check_red(PixelFormat::nv12, 3, {81, 81, 81, 81, 90, 240});
  check_red(PixelFormat::nv21, 3, {81, 81, 81, 81, 240, 90});
  check_red(PixelFormat::bayer_rggb, 2, {255, 0, 0, 0});
  check_red(PixelFormat::bayer_grbg, 2, {0, 255, 0, 0});
  check_red(PixelFormat::bayer_gbrg, 2, {0, 0, 255, 0});
  check_red(PixelFormat::bayer_bggr, 2, {0, 0, 0, 255});

  CHECK(PixelFormat::rgb != PixelFormat::bgr && PixelFormat::rgb.reader == PLUCK_PIXEL_FORMAT_RGB);
  CHECK(PixelFormat{PLUCK_PIXEL_FORMAT_GRAY} == PixelFormat::gray);
}

// The red level is Y + 1.402 V under BT.601, and Y + 1.575 V under BT.709. In the limited range, Y
// counts from 16 and V is 255 / 224 times greater. Levels are stored in steps of 4.
void check_encoding(YuvEncoding encoding, double red, double blue) {
  const std::uint8_t luma[] = {16, 16, 16, 16};
  const std::uint8_t chroma[] = {128, 128 + 100};
  const auto options = FrameOptions().set_yuv(encoding).set_deviation(1);
  Result<std::uint8_t> out;
  GIVES_WITH(planes_to_tensor,
             (TensorView(luma, {2, 2}), TensorView(chroma, {1, 2}), PixelFormat::nv12, kToOnePixel,
              {4, 0}),
             out, options, red, 0, blue);
}

void use_normalization() {
  const std::uint8_t pixels[] = {10, 20, 30, 40, 50, 60};
  const TensorView frame(pixels, {1, 2, 3});
  const auto same = ImageGeometry().set_frame_size(2, 1).set_model_size(2, 1);
  const auto shared = FrameOptions().set_mean(10).set_deviation(10);
  const auto planar = FrameOptions()
                          .set_colors(InputColors::bgr)
                          .set_channels_first(true)
                          .set_mean(30, 20, 10)
                          .set_deviation(1, 2, 3);
  Result<float> out;
  GIVES_WITH(frame_to_tensor, (frame, PixelFormat::rgb, same, {}), out, shared, 0, 1, 2, 3, 4, 5);
  GIVES_WITH(frame_to_tensor, (frame, PixelFormat::rgb, same, {}), out, planar, 0, 30, 0, 15, 0,
             10);
}

void use_geometry_and_bands() {
  const std::uint8_t pixels[2][4] = {{10, 20, 30, 40}, {50, 60, 70, 80}};
  const TensorView frame(pixels, {2, 4});
  const PixelFormat gray = PixelFormat::gray;
  const auto levels = FrameOptions().set_colors(InputColors::gray).set_deviation(1);
  const auto into = [](int width, int height) {
    return ImageGeometry().set_frame_size(4, 2).set_model_size(width, height);
  };
  Result<float> out;

  const auto centre = into(2, 2).set_fit(ImageFit::center_crop);
  GIVES_WITH(frame_to_tensor, (frame, gray, centre, {}), out, levels, 20, 30, 60, 70);
  // A quarter turn and a mirror make a transpose.
  const auto turned = into(2, 2).set_crop(0, 0, 2, 2).set_quarter_turns(1).set_mirror(true);
  GIVES_WITH(frame_to_tensor, (frame, gray, turned, {}), out, levels, 10, 50, 20, 60);
  const auto area = FrameOptions(levels).set_filter(FrameFilter::area);
  GIVES_WITH(frame_to_tensor, (frame, gray, into(2, 1), {}), out, area, 35, 55);

  // The letterbox has a row of padding above the frame and one below it.
  const auto corner = FrameOptions(levels).set_padding(9).set_rows(0, 2).set_columns(1, 2);
  GIVES_WITH(frame_to_tensor, (frame, gray, into(4, 4), {}), out, corner, 9, 9, 20, 30);
  auto band = FrameOptions(levels).set_filter(FrameFilter::nearest).set_rows(2, 1);
  const FrameRows rows = frame_rows_needed(gray, into(4, 4), band);
  CHECK(rows.first == 1 && rows.count == 1 && frame_rows_needed(gray, into(4, 4)).count == 2);
  band.set_frame_row(1);
  GIVES_WITH(frame_to_tensor, (frame.narrow(0, 1, 1), gray, into(4, 4), {}), out, band, 50, 60, 70,
             80);
}

void use_coordinates() {
  // The input shows the middle 240 x 240 pixels at half their size.
  const auto geometry = ImageGeometry().set_frame_size(320, 240).set_model_size(120, 120).set_fit(
      ImageFit::center_crop);
  const ImagePoint in_frame = point_to_frame(geometry, {10, 20});
  const ImagePoint in_model = point_to_model(geometry, in_frame);
  CHECK(in_frame.x == 60 && in_frame.y == 40 && in_model.x == 10 && in_model.y == 20);
  const ImageBox box = box_to_frame(geometry, {10, 20, 30, 40});
  CHECK(box.x1 == 60 && box.y1 == 40 && box.x2 == 100 && box.y2 == 80);
  CHECK(box_to_model(geometry, box).x2 == 30);
}

}  // namespace

void use_camera() {
  use_pixel_formats();
  check_encoding(YuvEncoding::bt601, 40, 0);
  check_encoding(YuvEncoding::bt601_full, 39, 4);
  check_encoding(YuvEncoding::bt709, 45, 0);
  check_encoding(YuvEncoding::bt709_full, 43, 4);
  use_normalization();
  use_geometry_and_bands();
  use_coordinates();
}
