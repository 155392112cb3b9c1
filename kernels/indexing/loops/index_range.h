// Whether all of a run of indices are in range: the quick answer that lets most checks end early.
#pragma once

#include <pluck/isa.h>

#include "platform/compiler.h"

namespace pluck::detail {

// Bounds for 32-bit words, which repeat every four. Besides plain indices they describe pairs, and
// 64-bit indices, whose upper word must be below 1.
struct WordBounds {
  std::uint32_t bound[4];
};

// Whether each of `count` words, taken as unsigned, is below its bound.
bool words_below(const Byte* words, std::ptrdiff_t count, const WordBounds& bounds, Isa isa);

// The values from `low` to `low + extent`, in the wrapping arithmetic of an index's width.
struct IndexRange {
  std::uint64_t low;
  std::uint64_t extent;
};

// Whether `count` > 0 indices of `width` bytes, `step` bytes apart, all lie in `range`.
bool indices_within(const Byte* indices, std::ptrdiff_t step, std::ptrdiff_t count,
                    std::ptrdiff_t width, const IndexRange& range, Isa isa);

}  // namespace pluck::detail
