// SPDX-License-Identifier: Apache-2.0
#include "kernels/spatial/camera/level_map.h"

#include "kernels/common/checks/attribute_checks.h"
#include "kernels/common/checks/quantization_checks.h"
#include "kernels/common/to_float.h"

namespace pluck::detail {
namespace {

// Fine enough for 1/10,000 of a step over all levels.
constexpr int kMostShift = 21;
// A level is kept if that is no further from its value than rounding would be, give or take ties.
constexpr float kKeptError = 0.505F;

std::int32_t magnitude_bits(float value) { return bits_of(value) & INT32_MAX; }

PLUCK_ALWAYS_INLINE std::uint32_t float_element(int level, std::int32_t term, std::int32_t factor) {
  return bit_cast<std::uint32_t>((to_float(level) + bit_cast<float>(term)) *
                                 bit_cast<float>(factor));
}

PLUCK_ALWAYS_INLINE Byte byte_element(std::int32_t scaled, int shift, int flip) {
  return static_cast<Byte>(lesser<std::int32_t>(greater<std::int32_t>(scaled >> shift, 0), 255) ^
                           flip);
}

void fill_with_levels(int flip, Byte* table) {
  const std::uint32_t flips = 0x01010101U * static_cast<std::uint32_t>(flip);
  std::uint32_t levels = 0x03020100;
  for (int i = 0; i < kLevels; i += 4, levels += 0x04040404) store(table + i, levels ^ flips);
}

}  // namespace

PLUCK_COLD bool check_normalization(Call& call, const FrameOptions& options,
                                    Quantization quantization) {
  return check_finite(call, options.mean_0, "mean_0") &&
         check_finite(call, options.mean_1, "mean_1") &&
         check_finite(call, options.mean_2, "mean_2") &&
         check_scale(call, options.deviation_0, "deviation_0") &&
         check_scale(call, options.deviation_1, "deviation_1") &&
         check_scale(call, options.deviation_2, "deviation_2") &&
         check_scale(call, quantization.scale, "scale");
}

bool are_channels_alike(const FrameOptions& options) {
  const auto same = [](float a, float b, float c) {
    return bits_of(a) == bits_of(b) && bits_of(a) == bits_of(c);
  };
  return options.colors == InputColors::gray ||
         (same(options.mean_0, options.mean_1, options.mean_2) &&
          same(options.deviation_0, options.deviation_1, options.deviation_2));
}

PLUCK_COLD bool LevelMap::plan(Call& call, const FrameOptions& options, Quantization quantization,
                               Dtype result) {
  if (!check_quantization(call, quantization, result)) return false;
  const float means[3] = {options.mean_0, options.mean_1, options.mean_2};
  const float deviations[3] = {options.deviation_0, options.deviation_1, options.deviation_2};
  is_shared = are_channels_alike(options);
  const int distinct = is_shared ? 1 : 3;
  dtype = result;
  flip = result == Dtype::i8 ? 0x80 : 0;
  keeps_levels = !is_float();

  // The steps of a level, and the value of level 0, counted from the dtype's least.
  float gains[3] = {};
  float offsets[3] = {};
  std::int32_t largest = 0;
  for (int c = 0; c < distinct; ++c) {
    gains[c] = 1 / (deviations[c] * quantization.scale);
    offsets[c] = to_float(quantization.zero_point + flip) - rounded(means[c] * gains[c]);
    const float last = offsets[c] + rounded(255 * gains[c]);
    largest = greater(largest, greater(magnitude_bits(offsets[c]), magnitude_bits(last)));
    keeps_levels = keeps_levels && magnitude_bits(offsets[c]) <= bits_of(kKeptError) &&
                   magnitude_bits(last - 255) <= bits_of(kKeptError);
  }
  // The values of all levels are below 2^30 after the shift, so their differences fit too.
  shift = lesser(kMostShift, 29 - (static_cast<int>(largest >> 23) - 127));
  if (shift < 0 && !is_float()) return call.fail_real(Cause::bad_real, "scale", quantization.scale);

  for (int c = 0; c < 3; ++c) {
    if (c >= distinct) {
      factors[c] = factors[0], terms[c] = terms[0];
    } else if (is_float()) {
      factors[c] = bits_of(gains[c]), terms[c] = bits_of(-means[c]);
    } else if (keeps_levels) {
      factors[c] = 1 << shift, terms[c] = 0;
    } else {
      const float one = to_float(1 << shift);
      factors[c] = static_cast<std::int32_t>(gains[c] * one);
      terms[c] = static_cast<std::int32_t>(offsets[c] * one) + (1 << shift) / 2;
    }
  }
  return true;
}

std::uint32_t LevelMap::element(int channel, int level) const {
  return is_float() ? float_element(level, terms[channel], factors[channel])
                    : byte_element(level * factors[channel] + terms[channel], shift, flip);
}

void LevelMap::fill_table(int channel, Byte* table) const {
  if (keeps_levels) return fill_with_levels(flip, table);
  const std::int32_t factor = factors[channel];
  const std::int32_t term = terms[channel];
  if (is_float()) {
    for (int level = 0; level < kLevels; ++level, table += 4) {
      store(table, float_element(level, term, factor));
    }
    return;
  }
  const int bits = shift;
  const int sign = flip;
  for (int level = 0; level < kLevels; ++level) {
    table[level] = byte_element(level * factor + term, bits, sign);
  }
}

}  // namespace pluck::detail
