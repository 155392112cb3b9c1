// A stable sort in linear time, for runs of at most 2^31 - 1 elements.
#pragma once

#include "kernels/micro/key_run.h"
#include "runtime/scratch_layout.h"

namespace pluck::detail {

// An element's position, and the inverse of its key (or of the upper half), so that these ascend.
struct __attribute__((may_alias, aligned(8))) RadixEntry {
  std::uint32_t position;
  std::uint32_t code;
};

// The bits of a digit: a large table pays only for many elements.
constexpr int radix_bits(std::ptrdiff_t count) { return count < 4096 ? 8 : 11; }

constexpr ScratchLayout radix_scratch(std::ptrdiff_t count) {
  return ScratchLayout()
      .add(count, 2 * sizeof(RadixEntry))
      .add(std::ptrdiff_t{2} << radix_bits(count), sizeof(std::uint32_t));
}

// Whether it beats a heap, given the cost of its tables.
PLUCK_ALWAYS_INLINE bool radix_pays(const KeyRun& run) {
  const auto width = static_cast<std::ptrdiff_t>(dtype_size(run.dtype));
  // The heap for 64-bit keys is the slow one.
  return !kPreferSize && run.count >= (width == 8 ? 32 : 20 * width);
}

// Two arrays of `run.count` entries in the scratch.
struct RadixResult {
  // Best first.
  RadixEntry* sorted;
  RadixEntry* spare;
};

// `scratch` is aligned, and as large as `radix_scratch` says. The run is not empty.
RadixResult radix_sort(Isa isa, const KeyRun& run, Byte* scratch);

}  // namespace pluck::detail
