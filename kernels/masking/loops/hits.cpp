#include "kernels/masking/loops/hits.h"

#include "kernels/common/element_bits.h"
#include "kernels/masking/loops/hit_predicates.h"
#include "kernels/masking/masking_tuning.h"
#include "platform/vector/word.h"

namespace pluck::detail {
namespace {

// For each byte, where its set bits are and how many. Only NEON and x86 use it.
struct SetBits {
  alignas(16) Hit positions[256][8] = {};
  std::uint8_t counts[256] = {};

  constexpr SetBits() {
    for (unsigned byte = 0; byte < 256; ++byte) {
      for (Hit bit = 0; bit < 8; ++bit) {
        if ((byte >> bit & 1U) != 0) positions[byte][counts[byte]++] = bit;
      }
    }
  }
};
[[maybe_unused]] constexpr SetBits kSetBits;

}  // namespace
}  // namespace pluck::detail

#define PLUCK_ISA_SOURCE "kernels/masking/loops/hits.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {
namespace {

template <class Test>
HitTest loops_of(Isa isa) {
  return {PLUCK_FOR_ISA(isa, find_hits<Test>), PLUCK_FOR_ISA(isa, count_hits<Test>)};
}

}  // namespace

HitTest nonzero_test(Isa isa, Dtype dtype) {
  HitTest test{};
  with_width(static_cast<std::ptrdiff_t>(dtype_size(dtype)),
             [&](auto bits) { test = loops_of<IsNonzero<decltype(bits)>>(isa); });
  return test;
}

HitTest mask_test(Isa isa) { return loops_of<IsNonzero<std::uint8_t>>(isa); }

HitTest change_test(Isa isa, Dtype dtype) {
  HitTest test{};
  with_keys(dtype, Order::greatest_first,
            [&](auto keys) { test = loops_of<IsChange<decltype(keys)>>(isa); });
  return test;
}

}  // namespace pluck::detail
