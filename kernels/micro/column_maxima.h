// The greatest byte in each column of a table: an argmax without the positions, at half its cost.
#pragma once

#include <pluck/isa.h>

#include "platform/compiler.h"

namespace pluck::detail {

// `rows` > 0 rows of `columns` adjacent i8 or u8 elements.
struct ByteTable {
  const Byte* first;
  std::ptrdiff_t rows;
  std::ptrdiff_t row_step;
  std::ptrdiff_t columns;
  bool is_signed;
};

// Does as many leading columns as this target has a fast way for, and returns their number, which
// may be 0. `maxima` is aligned for a word.
std::ptrdiff_t column_maxima(Isa isa, const ByteTable& table, Byte* maxima);

}  // namespace pluck::detail
