// SPDX-License-Identifier: Apache-2.0
// A stable sort in linear time, for runs of at most 2^31 - 1 elements.
#pragma once

#include "kernels/common/tuning.h"
#include "kernels/sorting/line_task.h"
#include "runtime/scratch_layout.h"

namespace pluck::detail {

// An element's position, and the inverse of its key (or of the upper half), so that these ascend.
struct __attribute__((may_alias, aligned(8))) RadixEntry {
  std::uint32_t position;
  std::uint32_t code;
};

// The bits of a digit: a large table pays only for many elements. The public scratch formula
// depends on it, so no profile may.
constexpr int radix_bits(std::ptrdiff_t count) { return count < 4096 ? 8 : 11; }

constexpr ScratchLayout radix_scratch(std::ptrdiff_t count) {
  return ScratchLayout()
      .add(count, 2 * sizeof(RadixEntry))
      .add(std::ptrdiff_t{2} << radix_bits(count), sizeof(std::uint32_t));
}

// Two arrays of `count` entries in the scratch.
struct RadixResult {
  // Best first.
  RadixEntry* sorted;
  RadixEntry* spare;
};

// Sorts the entries, stably, by the keys that `arrays.spare` holds as words, in order of position.
// Unless they are the `upper` halves, the entries start in that order too.
void sort_by_keys(RadixResult& arrays, std::ptrdiff_t count, bool upper, Byte* tables);

// Sorts `count` > 0 elements, for which `write_keys(keys, upper)` acts as `make_keys`. `scratch` is
// aligned, and as large as `radix_scratch` says.
template <class WriteKeys>
RadixResult radix_sort(std::ptrdiff_t count, Dtype dtype, Byte* scratch, WriteKeys write_keys) {
  auto* const entries = reinterpret_cast<RadixEntry*>(scratch);
  RadixResult arrays = {entries, entries + count};
  const int halves = kHasWidth<8> && dtype_size(dtype) == 8 ? 2 : 1;
  for (int half = 0; half < halves; ++half) {
    write_keys(&arrays.spare->position, half == 1);
    sort_by_keys(arrays, count, half == 1, reinterpret_cast<Byte*>(entries + 2 * count));
  }
  return arrays;
}

// Whether `sort_by_counting` takes the line, and is then the quickest.
inline bool suits_counting(const LineTask& line) {
  return !kPreferSize && tuning::kHasCountedSort &&
         is_built_among<kIntegersOfWidth<1>>(line.run.dtype) &&
         line.k >= tuning::kShortestCountedSort && line.k <= UINT16_MAX && !line.is_in_place();
}

// The radix sort of a line of bytes. Its one pass writes to the outputs, so it needs no scratch.
void sort_by_counting(const LineTask& line);

}  // namespace pluck::detail
