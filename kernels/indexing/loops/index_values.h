// SPDX-License-Identifier: Apache-2.0
// Reading one index of any dtype, on its full value.
#pragma once

#include <pluck/index_policy.h>

#include <limits>
#include <type_traits>

#include "platform/compiler.h"
#include "runtime/dtype_sets.h"

namespace pluck::detail {

// What a check found of a call's indices, from best to worst. Better ones take faster loops.
enum class IndexValidity : std::uint8_t {
  in_range,      // All lie in [0, n).
  negative,      // All are accepted as they are, but some count from the end.
  out_of_range,  // Some may have to be skipped or clamped.
};

inline constexpr bool kHasNarrowIndices = (kBuiltIndices & kShortIntegers) != 0;

// Stands among positions for an index that the policy skips.
inline constexpr std::ptrdiff_t kSkipped = PTRDIFF_MIN;

// Calls `visit(T())` with the C++ type of `dtype`, which is a built dtype of indices.
template <class Visit>
PLUCK_ALWAYS_INLINE void with_index_type(Dtype dtype, Visit visit) {
#define PLUCK_INDEX_TYPE(T)                                                                  \
  if constexpr (is_among(dtype_of<T>(), kBuiltIndices)) {                                    \
    if (kBuiltIndices == bit_of(dtype_of<T>()) || dtype == dtype_of<T>()) return visit(T{}); \
  }
  PLUCK_INDEX_TYPE(std::int32_t)
  PLUCK_INDEX_TYPE(std::int64_t)
  PLUCK_INDEX_TYPE(std::uint8_t)
  PLUCK_INDEX_TYPE(std::int16_t)
  PLUCK_INDEX_TYPE(std::uint16_t)
  PLUCK_INDEX_TYPE(std::int8_t)
  PLUCK_INDEX_TYPE(std::uint32_t)
  PLUCK_INDEX_TYPE(std::uint64_t)
#undef PLUCK_INDEX_TYPE
}

// The index at `from`. One that does not fit becomes PTRDIFF_MIN or PTRDIFF_MAX, which lie outside
// every axis, wrapped or not.
template <class T>
std::ptrdiff_t load_saturated(const Byte* from) {
  const T index = load<T>(from);
  const auto narrow = static_cast<std::ptrdiff_t>(index);
  if constexpr (std::is_signed_v<T>) {
    return narrow == index ? narrow : (index < 0 ? PTRDIFF_MIN : PTRDIFF_MAX);
  } else {
    return std::uint64_t{index} <= PTRDIFF_MAX ? narrow : PTRDIFF_MAX;
  }
}

// Likewise, in one copy of the code.
std::ptrdiff_t load_saturated(const Byte* from, Dtype dtype);

// Stands for the type of positions whose width is tested for each one. That is a small share of
// the work on a long item, and saves three copies of the loop.
struct AnyWidth {};

template <class Position>
constexpr std::ptrdiff_t position_bytes(std::ptrdiff_t width) {
  return std::is_same_v<Position, AnyWidth> ? width : std::ptrdiff_t{sizeof(Position)};
}

// The index of `width` bytes at `from`, if it is not negative and fits a register.
template <class Position>
PLUCK_ALWAYS_INLINE std::ptrdiff_t load_position(const Byte* from, std::ptrdiff_t width) {
  if constexpr (!std::is_same_v<Position, AnyWidth>) {
    return static_cast<std::ptrdiff_t>(load<Position>(from));
  } else {
    if (kHasNarrowIndices && PLUCK_UNLIKELY(width < 4))
      return width == 1 ? *from : load<std::uint16_t>(from);
    if (kWideRegisters && width == 4) return load_position<std::uint32_t>(from, width);
    return load<std::ptrdiff_t>(from);
  }
}

// `index`, plus `wrap` if it is negative.
constexpr std::ptrdiff_t wrap_index(std::ptrdiff_t index, std::ptrdiff_t wrap) {
  return index + (wrap & (index >> std::numeric_limits<std::ptrdiff_t>::digits));
}

constexpr bool is_position(std::ptrdiff_t index, std::ptrdiff_t limit) {
  return static_cast<std::size_t>(index) < static_cast<std::size_t>(limit);
}

}  // namespace pluck::detail
