// Dividing many 31-bit numbers by one. Cortex-M0 has no divider, and application cores multiply
// several times faster than they divide.
#pragma once

#include "platform/compiler.h"
#include "platform/target.h"

namespace pluck::detail {

class Divisor {
 public:
  // `value` lies in [1, 2^31).
  explicit Divisor(std::uint32_t value)
      : value_(value), reciprocal_(kHasQuickDivider ? 0 : UINT32_MAX / value) {}

  // Leaves the quotient in `number`, which is below 2^31, and returns the remainder.
  std::uint32_t divide(std::uint32_t& number) const {
    std::uint32_t quotient = estimate(number);
    std::uint32_t rest = number - quotient * value_;
    if constexpr (PLUCK_THUMB1 && !kHasQuickDivider) {
      for (; rest >= value_; rest -= value_) {
        ++quotient;
        // Or the compiler would see a division here.
        keep_in_register(quotient);
      }
    } else if constexpr (!kHasQuickDivider) {
      const std::uint32_t is_short = rest >= value_ ? 1 : 0;
      quotient += is_short;
      rest -= value_ & (0 - is_short);
    }
    number = quotient;
    return rest;
  }

 private:
#if defined(__ARM_FEATURE_IDIV) || defined(__riscv_div)
  static constexpr bool kHasQuickDivider = !kSuperscalar;
#else
  static constexpr bool kHasQuickDivider = false;
#endif

  // Never too high. The product with the reciprocal is at most 1 too low; Thumb-1, which has no
  // long multiply, builds it from halves and loses up to 2 more.
  std::uint32_t estimate(std::uint32_t number) const {
    if constexpr (kHasQuickDivider) {
      return number / value_;
    } else if constexpr (PLUCK_THUMB1) {
      const std::uint32_t high = number >> 16;
      const std::uint32_t estimate = (number & 0xFFFFU) * (reciprocal_ >> 16) >> 16;
      if (PLUCK_LIKELY(high == 0)) return estimate;
      return estimate + high * (reciprocal_ >> 16) + (high * (reciprocal_ & 0xFFFFU) >> 16);
    } else {
      return static_cast<std::uint32_t>(std::uint64_t{number} * reciprocal_ >> 32);
    }
  }

  std::uint32_t value_;
  std::uint32_t reciprocal_;
};

}  // namespace pluck::detail
