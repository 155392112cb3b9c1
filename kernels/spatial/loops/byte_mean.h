// SPDX-License-Identifier: Apache-2.0
// From a sum of i8 to their mean, rounded half away from zero.
#pragma once

#include "kernels/common/running_address.h"
#include "kernels/spatial/loops/pool_block.h"

namespace pluck::detail {

struct ByteDivisor {
  // The reciprocal is a little too large, which moves ties away from zero. Up to this many terms it
  // moves no other quotient past a tie, since 256 * 181^2 < 2^23. Their sum also fits 16 bits.
  static constexpr std::ptrdiff_t kMostTerms = 181;
  static constexpr int kShift = 23;
  static constexpr std::int32_t kHalf = 1 << (kShift - 1);

  explicit ByteDivisor(const Window& window)
      : count(static_cast<std::size_t>(window.count())),
        reciprocal(static_cast<std::int32_t>((std::size_t{1} << kShift) / count + 1)) {}

  // For at most kMostTerms.
  PLUCK_ALWAYS_INLINE void write_mean(std::uintptr_t to, std::int32_t sum) const {
    store_at(to, static_cast<std::int8_t>((sum * reciprocal + kHalf) >> kShift));
  }

  // For any count. The sum may have wrapped.
  void write_long_mean(std::uintptr_t to, std::uint32_t sum) const {
    const bool is_negative = sum >> 31 != 0;
    const std::size_t size = ((is_negative ? 0 - sum : sum) + count / 2) / count;
    store_at(to, static_cast<std::uint8_t>(is_negative ? 0 - size : size));
  }

  std::size_t count;
  std::int32_t reciprocal;
};

}  // namespace pluck::detail
