// SPDX-License-Identifier: Apache-2.0
#include "kernels/indexing/loops/index_range.h"

#include <utility>

#if PLUCK_HAS_VECTORS
#define PLUCK_ISA_SOURCE "kernels/indexing/loops/index_range.isa.h"
#include "platform/vector/each_isa.h"
#elif defined(PLUCK_USES_DSP)
#include "kernels/indexing/loops/index_range_dsp.h"
#endif
#if defined(PLUCK_USES_HELIUM)
#include "kernels/indexing/loops/index_range_helium.h"
#endif

namespace pluck::detail {
namespace {

// Tests a positive number of groups of eight lanes.
template <class Lane>
PLUCK_ALWAYS_INLINE bool groups_at_most(const Byte* from, const Byte* end, Lane even, Lane odd) {
#if defined(PLUCK_USES_DSP) && defined(__OPTIMIZE__)  // -O0 leaves its assembly too few registers.
  if constexpr (sizeof(Lane) <= 4) return words_at_most<Lane>(from, end, even, odd);
#endif
  do {
    PLUCK_UNROLL(8)
    for (std::size_t i = 0; i < 8; ++i) {
      if (PLUCK_UNLIKELY(load<Lane>(from + i * sizeof(Lane)) > (i % 2 == 0 ? even : odd)))
        return false;
    }
    from += 8 * sizeof(Lane);
    keep_in_register(from);
  } while (from != end);
  return true;
}

}  // namespace

template <class Lane, Isa kIsa>
bool all_at_most(const Byte* first, std::ptrdiff_t count, Lane even, Lane odd) {
  constexpr std::ptrdiff_t kWidth = sizeof(Lane);
  const Byte* const end = first + count * kWidth;
#if defined(PLUCK_USES_HELIUM)
  if constexpr (kWidth <= 4) return vectors_at_most(first, count, even, odd);
#elif PLUCK_HAS_VECTORS
  if constexpr (kWidth <= 4) {
    if (count * kWidth >= PLUCK_FOR_ISA(kIsa, vector_bytes)()) {
      return PLUCK_FOR_ISA(kIsa, lanes_at_most<Lane>)(first, count, even, odd);
    }
  }
#endif
  // Groups start at a word, so enough must be left after the lanes before it.
  constexpr bool kTakesGroups = kWidth == 8 ? kWideRegisters : !PLUCK_HAS_VECTORS;
  if (kTakesGroups && count >= (kWidth < 4 ? 12 : 8)) {
    for (; kWidth < 4 && address_of(first) % 4 != 0; first += kWidth, std::swap(even, odd)) {
      if (load<Lane>(first) > even) return false;
    }
    const Byte* const stop = first + ((end - first) & -(8 * kWidth));
    if (!groups_at_most(first, stop, even, odd)) return false;
    first = stop;
  }
  for (const Byte* stop = first + ((end - first) & -(2 * kWidth)); first != stop;) {
    if (load<Lane>(first) > even || load<Lane>(first + kWidth) > odd) return false;
    keep_in_register(first += 2 * kWidth);
  }
  return first == end || load<Lane>(first) <= even;
}

#define PLUCK_INSTANTIATE(isa)                                                                    \
  template bool all_at_most<uint8_t, Isa::isa>(const Byte*, std::ptrdiff_t, uint8_t, uint8_t);    \
  template bool all_at_most<uint16_t, Isa::isa>(const Byte*, std::ptrdiff_t, uint16_t, uint16_t); \
  template bool all_at_most<uint32_t, Isa::isa>(const Byte*, std::ptrdiff_t, uint32_t, uint32_t); \
  template bool all_at_most<uint64_t, Isa::isa>(const Byte*, std::ptrdiff_t, uint64_t, uint64_t)
PLUCK_INSTANTIATE(PLUCK_BASELINE_ISA);
#if PLUCK_HAS_AVX2_PATH
PLUCK_INSTANTIATE(avx2);
#endif
#undef PLUCK_INSTANTIATE

bool contiguous_within(const Byte* indices, std::ptrdiff_t count, std::ptrdiff_t width,
                       IndexRange range, Isa isa) {
  bool all = false;
  if (range.size == 0) return false;
  with_width<kBuiltIndices>(width, [&](auto bits) PLUCK_INLINE_LAMBDA {
    using Bits = decltype(bits);
    const auto extent = static_cast<Bits>(range.size - 1);
    if (range.low == 0) all = all_at_most(indices, count, extent, extent, isa);
#if PLUCK_HAS_VECTORS
    if constexpr (sizeof bits <= 4) {
      if (range.low != 0 && count * width >= PLUCK_FOR_ISA(isa, vector_bytes)()) {
        all = PLUCK_FOR_ISA(isa, lanes_within<Bits>)(indices, count, static_cast<Bits>(range.low),
                                                     extent);
      }
    }
#endif
  });
  return all;
}

}  // namespace pluck::detail
