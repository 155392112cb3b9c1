// SPDX-License-Identifier: Apache-2.0
// Whether a run of indices is in range.
#pragma once

#include <pluck/isa.h>

#include "kernels/common/element_bits.h"

namespace pluck::detail {

// Whether `count` contiguous elements are alternately at most `even` and `odd`. Unless those are
// equal, the count is even. `Lane` is an unsigned integer. Besides single indices and pairs this
// serves 64-bit indices, as words of which every other must be 0.
template <class Lane, Isa kIsa>
bool all_at_most(const Byte* first, std::ptrdiff_t count, Lane even, Lane odd);

// The choice is made here, so that a microcontroller has all arguments in registers.
template <class Lane>
PLUCK_ALWAYS_INLINE bool all_at_most(const Byte* first, std::ptrdiff_t count, Lane even, Lane odd,
                                     Isa isa) {
  if constexpr (PLUCK_HAS_AVX2_PATH) {
    if (isa == Isa::avx2) return all_at_most<Lane, Isa::avx2>(first, count, even, odd);
  }
  return all_at_most<Lane, Isa::PLUCK_BASELINE_ISA>(first, count, even, odd);
}

// `size` values from `low` on, in the wrapping arithmetic of an index's width.
struct IndexRange {
  std::ptrdiff_t low;
  std::size_t size;
};

// A quick test of `count` contiguous indices of `width` bytes. False may mean that it cannot tell.
bool contiguous_within(const Byte* indices, std::ptrdiff_t count, std::ptrdiff_t width,
                       IndexRange range, Isa isa);

// The first of the indices [begin, end), `step` bytes apart, that is outside `range`; or `end`.
PLUCK_ALWAYS_INLINE std::ptrdiff_t first_outside(const Byte* indices, std::ptrdiff_t step,
                                                 std::ptrdiff_t begin, std::ptrdiff_t end,
                                                 std::ptrdiff_t width, IndexRange range) {
  with_width<kBuiltIndices>(width, [&](auto bits) PLUCK_INLINE_LAMBDA {
    using Bits = decltype(bits);
    const auto low = static_cast<Bits>(range.low);
    while (static_cast<Bits>(load<Bits>(indices + begin * step) - low) < range.size &&
           ++begin != end) {
    }
  });
  return begin;
}

}  // namespace pluck::detail
