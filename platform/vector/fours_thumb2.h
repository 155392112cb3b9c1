// SPDX-License-Identifier: Apache-2.0
// Load- and store-multiple. See fours.h, which includes this.
#pragma once

namespace pluck::detail {

// GCC ignores the registers that a template names, so these are plain functions.
#define PLUCK_FOUR_REGISTERS(T, a, b, c, d) \
  register T r0 __asm__(a);                 \
  register T r1 __asm__(b);                 \
  register T r2 __asm__(c);                 \
  register T r3 __asm__(d)

#define PLUCK_LOAD_FOUR(name, T, load, kind, ...)                                            \
  PLUCK_ALWAYS_INLINE Four<T> name(std::uintptr_t& address) {                                \
    PLUCK_FOUR_REGISTERS(T, __VA_ARGS__);                                                    \
    __asm__ volatile(load " %0!, {%1, %2, %3, %4}"                                           \
                     : "+r"(address), "=" kind(r0), "=" kind(r1), "=" kind(r2), "=" kind(r3) \
                     :                                                                       \
                     : "memory");                                                            \
    return {{r0, r1, r2, r3}};                                                               \
  }

#define PLUCK_STORE_FOUR(T, store, kind, ...)                                  \
  PLUCK_ALWAYS_INLINE void store_four(std::uintptr_t& address, Four<T> four) { \
    const auto [a, b, c, d] = four.of;                                         \
    PLUCK_FOUR_REGISTERS(T, __VA_ARGS__);                                      \
    r0 = a;                                                                    \
    r1 = b;                                                                    \
    r2 = c;                                                                    \
    r3 = d;                                                                    \
    __asm__ volatile(store " %0!, {%1, %2, %3, %4}"                            \
                     : "+&r"(address)                                          \
                     : kind(r0), kind(r1), kind(r2), kind(r3)                  \
                     : "memory");                                              \
  }

PLUCK_LOAD_FOUR(load_four_words, std::uint32_t, "ldmia", "r", "r4", "r5", "r6", "r8")
PLUCK_STORE_FOUR(std::uint32_t, "stmia", "r", "r4", "r5", "r6", "r8")
PLUCK_STORE_FOUR(std::int32_t, "stmia", "r", "r4", "r5", "r6", "r8")

template <class T, std::size_t kSet = 0>
inline constexpr bool kHasFours = kSet == 0 && (std::is_same_v<T, std::uint32_t> ||
                                                std::is_same_v<T, std::int32_t>);

#if defined(__ARM_FP)
PLUCK_LOAD_FOUR(load_four_floats, float, "vldmia", "t", "s4", "s5", "s6", "s7")
PLUCK_LOAD_FOUR(load_four_more_floats, float, "vldmia", "t", "s8", "s9", "s10", "s11")
PLUCK_STORE_FOUR(float, "vstmia", "t", "s4", "s5", "s6", "s7")

template <std::size_t kSet>
inline constexpr bool kHasFours<float, kSet> = kSet < 2;
#endif

#undef PLUCK_FOUR_REGISTERS
#undef PLUCK_LOAD_FOUR
#undef PLUCK_STORE_FOUR

template <class T, std::size_t kSet>
PLUCK_ALWAYS_INLINE Four<T> load_four(std::uintptr_t& address) {
#if defined(__ARM_FP)
  if constexpr (std::is_same_v<T, float>) {
    return kSet == 0 ? load_four_floats(address) : load_four_more_floats(address);
  }
#endif
  const auto [a, b, c, d] = load_four_words(address).of;
  return {{static_cast<T>(a), static_cast<T>(b), static_cast<T>(c), static_cast<T>(d)}};
}

}  // namespace pluck::detail
