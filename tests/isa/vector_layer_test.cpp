// SPDX-License-Identifier: Apache-2.0
// The vector layer's arithmetic against its definitions, on each instruction set of this build.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <vector>

#include "platform/vector/scalar.h"
#include "platform/vector/vector.h"
#include "platform/vector/word.h"
#include "tests/support/catch.h"

namespace pluck::detail {
namespace {

// A multiple of the lanes in every vector, times every number of channels.
constexpr std::size_t kCount = 384;

// The ends of every width's range, and then arbitrary bits.
template <class T>
std::vector<T> samples(uint32_t state = 1) {
  std::vector<T> values;
  for (const int shift : {0, 7, 8, 15, 16, 30, 31}) {
    for (const uint32_t near : {0U, 1U, ~0U}) {
      values.push_back(static_cast<T>((uint32_t{1} << shift) + near));
      values.push_back(static_cast<T>(near - (uint32_t{1} << shift)));
    }
  }
  while (values.size() < kCount) {
    state = state * 1664525 + 1013904223;
    values.push_back(static_cast<T>(static_cast<int32_t>(state) >> (state >> 8) % 28));
  }
  return values;
}

std::vector<float> float_samples() {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  std::vector<float> values;
  for (const float size : {0.0F, 0.49999997F, 0.5F, 1.5F, 2.5F, 8388607.5F, 8388609.0F,
                           2147483520.0F, 2147483648.0F, 3e38F, kInfinity, NAN}) {
    values.insert(values.end(), {size, -size});
  }
  for (const int32_t whole : samples<int32_t>()) values.push_back(static_cast<float>(whole) / 4);
  values.resize(kCount);
  return values;
}

template <class To, class From, class Function>
std::vector<To> each(const std::vector<From>& values, Function function) {
  std::vector<To> results;
  for (const From value : values) results.push_back(static_cast<To>(function(value)));
  return results;
}

template <class To>
To clamped(double value) {
  using Limits = std::numeric_limits<To>;
  return std::isnan(value)
             ? 0
             : static_cast<To>(std::clamp<double>(value, Limits::min(), Limits::max()));
}

int32_t truncated(float x) { return clamped<int32_t>(std::trunc(x)); }
int32_t nearest(float x) { return clamped<int32_t>(std::nearbyint(x)); }

// In the form of gemmlowp and TFLite, which divide where the library shifts.
int32_t high_product(int32_t a, int32_t b) {
  if (a == INT32_MIN && b == INT32_MIN) return INT32_MAX;
  const int64_t product = int64_t{a} * b;
  return static_cast<int32_t>((product + (product >= 0 ? 1 << 30 : 1 - (1 << 30))) /
                              (int64_t{1} << 31));
}

}  // namespace
}  // namespace pluck::detail

#if PLUCK_HAS_VECTORS
#define PLUCK_ISA_SOURCE "tests/isa/vector_layer_test.isa.h"
#include "platform/vector/each_isa.h"
#endif

namespace pluck::detail {

#if PLUCK_HAS_VECTORS
TEST_CASE("vectors widen, narrow, multiply, sum, convert and load channels") {
  baseline::check_vectors<float>();
  PLUCK_FOR_ISA(best_isa(), check_vectors<float>)();
}
#endif

TEST_CASE("one lane converts and multiplies as a vector does") {
  const std::vector<float> floats = float_samples();
  CHECK(each<int32_t>(floats, [](float x) { return vtruncate(Scalar(x)).raw; }) ==
        each<int32_t>(floats, truncated));
  CHECK(each<int32_t>(floats, [](float x) { return vround(Scalar(x)).raw; }) ==
        each<int32_t>(floats, nearest));
  const std::vector<int32_t> integers = samples<int32_t>();
  for (const int32_t b : {int32_t{INT32_MIN}, int32_t{-3}, int32_t{1 << 30}, int32_t{INT32_MAX}}) {
    CHECK(each<int32_t>(integers, [b](int32_t a) {
            return vmultiply_high(Scalar(a), Scalar(b)).raw;
          }) == each<int32_t>(integers, [b](int32_t a) { return high_product(a, b); }));
  }
}

TEST_CASE("the bytes of a word compare and subtract without touching their neighbours") {
  int wrong = 0;
  for (Word a = 0; a < 256; ++a) {
    for (Word b = 0; b < 256; ++b) {
      const Word left = a * 0x00010001 | b * 0x01000100;
      const Word right = b * 0x00010001 | a * 0x01000100;
      const Word chosen = (a >= b ? 0x00110011 : 0x00220022) | (b >= a ? 0x11001100 : 0x22002200);
      const Word differences = (a - b) % 256 * 0x00010001 | (b - a) % 256 * 0x01000100;
      wrong += select_at_least<Byte>(left, right, 0x11111111, 0x22222222) != chosen ? 1 : 0;
      wrong += word_subtract<Byte>(left, right) != differences ? 1 : 0;
    }
  }
  CHECK(wrong == 0);
}

}  // namespace pluck::detail
