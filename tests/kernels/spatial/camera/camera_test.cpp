// SPDX-License-Identifier: Apache-2.0
// What the comparison with the reference does not show: that every path and every band gives the
// very same bytes, and that the geometry's maps agree with the kernel.
#include <pluck/pluck.h>
#include <pluck/pluck_c.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "kernels/bindings/registry/pixel_formats.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"

namespace pluck {
namespace {

using Bytes = std::vector<std::uint8_t>;
using test::Random;

constexpr Quantization kLevels{1.0F / 255, 0};
constexpr int kPixelBytes[] = {1, 3, 3, 4, 4, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1};

int between(Random& random, int low, int high) {
  return static_cast<int>(random.between(low, high));
}

// A frame of noise, and a call on it.
struct Scene {
  explicit Scene(Random& random) : Scene(random, between(random, 0, 14)) {}

  Scene(Random& random, int format_number) : number(format_number) {
    format = detail::kPixelFormats[number];
    geometry.set_frame_size(2 * between(random, 8, 40), 2 * between(random, 8, 20))
        .set_model_size(between(random, 16, 40), between(random, 16, 20))
        .set_crop(between(random, 0, 3), between(random, 0, 3), 0, 0)
        .set_fit(static_cast<ImageFit>(random.below(4)))
        .set_quarter_turns(between(random, 0, 3))
        .set_mirror(random.one_in(2));
    options.set_filter(static_cast<FrameFilter>(random.below(3)))
        .set_colors(static_cast<InputColors>(random.below(3)))
        .set_yuv(static_cast<YuvEncoding>(random.below(4)));
    if (random.one_in(2)) options.set_mean(10, -20, 3).set_deviation(200, 300, 250);
    has_planes = format == PixelFormat::nv12 || format == PixelFormat::nv21;
    fill(random);
  }

  void fill(Random& random) {
    row_bytes = geometry.frame_width * kPixelBytes[number];
    bytes.resize(
        static_cast<std::size_t>(geometry.frame_height * row_bytes * 3 / (has_planes ? 2 : 3)));
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random.bits());
  }

  TensorView frame() const {
    return {bytes.data(), {static_cast<std::ptrdiff_t>(bytes.size()) / row_bytes, row_bytes}};
  }
  Tensor image(Bytes& memory) const {
    const Shape shape = frame_to_tensor_shape(frame(), format, geometry, kLevels, options);
    memory.assign(static_cast<std::size_t>(shape.count()), 0xA5);
    return Tensor::fixed(memory.data(), shape);
  }
  Bytes whole(const TensorView& view) {
    Bytes result;
    REQUIRE(frame_to_tensor_out(ctx, view, format, geometry, kLevels, image(result), options) ==
            Error::ok);
    return result;
  }

  // Only the general loops read rows that run backwards.
  Bytes by_general_loops() {
    const Bytes backwards(bytes.rbegin(), bytes.rend());
    return whole(TensorView(backwards.data(), frame().shape()).flip(0).flip(1));
  }

  int number;
  PixelFormat format;
  ImageGeometry geometry;
  FrameOptions options;
  bool has_planes;
  std::ptrdiff_t row_bytes;
  Bytes bytes;
  Bytes scratch = Bytes(8192);
  KernelContext ctx{scratch.data(), scratch.size()};
};

TEST_CASE("a frame gives the same bytes by vectors and by pixels", "[camera]") {
  Random random(1);
  for (int i = 0; i < 400; ++i) {
    Scene scene(random);
    scene.options.set_channels_first(random.one_in(2));
    REQUIRE(scene.whole(scene.frame()) == scene.by_general_loops());
  }
}

// Whole ratios and strong reductions have paths of their own.
TEST_CASE("a frame gives the same bytes at every ratio", "[camera]") {
  Random random(4);
  for (int number = 0; number < 15; ++number) {
    for (const int ratio : {1, 2, 5, 9, 23}) {
      for (int i = 0; i < (ratio <= 2 && number <= 2 ? 48 : 6); ++i) {
        Scene scene(random, number);
        const int width = 2 * between(random, 8, 40);
        const int spare = ratio <= 2 ? 0 : 2 * between(random, 0, 4);
        scene.geometry =
            ImageGeometry{2 + ratio * width + spare, i % 5 == 4 ? 6 : 2 * std::min(ratio, 2), width,
                          2, ImageFit::stretch};
        scene.geometry.set_crop(2, 0, 0, 0).set_mirror(random.one_in(4));
        scene.options.set_filter(static_cast<FrameFilter>(i % 3))
            .set_channels_first(random.one_in(4));
        scene.fill(random);
        CAPTURE(number, ratio, i);
        REQUIRE(scene.whole(scene.frame()) == scene.by_general_loops());
      }
    }
  }
}

TEST_CASE("RGB565 may start at an odd address, and have an odd row stride", "[camera]") {
  Random random(5);
  for (int i = 0; i < 12; ++i) {
    Scene scene(random, 5 + i % 2);
    const int height = scene.geometry.frame_height;
    const std::ptrdiff_t start = i / 2 % 2, stride = scene.row_bytes + 1 + start;
    Bytes padded(static_cast<std::size_t>(start + height * stride));
    for (int y = 0; y < height; ++y) {
      std::copy_n(scene.bytes.data() + y * scene.row_bytes, scene.row_bytes,
                  padded.data() + start + y * stride);
    }
    const TensorView view(padded.data() + start, {height, scene.row_bytes}, {stride, 1});
    REQUIRE(scene.whole(scene.frame()) == scene.whole(view));
  }
}

TEST_CASE("bands from only the rows that they need add up to the whole", "[camera]") {
  Random random(2);
  for (int i = 0; i < 150; ++i) {
    Scene scene(random);
    const int axis = between(random, 0, 1);
    Bytes result;
    const Tensor out = scene.image(result);
    for (int first = 0, count = 0; first != out.size(axis); first += count) {
      count = between(random, 1, static_cast<int>(out.size(axis)) - first);
      FrameOptions band = scene.options;
      axis == 0 ? band.set_rows(first, count) : band.set_columns(first, count);
      const FrameRows rows = frame_rows_needed(scene.format, scene.geometry, band);
      band.set_frame_row(rows.first);
      const TensorView luma = scene.frame().narrow(0, rows.first, rows.count);
      Tensor part = out.narrow(axis, first, count);
      if (scene.has_planes) {
        const int chroma = scene.geometry.frame_height + rows.first / 2;
        planes_to_tensor_out(scene.ctx, luma, scene.frame().narrow(0, chroma, rows.count / 2),
                             scene.format, scene.geometry, kLevels, part, band);
      } else {
        frame_to_tensor_out(scene.ctx, luma, scene.format, scene.geometry, kLevels, part, band);
      }
    }
    REQUIRE(result == scene.whole(scene.frame()));
  }
}

TEST_CASE("a band needs few of the frame's rows", "[camera]") {
  const auto rows = [](const ImageGeometry& geometry, const FrameOptions& options) {
    const FrameRows found = frame_rows_needed(PixelFormat::rgb565, geometry, options);
    return std::vector<int>{found.first, found.count};
  };
  ImageGeometry geometry{320, 240, 96, 96};
  CHECK(rows(geometry, FrameOptions().set_rows(0, 12)) == std::vector<int>{0, 0});
  CHECK(rows(geometry, FrameOptions().set_rows(15, 3)) == std::vector<int>{11, 8});
  CHECK(rows(geometry, FrameOptions().set_rows(96, 1)) == std::vector<int>{0, -1});
  geometry.set_fit(ImageFit::center_crop).set_quarter_turns(1);
  CHECK(rows(geometry, FrameOptions().set_rows(0, 8)) == std::vector<int>{0, 240});
  CHECK(rows(geometry, FrameOptions().set_columns(0, 8)) == std::vector<int>{220, 20});
}

TEST_CASE("a frame's scratch does not grow with the frame", "[camera]") {
  for (const int width : {320, 32000}) {
    const TensorView frame = TensorView::spec(Dtype::u8, {240, width, 2});
    CHECK(frame_to_tensor_scratch(frame, PixelFormat::rgb565, {width, 240, 96, 96}, kLevels).best ==
          2791);
  }
}

TEST_CASE("frames at the limits of the fixed point keep their level", "[camera]") {
  const Bytes row(2 * 65535, 255);
  Bytes scratch(2048), result(16 * 3);
  KernelContext ctx(scratch.data(), scratch.size());
  const auto run = [&](int width, int height, int model_width, FrameFilter filter) {
    result.assign(static_cast<std::size_t>(3 * model_width), 0);
    const TensorView frame(row.data(), {height, 2 * width}, {0, 1});
    return frame_to_tensor_out(ctx, frame, PixelFormat::rgb565,
                               {width, height, model_width, 1, ImageFit::stretch}, kLevels,
                               Tensor::fixed(result.data(), {1, 1, model_width, 3}),
                               FrameOptions().set_filter(filter)) == Error::ok &&
           result == Bytes(result.size(), 255);
  };
  // A view's elements must be countable in 32 bits.
  CHECK(run(65535, 16383, 16, FrameFilter::bilinear));
  CHECK(run(16383, 65535, 16, FrameFilter::bilinear));
  CHECK(run(65535, 3, 16, FrameFilter::area));
  CHECK(run(32767, 1, 1, FrameFilter::area));
  CHECK(run(3, 32767, 16, FrameFilter::area));
  CHECK(!run(1, 32768, 1, FrameFilter::area));
  CHECK(ctx.error() == Error::invalid_argument);
}

TEST_CASE("a refused frame names the field at fault, and writes nothing", "[camera]") {
  struct Arguments {
    ImageGeometry geometry{4, 4, 2, 2};
    FrameOptions options;
  };
  const auto fault = [](void (*spoil)(Arguments&)) {
    Arguments a;
    spoil(a);
    const Bytes frame(16);
    Bytes scratch(2048), result(12, 0xA5);
    KernelContext ctx(scratch.data(), scratch.size());
    CHECK(frame_to_tensor_out(ctx, {frame.data(), {4, 4}}, PixelFormat::bayer_rggb, a.geometry,
                              kLevels, Tensor::fixed(result.data(), {2, 2, 3}),
                              a.options) == Error::invalid_argument);
    CHECK(result == Bytes(12, 0xA5));
    return std::string(ctx.failure().argument);
  };
#define CHECK_FAULT(part, field, value) \
  CHECK(fault([](Arguments& a) { a.part.field = value; }) == (PLUCK_NO_MESSAGES ? "" : #field))
  CHECK_FAULT(geometry, fit, static_cast<ImageFit>(4));
  CHECK_FAULT(geometry, model_width, 0);
  CHECK_FAULT(geometry, model_height, 65536);
  CHECK_FAULT(geometry, frame_width, 3);
  CHECK_FAULT(geometry, frame_height, -2);
  CHECK_FAULT(geometry, crop_x, -1);
  CHECK_FAULT(geometry, crop_y, 4);
  CHECK_FAULT(geometry, crop_width, 5);
  CHECK_FAULT(geometry, crop_height, -1);
  CHECK_FAULT(geometry, quarter_turns, -1);
  CHECK_FAULT(options, filter, static_cast<FrameFilter>(3));
  CHECK_FAULT(options, colors, static_cast<InputColors>(3));
  CHECK_FAULT(options, yuv, static_cast<YuvEncoding>(4));
  CHECK_FAULT(options, padding, -1);
  CHECK_FAULT(options, first_row, 2);
  CHECK_FAULT(options, row_count, 3);
  CHECK_FAULT(options, first_column, 2);
  CHECK_FAULT(options, column_count, -1);
  CHECK_FAULT(options, frame_row, 1);
  CHECK_FAULT(options, frame_row, 2);
  CHECK_FAULT(options, frame_row, 6);
  CHECK_FAULT(options, mean_0, NAN);
  CHECK_FAULT(options, mean_1, INFINITY);
  CHECK_FAULT(options, mean_2, -INFINITY);
  CHECK_FAULT(options, deviation_0, 0);
  CHECK_FAULT(options, deviation_1, -1);
  CHECK_FAULT(options, deviation_2, NAN);
#undef CHECK_FAULT
}

TEST_CASE("a null format is refused", "[camera]") {
  const std::uint8_t pixel[1] = {};
  CHECK(frame_to_tensor_shape({pixel, {1, 1}}, {}, {1, 1, 1, 1}, {}).error() ==
        Error::invalid_argument);
  CHECK(pluck_frame_rows_needed(nullptr, nullptr, nullptr).count == -1);
}

TEST_CASE("a pixel's centre maps to the pixel that it was made from", "[camera]") {
  Random random(3);
  for (int i = 0; i < 100; ++i) {
    Scene scene(random);
    const ImageGeometry& geometry = scene.geometry;
    // A pixel's red and green are its x and y, and its blue tells it from the padding.
    scene.format = PixelFormat::rgb, scene.row_bytes = std::ptrdiff_t{3} * geometry.frame_width;
    scene.options = FrameOptions().set_filter(FrameFilter::nearest);
    scene.bytes.clear();
    for (int p = 0; p < geometry.frame_width * geometry.frame_height; ++p) {
      for (const int value : {p % geometry.frame_width, p / geometry.frame_width, 1}) {
        scene.bytes.push_back(static_cast<std::uint8_t>(value));
      }
    }
    const Bytes result = scene.whole(scene.frame());
    float worst = 0, worst_return = 0;
    for (int p = 0; p < geometry.model_width * geometry.model_height; ++p) {
      const std::uint8_t* const pixel = &result[3 * static_cast<std::size_t>(p)];
      if (pixel[2] == 0) continue;
      const int row = p / geometry.model_width;
      const ImagePoint center{static_cast<float>(p % geometry.model_width) + 0.5F,
                              static_cast<float>(row) + 0.5F};
      const ImagePoint found = point_to_frame(geometry, center);
      const ImagePoint back = point_to_model(geometry, found);
      worst = std::max({worst, std::fabs(found.x - 0.5F - static_cast<float>(pixel[0])),
                        std::fabs(found.y - 0.5F - static_cast<float>(pixel[1]))});
      worst_return =
          std::max({worst_return, std::fabs(back.x - center.x), std::fabs(back.y - center.y)});
    }
    REQUIRE(worst < 0.501F);
    REQUIRE(worst_return < 0.001F);
  }
}

template <class Box>
std::vector<float> corners(Box box) {
  return {std::round(box.x1), std::round(box.y1), std::round(box.x2), std::round(box.y2)};
}

TEST_CASE("boxes map both ways with their corners in order", "[camera]") {
  ImageGeometry geometry{320, 240, 96, 96, ImageFit::center_crop};
  CHECK(corners(box_to_frame(geometry, {36, 36, 60, 60})) == std::vector<float>{130, 90, 190, 150});
  geometry.set_quarter_turns(1);
  CHECK(corners(box_to_frame(geometry, {0, 0, 24, 48})) == std::vector<float>{40, 180, 160, 240});
  CHECK(corners(box_to_model(geometry, {40, 180, 160, 240})) == std::vector<float>{0, 0, 24, 48});
  geometry.set_quarter_turns(2).set_mirror(true);
  CHECK(corners(box_to_frame(geometry, {0, 0, 24, 48})) == std::vector<float>{40, 120, 100, 240});

  pluck_image_geometry in_c = PLUCK_IMAGE_GEOMETRY_INIT;
  CHECK(corners(pluck_box_to_frame(&in_c, {1, 2, 3, 4})) == std::vector<float>{1, 2, 3, 4});
  CHECK(corners(pluck_box_to_model(nullptr, {1, 2, 3, 4})) == std::vector<float>{1, 2, 3, 4});
  CHECK(pluck_point_to_model(nullptr, {1, 2}).y == 2);
  CHECK(pluck_point_to_frame(nullptr, {1, 2}).y == 2);
  in_c.mirror = true;
  CHECK(std::isnan(pluck_point_to_frame(&in_c, {}).x));
  CHECK(std::isnan(pluck_point_to_model(&in_c, {}).x));
  CHECK(std::isnan(pluck_box_to_frame(&in_c, {}).y2));
  CHECK(std::isnan(pluck_box_to_model(&in_c, {}).y2));
}

}  // namespace
}  // namespace pluck
