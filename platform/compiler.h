// SPDX-License-Identifier: Apache-2.0
// Compiler attributes and the few built-ins that the library needs.
#pragma once

#include <pluck/config.h>

#include <cstddef>
#include <cstdint>

#include "platform/target.h"

#if defined(__has_feature)
#define PLUCK_HAS_FEATURE(name) __has_feature(name)
#else
#define PLUCK_HAS_FEATURE(name) 0
#endif

// Unoptimised, each inlined copy keeps its own sanitizer checks, which multiplies the build's time.
#if !defined(__OPTIMIZE__) && \
    (PLUCK_HAS_FEATURE(address_sanitizer) || PLUCK_HAS_FEATURE(thread_sanitizer))
#define PLUCK_ALWAYS_INLINE inline
#define PLUCK_INLINE_LAMBDA
#else
#define PLUCK_ALWAYS_INLINE inline __attribute__((always_inline))
#define PLUCK_INLINE_LAMBDA __attribute__((always_inline))
#endif
#define PLUCK_NOINLINE __attribute__((noinline))
#define PLUCK_COLD __attribute__((cold, noinline))
#define PLUCK_LIKELY(condition) (__builtin_expect(static_cast<bool>(condition), 1) != 0)
#define PLUCK_UNLIKELY(condition) (__builtin_expect(static_cast<bool>(condition), 0) != 0)

// Inlined for speed, but left to the compiler's judgement in the size-optimized build.
#if PLUCK_PREFER_SIZE && defined(__clang__)
#define PLUCK_FAST_INLINE inline
#elif PLUCK_PREFER_SIZE
// A specialised copy in each file would take more flash than the one shared.
#define PLUCK_FAST_INLINE inline __attribute__((noclone))
#else
#define PLUCK_FAST_INLINE PLUCK_ALWAYS_INLINE
#endif

#define PLUCK_PRAGMA(text) _Pragma(#text)

// Unrolls the next loop. Use it on loops with a constant count, where it unrolls them fully.
#if PLUCK_PREFER_SIZE
#define PLUCK_UNROLL(times)
#else
#define PLUCK_UNROLL(times) PLUCK_PRAGMA(GCC unroll times)
#endif

// Keeps a rarely hot loop as small as it is written.
#if defined(__clang__)
#define PLUCK_NO_UNROLL _Pragma("clang loop unroll(disable) vectorize(disable)")
#else
#define PLUCK_NO_UNROLL _Pragma("GCC unroll 1")
#endif

// States a micro-kernel's precondition. Builds under AddressSanitizer stop if it does not hold.
#if defined(__SANITIZE_ADDRESS__) || PLUCK_HAS_FEATURE(address_sanitizer)
#define PLUCK_ASSERT(condition) ((condition) ? static_cast<void>(0) : __builtin_trap())
#elif defined(PLUCK_MEASURES_COVERAGE)
// A condition that never runs is no branch of the library.
#define PLUCK_ASSERT(condition) static_cast<void>(0)
#else
#define PLUCK_ASSERT(condition) static_cast<void>(false && (condition))
#endif

namespace pluck::detail {

using Byte = unsigned char;

inline constexpr bool kPreferSize = PLUCK_PREFER_SIZE != 0;
inline constexpr bool kSuperscalar = PLUCK_SUPERSCALAR != 0;
inline constexpr bool kWideRegisters = sizeof(void*) > 4;
// The width of a position that is held in a register, or in a tile on the stack.
inline constexpr std::ptrdiff_t kPositionBytes = sizeof(std::ptrdiff_t);

// Hides a value's origin from the optimiser, at no cost. It keeps a running pointer from being
// rewritten as base plus offset, which costs registers and post-increment addressing.
template <class T>
PLUCK_ALWAYS_INLINE void keep_in_register(T& value) {
  __asm__("" : "+r"(value));
}

// Loads and stores of aligned elements. Tensors are handled by width, whatever their declared type,
// so these are exempt from type-based aliasing.
template <class T>
PLUCK_ALWAYS_INLINE T load(const void* from) {
  using Aliasing __attribute__((may_alias)) = T;
  return *static_cast<const Aliasing*>(from);
}

template <class T>
PLUCK_ALWAYS_INLINE void store(void* to, T value) {
  using Aliasing __attribute__((may_alias)) = T;
  *static_cast<Aliasing*>(to) = value;
}

template <class To, class From>
PLUCK_ALWAYS_INLINE To bit_cast(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  __builtin_memcpy(&to, &from, sizeof to);
  return to;
}

PLUCK_ALWAYS_INLINE std::uintptr_t address_of(const void* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer);
}

template <class T>
constexpr T lesser(T a, T b) {
  return b < a ? b : a;
}

template <class T>
constexpr T greater(T a, T b) {
  return a < b ? b : a;
}

constexpr std::ptrdiff_t absolute(std::ptrdiff_t value) { return value < 0 ? -value : value; }

// Sets `product` unless it overflows. Neither factor is negative.
PLUCK_ALWAYS_INLINE bool multiply_sizes(std::ptrdiff_t a, std::ptrdiff_t b,
                                        std::ptrdiff_t& product) {
#if PLUCK_THUMB1
  // Without a long multiply, the overflow test is a library call.
  if (PLUCK_LIKELY((a | b) >> 15 == 0)) {
    product = a * b;
    return true;
  }
#endif
  return !__builtin_mul_overflow(a, b, &product);
}

}  // namespace pluck::detail
