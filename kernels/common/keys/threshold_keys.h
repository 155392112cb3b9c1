// SPDX-License-Identifier: Apache-2.0
// Float thresholds as ranges of `Order::greatest_first` keys. They are exact for every dtype, and
// use integer arithmetic alone.
#pragma once

#include "kernels/common/keys/key_run.h"

namespace pluck::detail {

inline bool is_nan_threshold(double threshold) {
  return bit_cast<std::uint64_t>(threshold) << 1 > infinity_bits<std::uint64_t>(Dtype::f64) << 1;
}

// The key of an f32 that is not NaN.
inline std::uint32_t key_of_f32(float value) {
  const auto bits = bit_cast<std::uint32_t>(value);
  return bits >= kSignBit<std::uint32_t> ? 0 - bits : bits + kSignBit<std::uint32_t>;
}

// Its inverse.
inline float f32_of_key(std::uint32_t key) {
  return bit_cast<float>(key >= kSignBit<std::uint32_t> ? key - kSignBit<std::uint32_t> : 0 - key);
}

// The keys of the f32 values that exceed `threshold`, which is not NaN. NaN is left out.
inline KeyRange f32_keys_above(float threshold) {
  return {key_of_f32(threshold) + 1, kAllBits<std::uint32_t> - 1};
}

// The keys of all values of `dtype` but NaN.
KeyRange keys_of_numbers(Dtype dtype);

// As `f32_keys_above`, for any dtype.
KeyRange keys_above(Dtype dtype, double threshold);

// Likewise for a single-precision threshold, without a conversion helper.
KeyRange keys_above(Dtype dtype, float threshold);

}  // namespace pluck::detail
