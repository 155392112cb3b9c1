// SPDX-License-Identifier: Apache-2.0
// Finds the extreme in each of a set of evenly spaced lines.
#pragma once

#include <pluck/isa.h>

#include "kernels/common/element_bits.h"
#include "kernels/common/keys/order_keys.h"
#include "kernels/common/running_address.h"
#include "platform/vector/lane_types.h"

namespace pluck::detail {

// Which element wins: the first in `order`, which is `greatest_first` or `nan_then_least`.
struct alignas(4) ExtremeRule {
  Dtype dtype;
  Order order;
  // Whether the last of tied elements wins.
  bool last;
  Isa isa;
};

// Stores the result for a line whose winner is at `position`. See `ExtremeLines::result_width`.
// `Bits` is as wide as an element, or void if that is not known.
template <class Bits>
PLUCK_ALWAYS_INLINE void store_result(void* to, std::ptrdiff_t width, std::ptrdiff_t position,
                                      const Byte* winner) {
  if (width == kPositionBytes) return store(to, position);
  if ((!kPreferSize || kHasWidth<1, kBuiltIndices>)&&width == 1)
    return store(to, static_cast<Byte>(position));
  constexpr DtypeSet kOthers =
      kBuiltIndices & ~kIntegersOfWidth<1> & ~kIntegersOfWidth<sizeof position>;
  if (kOthers != 0 && width > 0) {
    with_width<kOthers>(width, [&](auto bits) PLUCK_INLINE_LAMBDA {
      store(to, static_cast<decltype(bits)>(static_cast<std::size_t>(position)));
    });
  } else if constexpr (std::is_void_v<Bits>) {
    copy_element(static_cast<Byte*>(to), winner, -width);
  } else {
    store(to, load<UnsignedOf<sizeof(Bits)>>(winner));
  }
}

// `count` lines of `length` elements each, neither of them 0. Steps are in bytes.
struct ExtremeLines {
  const Byte* data;
  std::ptrdiff_t count;
  std::ptrdiff_t line_step;
  std::ptrdiff_t length;
  std::ptrdiff_t step;
  // Gets one result for each line: by default, an array of `std::ptrdiff_t`.
  void* positions;
  ExtremeRule rule;
  // That of a position or of a built index. Minus that of an element asks for the winners instead.
  std::ptrdiff_t result_width = kPositionBytes;
  std::ptrdiff_t result_step = kPositionBytes;

  Byte* result(std::ptrdiff_t line) const {
    return pointer_to(address_of(positions) + static_cast<std::uintptr_t>(line * result_step));
  }
  // `result_width` if the results are adjacent, else 0.
  std::ptrdiff_t dense_width() const {
    return result_step == absolute(result_width) ? result_width : 0;
  }

  // Drops the first `lines` lines.
  PLUCK_ALWAYS_INLINE void skip(std::ptrdiff_t lines) {
    data = advanced(data, lines * line_step);
    count -= lines;
    positions = result(lines);
  }
  // Stores the result of the first line, and drops it.
  template <class Bits>
  PLUCK_ALWAYS_INLINE void answer(std::ptrdiff_t position) {
    store_result<Bits>(positions, result_width, position, data + position * step);
    skip(1);
  }
};

using ExtremeLoop = void (*)(const ExtremeLines& lines);

// The fastest loop for these lines on this thread. Their order is `kOrder`, and `kWinners` says
// that they ask for those. A firmware so links only the loops of the kernels that it calls.
template <Order kOrder, bool kWinners = false>
ExtremeLoop choose_extreme_loop(const ExtremeLines& lines);

// For lines whose order is `greatest_first`.
inline void find_extremes(const ExtremeLines& lines) {
  choose_extreme_loop<Order::greatest_first>(lines)(lines);
}

}  // namespace pluck::detail
