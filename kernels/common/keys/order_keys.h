// SPDX-License-Identifier: Apache-2.0
// The one order of all kernels, as unsigned keys made from an element's bits: the element with the
// greater key comes first. -0 has the key of +0, all NaNs share a key, and a bool is 0 or 1. No
// float instruction is involved, so neither a missing FPU nor flush-to-zero changes a result.
#pragma once

#include <pluck/dtype.h>

#include <type_traits>

#include "platform/compiler.h"
#include "runtime/dtype_sets.h"

namespace pluck::detail {

enum class Order : std::uint8_t {
  greatest_first,  // NaN, +inf, ..., -inf
  least_first,     // -inf, ..., +inf, NaN
  nan_then_least,  // NaN, -inf, ..., +inf: argmin and min
};

template <class Bits>
inline constexpr Bits kSignBit = static_cast<Bits>(Bits{1} << (8 * sizeof(Bits) - 1));
template <class Bits>
inline constexpr Bits kAllBits = static_cast<Bits>(~Bits{0});

template <class Unsigned>
struct IntegerKeys {
  using Bits = Unsigned;
  Bits flip;

  constexpr IntegerKeys(Dtype dtype, Order order)
      : flip(static_cast<Bits>((static_cast<unsigned>(dtype) % 2 == 1 ? kSignBit<Bits> : 0) ^
                               (order == Order::greatest_first ? 0 : kAllBits<Bits>))) {}
  PLUCK_ALWAYS_INLINE constexpr Bits operator()(Bits bits) const {
    return static_cast<Bits>(bits ^ flip);
  }
};

struct BoolKeys {
  using Bits = std::uint8_t;
  Bits flip;

  constexpr BoolKeys(Dtype /*dtype*/, Order order) : flip(order == Order::greatest_first ? 0 : 1) {}
  PLUCK_ALWAYS_INLINE constexpr Bits operator()(Bits bits) const {
    return static_cast<Bits>((bits != 0 ? 1 : 0) ^ flip);
  }
};

// The bits of +infinity in a float dtype as wide as `Bits`.
template <class Bits>
constexpr Bits infinity_bits(Dtype dtype) {
  if constexpr (sizeof(Bits) == 2) return dtype == Dtype::f16 ? 0x7C00 : 0x7F80;
  return static_cast<Bits>(sizeof(Bits) == 4 ? 0x7F800000U : 0x7FF0000000000000U);
}

template <class Unsigned>
struct FloatKeys {
  using Bits = Unsigned;
  Bits flip;
  Bits infinity;
  Bits nan_key;

  constexpr FloatKeys(Dtype dtype, Order order)
      : flip(order == Order::greatest_first ? 0 : kSignBit<Bits>),
        infinity(infinity_bits<Bits>(dtype)),
        nan_key(order == Order::least_first ? 0 : kAllBits<Bits>) {}
  PLUCK_ALWAYS_INLINE constexpr Bits operator()(Bits bits) const {
    const auto magnitude = static_cast<Bits>(bits & ~kSignBit<Bits>);
    // All ones for the values that come after zero.
    const auto late =
        static_cast<Bits>(0 - (static_cast<Bits>(bits ^ flip) >> (8 * sizeof(Bits) - 1)));
    return magnitude > infinity ? nan_key
                                : static_cast<Bits>(kSignBit<Bits> + (magnitude ^ late) - late);
  }
};

inline constexpr DtypeSet kBuiltIntegers = kBuiltData & kIntegerDtypes;
inline constexpr DtypeSet kBuiltFloats = kBuiltData & kFloatDtypes;

// Calls `visit(keys)` with the key maker of `dtype`, which is built: at most eight types in all.
template <class Visit>
PLUCK_ALWAYS_INLINE void with_keys(Dtype dtype, Order order, Visit visit) {
  const DtypeSet bit = bit_of(dtype);
#define PLUCK_KEYS_FOR(set, ...)                                     \
  if constexpr ((set) != 0) {                                        \
    if ((bit & (set)) != 0) return visit(__VA_ARGS__(dtype, order)); \
  }
  PLUCK_KEYS_FOR(kBuiltIntegers & dtypes_of_width(1), IntegerKeys<std::uint8_t>)
  PLUCK_KEYS_FOR(kBuiltFloats & dtypes_of_width(4), FloatKeys<std::uint32_t>)
  PLUCK_KEYS_FOR(kBuiltIntegers & dtypes_of_width(2), IntegerKeys<std::uint16_t>)
  PLUCK_KEYS_FOR(kBuiltFloats & dtypes_of_width(2), FloatKeys<std::uint16_t>)
  PLUCK_KEYS_FOR(kBuiltIntegers & dtypes_of_width(4), IntegerKeys<std::uint32_t>)
  PLUCK_KEYS_FOR(kBuiltIntegers & dtypes_of_width(8), IntegerKeys<std::uint64_t>)
  PLUCK_KEYS_FOR(kBuiltFloats & dtypes_of_width(8), FloatKeys<std::uint64_t>)
  PLUCK_KEYS_FOR(kBuiltData & bit_of(Dtype::boolean), BoolKeys)
#undef PLUCK_KEYS_FOR
}

// With one dtype built, a key takes less code than a call for it.
inline constexpr bool kHasOneDtype = (kBuiltData & (kBuiltData - 1)) == 0;

// Holds the key of any built dtype.
using AnyKey = std::conditional_t<kHasWidth<8>, std::uint64_t, std::uint32_t>;

// The key of one element, in one copy of the code: for cold paths and the size-optimized build.
AnyKey key_at(const Byte* element, Dtype dtype, Order order);

}  // namespace pluck::detail
