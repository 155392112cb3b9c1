// Transposes in registers: by shuffles where there are some, and in words on Cortex-M0 and M4.
// Helium has no shuffles, and leaves transposes to the gathers and scatters of `copy_lines`.
#include "kernels/layout/loops/copy_block.h"

#if defined(PLUCK_USES_NEON) || defined(PLUCK_USES_SSE2)

#define PLUCK_ISA_SOURCE "kernels/layout/loops/transpose_block.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {

bool transpose_block(Isa isa, Byte* to, const Byte* from, const CopyBlock& block) {
  bool done = false;
  with_width<kCopiedDtypes>(block.width, [&](auto bits) PLUCK_INLINE_LAMBDA {
    using T = decltype(bits);
    // A block too small for AVX2 may still suit SSE2.
    done = PLUCK_FOR_ISA(isa, transpose<T>)(to, from, block) ||
           (isa == Isa::avx2 && baseline::transpose<T>(to, from, block));
  });
  return done;
}

}  // namespace pluck::detail

#else

namespace pluck::detail {
namespace {

// Swaps the odd bytes of `a` with the even bytes of `b`.
PLUCK_ALWAYS_INLINE void swap_bytes(std::uint32_t& a, std::uint32_t& b) {
  const std::uint32_t change = (a >> 8 ^ b) & 0x00FF00FFU;
  b ^= change;
  a ^= change << 8;
}

// Swaps the high half of `a` with the low half of `b`.
PLUCK_ALWAYS_INLINE void swap_halves(std::uint32_t& a, std::uint32_t& b) {
#if defined(PLUCK_USES_DSP)
  std::uint32_t low = 0;
  __asm__("pkhbt %0, %1, %2, lsl #16" : "=r"(low) : "r"(a), "r"(b));
  __asm__("pkhtb %0, %1, %2, asr #16" : "=r"(b) : "r"(b), "r"(a));
  a = low;
#else
  const std::uint32_t change = (a >> 16 ^ b) & 0xFFFFU;
  b ^= change;
  a ^= change << 16;
#endif
}

// Writes `words` words to each of four lines, from a word of each of four times as many.
PLUCK_NOINLINE void transpose_four_lines(Byte* to, const Byte* from, std::ptrdiff_t words,
                                         std::ptrdiff_t to_step, std::ptrdiff_t from_step) {
  const Byte* const end = to + 4 * words;
  for (;;) {
    auto a = load<std::uint32_t>(from);
    auto b = load<std::uint32_t>(from + from_step);
    swap_bytes(a, b);
    from += 2 * from_step;
    keep_in_register(from);
    auto c = load<std::uint32_t>(from);
    auto d = load<std::uint32_t>(from + from_step);
    swap_bytes(c, d);
    swap_halves(a, c);
    swap_halves(b, d);
    store(to + to_step, b);
    store(to + 2 * to_step, c);
    store(to + 3 * to_step, d);
    store(to, a);
    to += 4;
    keep_in_register(to);
    if (to == end) return;
    from += 2 * from_step;
  }
}

}  // namespace

bool transpose_block(Isa /*isa*/, Byte* to, const Byte* from, const CopyBlock& block) {
  if constexpr (PLUCK_HAS_VECTORS || PLUCK_FORCE_SCALAR || !copies_width(1)) return false;
  const CopyAxis& inner = block.inner;
  const CopyAxis& outer = block.outer;
  const auto steps = static_cast<std::uintptr_t>(inner.from_step | outer.to_step);
  if (block.width != 1 || (address_of(to) | address_of(from) | steps) % 4 != 0 || inner.size < 8 ||
      outer.size < 4) {
    return false;
  }
  const std::ptrdiff_t columns = inner.size & -4;
  const std::ptrdiff_t lines = outer.size & -4;
  for (std::ptrdiff_t line = 0; line < lines; line += 4) {
    transpose_four_lines(to + line * outer.to_step, from + line, columns / 4, outer.to_step,
                         inner.from_step);
  }
  if (lines != outer.size) {
    copy_lines(to + lines * outer.to_step, from + lines,
               {{columns, 1, inner.from_step}, {outer.size - lines, outer.to_step, 1}, 1});
  }
  if (columns != inner.size) {
    copy_lines(to + columns, from + columns * inner.from_step,
               {outer, {inner.size - columns, 1, inner.from_step}, 1});
  }
  return true;
}

}  // namespace pluck::detail

#endif
