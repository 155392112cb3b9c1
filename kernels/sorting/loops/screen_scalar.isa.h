// SPDX-License-Identifier: Apache-2.0
// Screening adjacent elements without vectors, in unrolled blocks. See key_search.isa.h.

// Moves over blocks of `kCount` values of type T, up to the first value with any `hits`, and
// returns those.
template <class T, int kCount, class Hits>
auto skip_blocks(const Byte*& at, const Byte* end, Hits hits) {
  constexpr std::ptrdiff_t kBytes = kCount * sizeof(T);
  decltype(hits(T{})) found = {};
  const auto next = [&] {
    const T value = load<T>(at);
    at += sizeof(T);
    // Otherwise each exit of the block gets an address of its own to keep up to date.
    keep_in_register(at);
    found = hits(value);
    return found != 0;
  };
  for (const Byte* const stop = at + ((end - at) & -kBytes); at != stop;) {
    if (any_of<kCount>(next)) {
      at -= sizeof(T);
      break;
    }
  }
  return found;
}

// `skip_words` takes an aligned `at`, and a screen that does not pass everything. The lowest byte
// of its result that is not zero is the first that passes.
#if defined(PLUCK_USES_DSP)
#include "kernels/sorting/loops/screen_dsp.h"
#else
inline Word skip_words(const Byte*& at, const Byte* end, const Screen<Byte>& screen) {
  const Word flip = repeat<Byte>(screen.flip);
  // Only a byte that passes can carry into the next.
  if (screen.least > 0x80) {
    const Word rest = repeat<Byte>(0x100U - screen.least);
    return skip_blocks<Word, 4>(at, end, [=](Word word) {
      return (word ^ flip) & ~((word ^ flip) + rest) & kTopBits<Byte>;
    });
  }
  const Word rest = repeat<Byte>(0x80U - screen.least);
  return skip_blocks<Word, 4>(at, end, [=](Word word) {
    return ((word ^ flip) | ((word ^ flip) + rest)) & kTopBits<Byte>;
  });
}
#endif

inline bool skip_screened(const Byte*& at, const Byte* end, const Screen<Byte>& screen) {
  if (!PLUCK_HAS_WORDS || screen.least == 0) return false;
  for (; address_of(at) % sizeof(Word) != 0; ++at) {
    if (at == end) return false;
    if (screen.passes(*at)) return true;
  }
  Word found = skip_words(at, end, screen);
  if (found == 0) return false;
  for (; found << 24 == 0; found >>= 8) ++at;
  return true;
}

template <class Bits>
bool skip_screened(const Byte*& at, const Byte* end, const Screen<Bits>& screen) {
  using Signed = std::make_signed_t<Bits>;
  // A span that ends at the greatest signed number takes one comparison, as any with an `above`
  // does.
  if (static_cast<Bits>(screen.low + screen.span) == kSignBit<Bits> - 1) {
    const std::int32_t low = static_cast<Signed>(screen.low);
    if (screen.above == kAllBits<Bits>) {
      return skip_blocks<Signed, 8>(at, end, [=](std::int32_t bits) { return bits >= low; });
    }
    const auto above = static_cast<std::uint32_t>(std::int32_t{static_cast<Signed>(screen.above)});
    return skip_blocks < Signed,
           sizeof(Bits) == 4 ? 8 : 2 > (at, end, [=](std::int32_t bits) {
                                     return bits >= low || static_cast<std::uint32_t>(bits) > above;
                                   });
  }
  // At the top of a word, the subtraction wraps without being cut to size.
  constexpr int kShift = 32 - 8 * sizeof(Bits);
  const Word minus_low = 0 - (Word{screen.low} << kShift);
  const Word span = Word{screen.span} << kShift;
  return skip_blocks<Bits, 4>(at, end,
                              [=](Word bits) { return (bits << kShift) + minus_low <= span; });
}
