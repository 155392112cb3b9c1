// SPDX-License-Identifier: Apache-2.0
#include "kernels/common/quantized/fixed_point.h"
#include "tests/reference/tflm_fixed_point.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"

namespace pluck::test {
namespace {

bool is_same(detail::Multiplier ours, double real) {
  const TflmMultiplier theirs = tflm_multiplier(real);
  return ours.fraction == theirs.fraction && ours.shift == theirs.shift;
}

TEST_CASE("multipliers are those of TFLM's f64 and f32 arithmetic", "[fixed_point]") {
  Random random(1);
  // Runs of zeros or ones bring quotients near ties, and near powers of two.
  const auto any_scale = [&] {
    const Bits edge = random.bits() >> random.between(52, 63);
    const Bits fraction = random.pick({random.bits(), random.bits(), edge, ~edge}) & 0x7FFFFF;
    const auto exponent = static_cast<Bits>(random.between(110, 135));
    return detail::bit_cast<float>(static_cast<std::uint32_t>(exponent << 23 | fraction));
  };
  int wrong = 0;
  for (int i = 0; i < 20000; ++i) {
    const float a = any_scale(), b = any_scale(), divisor = any_scale();
    wrong += !is_same(detail::product_multiplier(a, b, divisor, -3), double{a} * b / divisor / 8);
    wrong += !is_same(detail::ratio_multiplier(a, divisor), double{a} / divisor);
    wrong += !is_same(detail::f32_ratio_multiplier(a, divisor), a / divisor);
  }
  CHECK(wrong == 0);
}

}  // namespace
}  // namespace pluck::test
