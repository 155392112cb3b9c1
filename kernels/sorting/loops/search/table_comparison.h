// SPDX-License-Identifier: Apache-2.0
// What the scalar and the vector searches of a table share.
#pragma once

#include <limits>
#include <type_traits>

#include "kernels/common/keys/order_keys.h"
#include "kernels/sorting/loops/search/search_table.h"
#include "platform/bit_scan.h"

namespace pluck::detail {

// The greatest power of two within `length`, which is positive.
inline std::ptrdiff_t widest_stride(std::ptrdiff_t length) {
  return std::ptrdiff_t{1} << (kSizeBits - 1 - leading_zeros(static_cast<std::size_t>(length)));
}

// How a table without NaNs is compared with a value in two instructions: an entry lies below it if
// `(entry ^ mask) < bound`, as signed numbers. Against a negative float, the mask inverts
// magnitudes.
template <class T>
struct TableComparison {
  static constexpr T kLeast = std::numeric_limits<T>::min();
  static constexpr T kGreatest = std::numeric_limits<T>::max();

  // The bits of infinity, or 0 for an integer dtype.
  T infinity;
  // Makes unsigned integers signed.
  T flip;
  bool right;

  explicit TableComparison(const TableSearch& search)
      : infinity(is_floating(search.dtype) ? infinity_bits<T>(search.dtype) : T{0}),
        flip(infinity != 0 || is_signed_integer(search.dtype) ? T{0} : kLeast),
        right(search.right) {}

  void prepare(T value, T& mask, T& bound) const {
    mask = flip;
    if (infinity != 0) {
      const auto magnitude = static_cast<T>(value & kGreatest);
      // Of the two zeros, take the one on the side that the search stops at.
      value = magnitude == 0 ? (right ? T{0} : kLeast) : value;
      value = magnitude > infinity ? kGreatest : value;
      mask = static_cast<T>(value >> (8 * sizeof(T) - 1) & kGreatest);
    }
    bound = static_cast<T>(static_cast<std::make_unsigned_t<T>>(value ^ mask) + (right ? 1U : 0U));
  }

  // Whether the bound went past the greatest number, and so stands for the whole table.
  bool wrapped(T bound) const { return right && bound == kLeast; }
};

}  // namespace pluck::detail
