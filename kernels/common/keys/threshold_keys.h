// Real thresholds as ranges of `Order::greatest_first` keys. They are exact for every dtype, and
// use integer arithmetic alone.
#pragma once

#include "kernels/common/keys/key_run.h"

namespace pluck::detail {

inline bool is_nan_threshold(double threshold) {
  return bit_cast<std::uint64_t>(threshold) << 1 > infinity_bits<std::uint64_t>(Dtype::f64) << 1;
}

// The keys of all values of `dtype` but NaN.
KeyRange keys_of_numbers(Dtype dtype);

// The keys of the values of `dtype` that exceed `threshold`, which is not NaN. NaN is left out.
KeyRange keys_above(Dtype dtype, double threshold);

// Likewise for a single-precision threshold, without a conversion helper.
KeyRange keys_above(Dtype dtype, float threshold);

}  // namespace pluck::detail
