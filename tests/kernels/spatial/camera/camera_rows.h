// SPDX-License-Identifier: Apache-2.0
// A benchmark's call of `frame_to_tensor`, and the fused fixed-point loop for that one call.
#pragma once

#include <algorithm>

#include "tests/bench/harness/workload.h"

namespace pluck::bench {

enum class Pixels { gray, rgb, bgra, rgb565, rgb565_be, yuyv, nv12, bayer };
inline constexpr const char* kFormatNames[] = {"gray",      "rgb",  "bgra", "rgb565",
                                               "rgb565_be", "yuyv", "nv12", "bayer_rggb"};
inline constexpr const char* kFilterNames[] = {"bilinear", "nearest", "area"};
// What the result's elements are: the levels less 128, ImageNet's normalization, or f32 in [0, 1].
enum class Elements { levels, normalized, reals };

struct CameraCall {
  Pixels pixels;
  FrameFilter filter;
  int frame_width, frame_height;
  // The model's input is square, and so is the crop.
  int size;
  Elements elements = Elements::levels;
  bool is_gray = false;
  bool channels_first = false;
};

template <const CameraCall& kCall>
class CameraRow {
 public:
  static Workload& describe(Workload& row, bool has_chroma_input = false) {
    const bool has_planes = kCall.pixels == Pixels::nv12 && !has_chroma_input;
    row.activations(Type::u8, {kCall.frame_height * (has_planes ? 3 : 2) / 2, kRowBytes});
    if (has_chroma_input) row.activations(Type::u8, {kCall.frame_height / 2, kRowBytes});
    row.output(std::is_same_v<T, float> ? Type::f32 : Type::i8).exact_room();
    row.set("format", kFormatNames[static_cast<int>(kCall.pixels)]).set("fit", "center_crop");
    row.set("filter", kFilterNames[static_cast<int>(kCall.filter)]);
    row.set("colors", kCall.is_gray ? "gray" : "rgb");
    row.set("frame_width", kCall.frame_width).set("frame_height", kCall.frame_height);
    row.set("model_width", kCall.size).set("model_height", kCall.size);
    row.set("channels_first", kCall.channels_first).set("zero_point", kQuantization.zero_point);
    row.call.set_real("scale", kQuantization.scale);
    for (int c = 0; c < 3 && kCall.elements == Elements::normalized; ++c) {
      row.call.set_real("mean_" + test::to_text(c), kMeans[c]);
      row.call.set_real("deviation_" + test::to_text(c), kDeviations[c]);
    }
    return row.scratch([](Arguments&) { return std::size_t{32 * 1024}; });
  }

  static void one_tensor(Arguments& a) {
    frame_to_tensor_out(a.ctx, a.in[0], kFormat, kGeometry, kQuantization, a.out[0], kOptions);
  }
  static void two_planes(Arguments& a) {
    planes_to_tensor_out(a.ctx, a.in[0], a.in[1], kFormat, kGeometry, kQuantization, a.out[0],
                         kOptions);
  }

  static void plain_one_tensor(Arguments& a) {
    const auto* const frame = static_cast<const uint8_t*>(a.buffers[0]);
    plain(frame, frame + kCall.frame_height * kRowBytes, static_cast<T*>(a.buffers[1]));
  }
  static void plain_two_planes(Arguments& a) {
    plain(static_cast<const uint8_t*>(a.buffers[0]), static_cast<const uint8_t*>(a.buffers[1]),
          static_cast<T*>(a.buffers[2]));
  }

 private:
  using T = std::conditional_t<kCall.elements == Elements::reals, float, int8_t>;
  using Word = std::uint32_t;

  static constexpr PixelFormat kFormats[8] = {
      PixelFormat::gray,      PixelFormat::rgb,  PixelFormat::bgra, PixelFormat::rgb565,
      PixelFormat::rgb565_be, PixelFormat::yuyv, PixelFormat::nv12, PixelFormat::bayer_rggb};
  static constexpr PixelFormat kFormat = kFormats[static_cast<int>(kCall.pixels)];
  static constexpr int kPixelBytes[8] = {1, 3, 4, 2, 2, 2, 1, 1};
  static constexpr int kBytes = kPixelBytes[static_cast<int>(kCall.pixels)];
  static constexpr std::ptrdiff_t kRowBytes = std::ptrdiff_t{kCall.frame_width} * kBytes;
  static constexpr float kMeans[3] = {123.675F, 116.28F, 103.53F};
  static constexpr float kDeviations[3] = {58.395F, 57.12F, 57.375F};
  static constexpr Quantization kQuantizations[3] = {{1.0F / 255, -128}, {0.0186F, -14}, {}};
  static constexpr Quantization kQuantization = kQuantizations[static_cast<int>(kCall.elements)];
  static constexpr ImageGeometry kGeometry{kCall.frame_width, kCall.frame_height, kCall.size,
                                           kCall.size, ImageFit::center_crop};
  static constexpr FrameOptions kOptions = [] {
    FrameOptions options{kCall.filter, kCall.is_gray ? InputColors::gray : InputColors::rgb,
                         kCall.channels_first};
    if (kCall.elements != Elements::normalized) return options;
    return options.set_mean(kMeans[0], kMeans[1], kMeans[2])
        .set_deviation(kDeviations[0], kDeviations[1], kDeviations[2]);
  }();

  // The crop, in pixels or Bayer cells.
  static constexpr int kCell = kCall.pixels == Pixels::bayer ? 2 : 1;
  static constexpr int kSide = kCall.frame_height / kCell;
  static constexpr int kLeft = (kCall.frame_width - kCall.frame_height) / 2 / kCell;
  static_assert(kCall.frame_height % 2 == 0 && (kCall.frame_width - kCall.frame_height) % 4 == 0);
  static constexpr int kChannels = kCall.is_gray ? 1 : 3;
  // A step of the result in 1/2^20 of the crop's, rounded up so that a tie takes the later pixel.
  static constexpr int kStep = ((kSide << 20) + kCall.size - 1) / kCall.size;

  struct Rgb {
    Word r, g, b;
  };
  struct Rows {
    const uint8_t* pixels;
    const uint8_t* chroma;
  };

  static Word clamped(int value) { return static_cast<Word>(std::min(std::max(value, 0), 255)); }

  static Rows rows_at(const uint8_t* frame, const uint8_t* chroma, int y) {
    return {frame + y * kCell * kRowBytes, chroma + (y >> 1) * kRowBytes};
  }

  [[gnu::always_inline]] static Rgb color(Rows rows, int x) {
    const uint8_t* const p = rows.pixels + x * kBytes * kCell;
    Rgb rgb{p[0], p[0], p[0]};
    if constexpr (kCall.pixels == Pixels::gray) return rgb;
    if constexpr (kCall.pixels == Pixels::rgb) rgb = {p[0], p[1], p[2]};
    if constexpr (kCall.pixels == Pixels::bgra) rgb = {p[2], p[1], p[0]};
    if constexpr (kCall.pixels == Pixels::bayer) {
      rgb = {p[0], (p[1] + p[kRowBytes] + 1U) / 2, p[kRowBytes + 1]};
    }
    if constexpr (kCall.pixels == Pixels::rgb565 || kCall.pixels == Pixels::rgb565_be) {
      uint16_t stored = 0;
      __builtin_memcpy(&stored, p, 2);
      const Word bits = kCall.pixels == Pixels::rgb565 ? stored : __builtin_bswap16(stored);
      rgb = {(bits >> 11) * 33 >> 2, (bits >> 5 & 63) * 65 >> 4, (bits & 31) * 33 >> 2};
    }
    if constexpr (kCall.pixels == Pixels::yuyv || kCall.pixels == Pixels::nv12) {
      const uint8_t* const uv = (kBytes == 2 ? rows.pixels + 1 : rows.chroma) + (x & -2) * kBytes;
      const int y = std::max(p[0] - 16, 0) * 2385 + 1024, u = uv[0] - 128, v = uv[kBytes] - 128;
      if constexpr (kCall.is_gray) return {clamped(y >> 11), 0, 0};
      rgb = {clamped((y + 3269 * v) >> 11), clamped((y - 802 * u - 1665 * v) >> 11),
             clamped((y + 4131 * u) >> 11)};
    }
    if constexpr (kCall.is_gray)
      rgb.r = (rgb.r * 9798 + rgb.g * 19235 + rgb.b * 3735 + 16384) >> 15;
    return rgb;
  }

  template <int kChannel>
  [[gnu::always_inline]] static T element(Word level) {
    if constexpr (kCall.elements == Elements::normalized) {
      constexpr float kGain = 65536 / (kDeviations[kChannel] * kQuantization.scale);
      constexpr int kBias =
          static_cast<int>(-kMeans[kChannel] * kGain) + kQuantization.zero_point * 65536 + 32768;
      const int value = (static_cast<int>(level) * static_cast<int>(kGain) + kBias) >> 16;
      return static_cast<T>(std::min(std::max(value, -128), 127));
    } else if constexpr (kCall.elements == Elements::reals) {
      return static_cast<float>(static_cast<int>(level)) * (1.0F / 255);
    } else {
      return static_cast<T>(level - 128);
    }
  }

  [[gnu::always_inline]] static void write(T*& out, Rgb rgb) {
    constexpr std::ptrdiff_t kApart = kCall.channels_first ? kCall.size * kCall.size : 1;
    out[0] = element<0>(rgb.r);
    if constexpr (!kCall.is_gray)
      out[kApart] = element<1>(rgb.g), out[2 * kApart] = element<2>(rgb.b);
    out += kCall.channels_first ? 1 : kChannels;
  }

  [[gnu::always_inline]] static Rgb plus(Rgb sum, Rgb more, Word weight) {
    return {sum.r + more.r * weight, sum.g + more.g * weight, sum.b + more.b * weight};
  }
  // Weights are in 1/4096.
  [[gnu::always_inline]] static Rgb mix(Rgb a, Rgb b, Word weight) {
    return plus(plus({}, a, 4096 - weight), b, weight);
  }

  // In 1/4096 of a pixel. Only an enlargement reaches the edges.
  static int position(int i) {
    const int at = (i * kStep + kStep / 2 - (1 << 19) + 128) >> 8;
    return kSide > kCall.size ? at : std::min(std::max(at, 0), (kSide - 1) * 4096 - 1);
  }

  [[gnu::always_inline]] static Rgb average(const uint8_t* frame, const uint8_t* chroma, int i,
                                            int j) {
    // Lengths are in 1/size of a pixel.
    constexpr int kSize = kCall.size;
    Rgb sum{kSide * kSide / 2, kSide * kSide / 2, kSide * kSide / 2};
    int y = i * kSide / kSize, height = std::min((y + 1) * kSize - i * kSide, kSide);
    const int left = j * kSide / kSize, first = std::min((left + 1) * kSize - j * kSide, kSide);
    for (int below = kSide; below != 0; below -= height, height = std::min(below, kSize), ++y) {
      const Rows rows = rows_at(frame, chroma, y);
      Rgb line{};
      for (int x = kLeft + left, rest = kSide, width = first; rest != 0;
           rest -= width, width = std::min(rest, kSize), ++x) {
        line = plus(line, color(rows, x), static_cast<Word>(width));
      }
      sum = plus(sum, line, static_cast<Word>(height));
    }
    return {sum.r / (kSide * kSide), sum.g / (kSide * kSide), sum.b / (kSide * kSide)};
  }

  static void plain(const uint8_t* __restrict frame, const uint8_t* __restrict chroma,
                    T* __restrict result) {
    T* out = result;
    for (int i = 0; i < kCall.size; ++i) {
      if constexpr (kCall.filter == FrameFilter::nearest) {
        const Rows rows = rows_at(frame, chroma, (i * kStep + (kStep + 1) / 2) >> 20);
        for (int j = 0; j < kCall.size; ++j) {
          write(out, color(rows, ((kLeft << 20) + j * kStep + (kStep + 1) / 2) >> 20));
        }
      } else if constexpr (kCall.filter == FrameFilter::bilinear) {
        const int y = position(i);
        const Rows top = rows_at(frame, chroma, y >> 12);
        const Rows bottom = rows_at(frame, chroma, (y >> 12) + 1);
        for (int j = 0; j < kCall.size; ++j) {
          const int at = position(j), x = kLeft + (at >> 12);
          const Word weight = at & 4095;
          const Rgb sum = mix(mix(color(top, x), color(top, x + 1), weight),
                              mix(color(bottom, x), color(bottom, x + 1), weight), y & 4095);
          write(out,
                {(sum.r + (1 << 23)) >> 24, (sum.g + (1 << 23)) >> 24, (sum.b + (1 << 23)) >> 24});
        }
      } else {
        for (int j = 0; j < kCall.size; ++j) write(out, average(frame, chroma, i, j));
      }
    }
  }
};

}  // namespace pluck::bench
