// A Cortex-M FPU tests an f32 in fewer instructions than the integer unit does. The result is the
// same unless the FPU flushes subnormals, or the compiler was told that there are no NaNs.
#pragma once

#include "kernels/reduction/loops/extreme_lines.h"

namespace pluck::detail {

#if defined(__ARM_FP) && defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M' && \
    !__FINITE_MATH_ONLY__
inline constexpr bool kComparesWithFpu = true;

inline bool fpu_flushes_to_zero() {
  std::uint32_t status = 0;
  __asm__ volatile("vmrs %0, fpscr" : "=r"(status));
  return (status >> 24 & 1U) != 0;
}
#else
inline constexpr bool kComparesWithFpu = false;

constexpr bool fpu_flushes_to_zero() { return false; }
#endif

// A leader as in extreme_scalar.h. A NaN is unordered, so the leader loses to it.
template <bool kGreatest>
class FpuLeader {
 public:
  using Element = float;

  explicit FpuLeader(ExtremeRule /*rule*/) {}

  static bool is_nan(float /*value*/) { return false; }
  bool loses_to(float value) const {
    return kGreatest ? __builtin_islessequal(value, best_) == 0
                     : __builtin_isgreaterequal(value, best_) == 0;
  }
  bool take(float value) {
    const bool is_number = __builtin_isunordered(value, best_) == 0;
    best_ = value;
    return is_number;
  }

 private:
  float best_ = 0;
};

}  // namespace pluck::detail
