// SPDX-License-Identifier: Apache-2.0
// Divides the weights of a row by their sum, with TFLM's roundings.
#pragma once

#include "platform/vector/scalar.h"

namespace pluck::detail {

// Weights are summed with this many fewer bits of fraction, so 1 is 2^19.
inline constexpr int kSumHeadroom = 12;
// From a sum of 512 on, every result is the least.
inline constexpr uint32_t kGreatSum = uint32_t{512} << (31 - kSumHeadroom);

// A result is `weight * reciprocal / 2^31`, rounded, then over `2^shift`, rounded again.
struct RowDivider {
  PLUCK_ALWAYS_INLINE explicit RowDivider(uint32_t sum) {
    // Only a damaged table gives a sum below 1.
    constexpr uint32_t kOne = kGreatSum / 512;
    if (PLUCK_UNLIKELY(sum - kOne >= kGreatSum - kOne)) return;
    const int zeros = __builtin_clz(sum);
    reciprocal = invert(sum << zeros);
    shift = 23 + kSumHeadroom - zeros;
  }

  PLUCK_ALWAYS_INLINE int8_t operator()(uint32_t weight) const {
    const uint64_t halves = uint64_t{1U << (shift - 1)} << 32 | 1U << 31;
    const auto product =
        static_cast<uint32_t>((uint64_t{weight} * (2 * reciprocal) + halves) >> 32);
    return static_cast<int8_t>(clamp_to<uint8_t>(static_cast<int32_t>(product >> shift)) - 128);
  }

  uint32_t reciprocal = 0;
  int shift = 31;

 private:
  // `a * b / 2^32`, rounded half up.
  template <class T>
  static PLUCK_ALWAYS_INLINE int32_t high_half(T a, T b) {
    const auto product = static_cast<uint64_t>(IntegerLike<T, 8>{a} * b);
    return static_cast<int32_t>(static_cast<uint32_t>(product >> 32) +
                                (static_cast<uint32_t>(product) >> 31));
  }

  // The reciprocal of an even number in [1, 2), both with 31 bits of fraction: three of Newton's
  // steps from the line 48/17 - 32/17 d, where d is half of the number and `x` has 29 bits.
  static PLUCK_ALWAYS_INLINE uint32_t invert(uint32_t number) {
    int32_t x = 1515870810 + high_half(static_cast<int32_t>(number / 2), int32_t{2 * -1010580540});
    PLUCK_UNROLL(3)
    for (int step = 0; step < 3; ++step) {
      const int32_t error = (1 << 29) - high_half(number, static_cast<uint32_t>(x));
      x += 4 * high_half<int32_t>(x, 2 * error);
    }
    return lesser<uint32_t>(2 * static_cast<uint32_t>(x), INT32_MAX);
  }
};

}  // namespace pluck::detail
