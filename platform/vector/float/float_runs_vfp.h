// SPDX-License-Identifier: Apache-2.0
// Sums over a few adjacent floats on a Cortex-M FPU. Helium's would flush subnormals, and compilers
// do not use `vldm` and `vstm`, so they spend three instructions in four on loads and stores.
#pragma once

#include "platform/compiler.h"

namespace pluck::detail {

// Adds `kCount` floats, 2, 3, 4 or 8, to as many others, and moves both addresses past them.
template <int kCount>
void add_floats(Byte*& sums, Byte*& terms);

// Eight times over, reads a term, writes `sum`, and adds the term to it. Moves both addresses on.
template <class Float>
void sum_eight_floats(const Byte*& from, Byte*& to, Float& sum);

#if defined(__ARM_FP) && defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M' && \
    !PLUCK_PREFER_SIZE
inline constexpr bool kHasFloatRuns = true;

#define PLUCK_ADD_FLOATS(count, sums_list, terms_list, ...)                                        \
  template <>                                                                                      \
  PLUCK_ALWAYS_INLINE void add_floats<count>(Byte * &sums, Byte * &terms) {                        \
    __asm__ volatile("vldmia %0, " sums_list "\n\tvldmia %1!, " terms_list "\n\t" PLUCK_ADD##count \
                     "vstmia %0!, " sums_list                                                      \
                     : "+r"(sums), "+r"(terms)                                                     \
                     :                                                                             \
                     : __VA_ARGS__, "memory");                                                     \
  }
#define PLUCK_ADD2 "vadd.f32 s0, s0, s8\n\tvadd.f32 s1, s1, s9\n\t"
#define PLUCK_ADD3 PLUCK_ADD2 "vadd.f32 s2, s2, s10\n\t"
#define PLUCK_ADD4 PLUCK_ADD3 "vadd.f32 s3, s3, s11\n\t"
#define PLUCK_ADD8                                   \
  PLUCK_ADD4                                         \
  "vadd.f32 s4, s4, s12\n\tvadd.f32 s5, s5, s13\n\t" \
  "vadd.f32 s6, s6, s14\n\tvadd.f32 s7, s7, s15\n\t"
PLUCK_ADD_FLOATS(2, "{s0-s1}", "{s8-s9}", "d0", "d4")
PLUCK_ADD_FLOATS(3, "{s0-s2}", "{s8-s10}", "d0", "d1", "d4", "d5")
PLUCK_ADD_FLOATS(4, "{s0-s3}", "{s8-s11}", "d0", "d1", "d4", "d5")
PLUCK_ADD_FLOATS(8, "{s0-s7}", "{s8-s15}", "d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7")
#undef PLUCK_ADD_FLOATS
#undef PLUCK_ADD2
#undef PLUCK_ADD3
#undef PLUCK_ADD4
#undef PLUCK_ADD8

template <>
PLUCK_ALWAYS_INLINE void sum_eight_floats(const Byte*& from, Byte*& to, float& sum) {
  register float first __asm__("s0") = sum;
  __asm__ volatile(
      "vldmia %0!, {s1-s8}\n\t"
      "vadd.f32 s1, s0, s1\n\tvadd.f32 s2, s1, s2\n\tvadd.f32 s3, s2, s3\n\t"
      "vadd.f32 s4, s3, s4\n\tvadd.f32 s5, s4, s5\n\tvadd.f32 s6, s5, s6\n\t"
      "vadd.f32 s7, s6, s7\n\t"
      "vstmia %1!, {s0-s7}\n\t"
      "vadd.f32 s0, s7, s8"
      : "+r"(from), "+r"(to), "+t"(first)
      :
      : "s1", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "memory");
  sum = first;
}
#else
inline constexpr bool kHasFloatRuns = false;
#endif

}  // namespace pluck::detail
