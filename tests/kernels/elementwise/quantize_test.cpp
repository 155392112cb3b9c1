// SPDX-License-Identifier: Apache-2.0
#include <pluck/pluck.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>

#include "tests/support/catch.h"

namespace pluck::test {
namespace {

constexpr float kScales[] = {0.5F, 4};
constexpr std::int8_t kZeroPoints[] = {1, -1};

std::array<float, 2> dequantized_threes(const AxisQuantization& quantization) {
  constexpr std::int8_t kThrees[] = {3, 3};
  std::array<float, 2> out = {};
  KernelContext ctx;
  dequantize_per_axis_out(ctx, TensorView(kThrees, {2}), quantization, Tensor::room(out));
  CHECK(ctx.ok());
  return out;
}

AxisQuantization made_in_a_function() {
  const AxisQuantization original(0, TensorView(kScales, {2}), TensorView(kZeroPoints, {2}));
  AxisQuantization copy(0, TensorView());
  copy = original;
  return copy;
}

TEST_CASE("an AxisQuantization keeps the views that were temporaries", "[dequantize_per_axis]") {
  const TensorView scales(kScales, {2});
  const AxisQuantization scaled(0, TensorView(kScales, {2}));
  const AxisQuantization braced{0, {kScales, {2}}};
  const AxisQuantization shifted(0, scales, TensorView(kZeroPoints, {2}));
  const AxisQuantization returned = made_in_a_function();
  CHECK(dequantized_threes(scaled) == std::array{1.5F, 12.0F});
  CHECK(dequantized_threes(braced) == std::array{1.5F, 12.0F});
  CHECK(dequantized_threes(shifted) == std::array{1.0F, 16.0F});
  CHECK(dequantized_threes(returned) == std::array{1.0F, 16.0F});
}

TEST_CASE("an AxisQuantization follows a view that has a name", "[dequantize_per_axis]") {
  TensorView scales(kScales, {2});
  const AxisQuantization quantization(0, scales);
  scales = scales.flip(0);
  CHECK(dequantized_threes(quantization) == std::array{12.0F, 1.5F});
}

TEST_CASE("normalized pixels quantize by either rounding", "[quantize]") {
  constexpr float kScale = 1 / 127.5F;
  std::array<float, 256> pixels = {};
  for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = static_cast<float>(i) / 127.5F - 1;

  std::array<std::int16_t, 256> even = {};
  std::array<std::int16_t, 256> away = {};
  KernelContext ctx;
  quantize_out(ctx, TensorView(pixels, {256}), {kScale, -1}, Tensor::room(even));
  quantize_out(ctx, TensorView(pixels, {256}), {kScale, -1}, Tensor::room(away),
               QuantizeOptions().set_rounding(Rounding::half_away));
  REQUIRE(ctx.ok());
  CHECK(even != away);
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    CHECK(even[i] == std::lrint(pixels[i] / kScale) - 1);
    CHECK(away[i] == std::lround(pixels[i] / kScale) - 1);
  }
}

// Quantizes the floats on both sides of every `stride`-th tie, from below the range to above it.
// Each call has the same place by each tie, so that whole vectors lie just clear of them too.
template <class T>
int mistakes_near_ties(Quantization quantization, Rounding rounding, int stride) {
  constexpr int kLeast = std::numeric_limits<T>::min(), kMost = std::numeric_limits<T>::max();
  int mistakes = 0;
  for (int first = kLeast - 30; first < kMost + 30; first += 37 * stride) {
    for (const int places : {-300, -17, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 17, 300}) {
      std::array<float, 37> reals = {};
      int below = first - quantization.zero_point;
      for (float& real : reals) {
        real = (static_cast<float>(below) + 0.5F) * quantization.scale;
        std::int32_t bits = 0;
        std::memcpy(&bits, &real, sizeof bits);
        bits += places;
        std::memcpy(&real, &bits, sizeof bits);
        below += stride;
      }
      std::array<T, 37> out = {};
      KernelContext ctx;
      quantize_out(ctx, TensorView(reals, {37}), quantization, Tensor::room(out), {rounding});
      for (std::size_t i = 0; i < reals.size(); ++i) {
        // Rounding a quotient of floats twice, by way of a double, changes nothing.
        const volatile double scale = quantization.scale;
        const auto ratio = static_cast<float>(reals[i] / scale);
        const long whole = rounding == Rounding::half_even ? std::lrint(ratio) : std::lround(ratio);
        mistakes += out[i] != std::clamp<long>(whole + quantization.zero_point, kLeast, kMost);
      }
    }
  }
  return mistakes;
}

TEST_CASE("quantize divides exactly next to every tie", "[quantize]") {
#if defined(__arm__) && !defined(__linux__)
  constexpr int kWideStride = 127;
#else
  constexpr int kWideStride = 1;
#endif
  for (const float scale : {1.0F, 0.1F, 1 / 127.5F, 0.99999994F, 1.0000001F, 1.9999999F, 3.0F,
                            0x1.8p-100F, 0x1.7p-101F, 0x1.3p-120F, 0x1.234p100F}) {
    for (const Rounding rounding : {Rounding::half_even, Rounding::half_away}) {
      CAPTURE(scale, rounding);
      CHECK(mistakes_near_ties<std::int8_t>({scale, -128}, rounding, 1) == 0);
      CHECK(mistakes_near_ties<std::int8_t>({scale, 127}, rounding, 1) == 0);
      CHECK(mistakes_near_ties<std::uint8_t>({scale, 0}, rounding, 1) == 0);
      CHECK(mistakes_near_ties<std::int16_t>({scale, 32767}, rounding, kWideStride) == 0);
      CHECK(mistakes_near_ties<std::uint16_t>({scale, 0}, rounding, kWideStride) == 0);
    }
  }
}

TEST_CASE("quantize refuses a rounding that does not exist", "[quantize][refusals]") {
  const auto options = QuantizeOptions().set_rounding(Rounding{2});
  const TensorView data(kScales, {2});
  std::int8_t bytes[2] = {};
  KernelContext ctx;
  CHECK(quantize_out(ctx, data, {}, Tensor::room(bytes), options) == Error::invalid_argument);
  ctx.clear();
  CHECK(quantize_per_axis_out(ctx, data, {0, data}, Tensor::room(bytes), options) ==
        Error::invalid_argument);
  CHECK(ctx.failure().value == 2);
  CHECK(bytes[1] == 0);
}

}  // namespace
}  // namespace pluck::test
