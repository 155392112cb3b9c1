#include "kernels/indexing/loops/index_range.h"

#include "kernels/common/element_bits.h"

#define PLUCK_ISA_SOURCE "kernels/indexing/loops/index_range.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {

bool words_below(const Byte* words, std::ptrdiff_t count, const WordBounds& bounds, Isa isa) {
  return PLUCK_FOR_ISA(isa, words_below)(words, count, bounds);
}

bool indices_within(const Byte* indices, std::ptrdiff_t step, std::ptrdiff_t count,
                    std::ptrdiff_t width, const IndexRange& range, Isa isa) {
  bool within = false;
  with_width<kBuiltIndices>(width, [&](auto bits) PLUCK_INLINE_LAMBDA {
    using Bits = decltype(bits);
    const auto extent = static_cast<Bits>(range.extent);
    within = static_cast<Bits>(~extent) == 0 ||
             PLUCK_FOR_ISA(isa, bits_within<Bits>)(indices, step, count,
                                                   static_cast<Bits>(range.low), extent);
  });
  return within;
}

}  // namespace pluck::detail
