// Finds the position of the extreme in each of a set of evenly spaced lines.
#pragma once

#include <pluck/isa.h>

#include "kernels/common/keys/order_keys.h"
#include "kernels/common/running_address.h"

namespace pluck::detail {

// Which element wins: the first in `order`, which is `greatest_first` or `nan_then_least`.
struct alignas(4) ExtremeRule {
  Dtype dtype;
  Order order;
  // Whether the last of tied elements wins.
  bool last;
  Isa isa;
};

// `count` lines of `length` elements each, neither of them 0. Steps are in bytes.
struct ExtremeLines {
  const Byte* data;
  std::ptrdiff_t count;
  std::ptrdiff_t line_step;
  std::ptrdiff_t length;
  std::ptrdiff_t step;
  // Gets one position for each line. Write it with `store`: it may be the caller's indices.
  std::ptrdiff_t* positions;
  ExtremeRule rule;

  // Drops the first `lines` lines.
  void skip(std::ptrdiff_t lines) {
    data = advanced(data, lines * line_step);
    count -= lines;
    positions += lines;
  }
};

using ExtremeLoop = void (*)(const ExtremeLines& lines);

// The fastest loop for lines of this rule, number, length and steps, wherever they lie.
ExtremeLoop choose_extreme_loop(const ExtremeLines& lines);

inline void find_extremes(const ExtremeLines& lines) { choose_extreme_loop(lines)(lines); }

}  // namespace pluck::detail
