// SPDX-License-Identifier: Apache-2.0
// Elements as plain bits of their width: moving data needs four loops, not thirteen.
#pragma once

#include "platform/compiler.h"
#include "runtime/dtype_sets.h"

namespace pluck::detail {

// Calls `visit(Bits())` with the unsigned type of `width` bytes, which some dtype of `kSet` has.
template <DtypeSet kSet = kBuiltData, class Visit>
PLUCK_ALWAYS_INLINE void with_width(std::ptrdiff_t width, Visit visit) {
  if constexpr (kHasWidth<4, kSet>) {
    if (width == 4) return visit(std::uint32_t{});
  }
  if constexpr (kHasWidth<1, kSet>) {
    if (width == 1) return visit(std::uint8_t{});
  }
  if constexpr (kHasWidth<2, kSet>) {
    if (width == 2) return visit(std::uint16_t{});
  }
  if constexpr (kHasWidth<8, kSet>) return visit(std::uint64_t{});
}

// Stores a position or count as an index of `width` bytes, which can hold it.
PLUCK_FAST_INLINE void store_index(Byte* to, std::ptrdiff_t width, std::ptrdiff_t value) {
  with_width<kBuiltIndices>(
      width, [&](auto bits) PLUCK_INLINE_LAMBDA { store(to, static_cast<decltype(bits)>(value)); });
}

// Reads back what `store_index` stored, if that was not negative.
PLUCK_FAST_INLINE std::ptrdiff_t load_index(const Byte* from, std::ptrdiff_t width) {
  std::ptrdiff_t value = 0;
  with_width<kBuiltIndices>(width, [&](auto bits) PLUCK_INLINE_LAMBDA {
    value = static_cast<std::ptrdiff_t>(load<decltype(bits)>(from));
  });
  return value;
}

PLUCK_FAST_INLINE void copy_element(Byte* to, const Byte* from, std::ptrdiff_t width) {
  with_width(width, [&](auto bits) PLUCK_INLINE_LAMBDA { store(to, load<decltype(bits)>(from)); });
}

}  // namespace pluck::detail
