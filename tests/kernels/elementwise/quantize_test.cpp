#include <pluck/pluck.h>

#include <array>
#include <cmath>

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
