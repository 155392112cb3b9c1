// Running sums along a set of evenly spaced lines.
#pragma once

#include <pluck/dtype.h>
#include <pluck/isa.h>

#include "platform/compiler.h"
#include "runtime/dtype_sets.h"

namespace pluck::detail {

// The built dtypes that a sum of integers or bools may have.
inline constexpr DtypeSet kBuiltSums = (kBuiltData | kBuiltIndices) & kIntegerDtypes;

// `count` lines of `length` elements each, neither of them 0. Steps are in bytes. `out` may be
// exactly `data`.
struct SumLines {
  const Byte* data;
  Byte* out;
  std::ptrdiff_t count;
  std::ptrdiff_t data_line_step;
  std::ptrdiff_t out_line_step;
  std::ptrdiff_t length;
  std::ptrdiff_t data_step;
  std::ptrdiff_t out_step;
  std::ptrdiff_t out_width;
  Dtype dtype;
  bool exclusive;
  Isa isa;
};

// Uses up `lines`.
void sum_lines(SumLines& lines);

}  // namespace pluck::detail
