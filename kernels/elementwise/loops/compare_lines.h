// A line of comparisons, to bytes of 0 and 1.
#pragma once

#include <pluck/dtype.h>
#include <pluck/isa.h>

#include "platform/compiler.h"

namespace pluck::detail {

// What to write for each way in which `a` can stand to `b`.
struct Verdicts {
  Byte if_less;
  Byte if_equal;
  Byte if_greater;
  Byte if_nan;
};

// `count` > 0 pairs of elements of a built dtype.
struct CompareLine {
  Byte* mask;
  std::ptrdiff_t mask_step;
  const Byte* a;
  std::ptrdiff_t a_step;
  const Byte* b;
  std::ptrdiff_t b_step;
  std::ptrdiff_t count;
};

void compare_line(Isa isa, const CompareLine& line, Dtype dtype, Verdicts verdicts);

}  // namespace pluck::detail
