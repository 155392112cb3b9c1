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
  PLUCK_ALWAYS_INLINE void skip(std::ptrdiff_t lines) {
    data += lines * line_step;
    count -= lines;
    positions += lines;
  }
};

// By the fastest way that suits the lines.
void find_extremes(const ExtremeLines& lines);

// One element at a time.
void find_extremes_scalar(const ExtremeLines& lines);

// Turns each position into its distance from the end of the line.
void mirror_positions(const ExtremeLines& lines);

}  // namespace pluck::detail
