#include "kernels/indexing/loops/index_range.h"

#include "kernels/common/element_bits.h"

#if PLUCK_HAS_VECTORS
#define PLUCK_ISA_SOURCE "kernels/indexing/loops/index_range.isa.h"
#include "platform/vector/each_isa.h"
#endif

namespace pluck::detail {
namespace {

// A whole number of vectors on every instruction set.
constexpr int kWordGroup = 8;

bool groups_below(const Byte* words, std::ptrdiff_t count, const WordBounds& bounds,
                  [[maybe_unused]] Isa isa) {
#if PLUCK_HAS_VECTORS
  return PLUCK_FOR_ISA(isa, groups_below)(words, count, bounds);
#else
  const WordBounds kept = bounds;
  const Byte* const end = words + 4 * count;
  do {
    PLUCK_UNROLL(4)
    for (int i = 0; i < kWordGroup; i += 2) {
      auto first = load<std::uint32_t>(words + 4 * i);
      auto second = load<std::uint32_t>(words + 4 * i + 4);
      // Loading both before either test lets one instruction do it.
      if constexpr (!PLUCK_THUMB1) __asm__("" : "+r"(first), "+r"(second));
      if (PLUCK_UNLIKELY(first >= kept.bound[i % 4] || second >= kept.bound[i % 4 + 1])) {
        return false;
      }
    }
    words += 4 * kWordGroup;
    keep_in_register(words);
  } while (words != end);
  return true;
#endif
}

template <class Bits>
bool bits_within(const Byte* indices, std::ptrdiff_t step, std::ptrdiff_t count, Bits low,
                 Bits extent, [[maybe_unused]] Isa isa) {
  constexpr std::ptrdiff_t kWidth = sizeof(Bits);
  const auto is_outside = [&](const Byte* from) {
    return static_cast<Bits>(load<Bits>(from) - low) > extent;
  };
#if PLUCK_HAS_VECTORS
  if constexpr (kWidth <= 4) {
    if (step == kWidth && count * kWidth >= PLUCK_FOR_ISA(isa, vector_bytes)()) {
      return PLUCK_FOR_ISA(isa, lanes_within<Bits>)(indices, count, low, extent);
    }
  }
#endif
  if ((!PLUCK_HAS_VECTORS || kWidth == 8) && step == kWidth) {
    for (; count >= 4; count -= 4, indices += 4 * kWidth) {
      PLUCK_UNROLL(4)
      for (int i = 0; i < 4; ++i) {
        if (PLUCK_UNLIKELY(is_outside(indices + i * kWidth))) return false;
      }
    }
  }
  PLUCK_NO_UNROLL
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    if (is_outside(indices + i * step)) return false;
  }
  return true;
}

}  // namespace

bool words_below(const Byte* words, std::ptrdiff_t count, const WordBounds& bounds, Isa isa) {
  const std::ptrdiff_t grouped = count & -kWordGroup;
  PLUCK_NO_UNROLL
  for (std::ptrdiff_t i = grouped; i < count; ++i) {
    if (load<std::uint32_t>(words + 4 * i) >= bounds.bound[i & 3]) return false;
  }
  return grouped == 0 || groups_below(words, grouped, bounds, isa);
}

bool indices_within(const Byte* indices, std::ptrdiff_t step, std::ptrdiff_t count,
                    std::ptrdiff_t width, const IndexRange& range, Isa isa) {
  PLUCK_ASSERT(count > 0);
  bool within = false;
  with_width<kBuiltIndices>(width, [&](auto bits) {
    using Bits = decltype(bits);
    const auto extent = static_cast<Bits>(range.extent);
    within = static_cast<Bits>(~extent) == 0 ||
             bits_within(indices, step, count, static_cast<Bits>(range.low), extent, isa);
  });
  return within;
}

}  // namespace pluck::detail
