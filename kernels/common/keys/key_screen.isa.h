// Skipping the elements that a screen rules out. `skip_screened` moves `at` over adjacent elements,
// and says whether it stopped at one that passes. If not, a few remain before `end`.

// Calls `test` up to `kCount` times, until it says yes. Compilers do not unroll such a loop.
template <int kCount, class Test>
PLUCK_ALWAYS_INLINE bool any_of(const Test& test) {
  if constexpr (kCount > 1) {
    if (any_of<kCount - 1>(test)) return true;
  }
  return PLUCK_UNLIKELY(test());
}

#if PLUCK_HAS_VECTORS

template <class Bits>
struct VectorScreen {
  // What several vectors leave to test.
  struct Summary {
    Vec<Bits> offset;
    Vec<Bits> bits;
  };

  PLUCK_ALWAYS_INLINE explicit VectorScreen(const Screen<Bits>& screen)
      : low(splat(screen.low)), span(splat(screen.span)), above(splat(screen.above)) {}

  PLUCK_ALWAYS_INLINE Summary summary(Vec<Bits> bits) const { return {bits - low, bits}; }
  PLUCK_ALWAYS_INLINE Summary join(const Summary& sum, Vec<Bits> bits) const {
    return {vmin(sum.offset, bits - low), vmax(sum.bits, bits)};
  }
  PLUCK_ALWAYS_INLINE Mask<Bits> passes(const Summary& sum) const {
    return vequal(vmin(sum.offset, span), sum.offset) | vgreater(sum.bits, above);
  }

  Vec<Bits> low;
  Vec<Bits> span;
  Vec<Bits> above;
};

template <>
struct VectorScreen<std::uint8_t> {
  using Summary = Vec<std::uint8_t>;

  PLUCK_ALWAYS_INLINE explicit VectorScreen(const Screen<std::uint8_t>& screen)
      : flip(splat(screen.flip)), least(splat(screen.least)) {}

  PLUCK_ALWAYS_INLINE Summary summary(Summary bits) const { return bits ^ flip; }
  PLUCK_ALWAYS_INLINE Summary join(Summary sum, Summary bits) const {
    return vmax(sum, bits ^ flip);
  }
  PLUCK_ALWAYS_INLINE Mask<std::uint8_t> passes(Summary sum) const {
    return vequal(vmax(sum, least), sum);
  }

  Summary flip;
  Summary least;
};

template <class Bits>
PLUCK_ALWAYS_INLINE bool skip_screened(const Byte*& at, const Byte* end,
                                       const Screen<Bits>& screen) {
  if constexpr (sizeof(Bits) <= 4) {
    constexpr int kBlock = 4;
    const VectorScreen<Bits> test(screen);
    for (; end - at >= kBlock * kVectorBytes; at += kBlock * kVectorBytes) {
      auto sum = test.summary(vload<Bits>(at));
      PLUCK_UNROLL(4)
      for (int i = 1; i < kBlock; ++i) sum = test.join(sum, vload<Bits>(at + i * kVectorBytes));
      if (PLUCK_UNLIKELY(any(test.passes(sum)))) break;
    }
    PLUCK_NO_UNROLL
    for (; end - at >= kVectorBytes; at += kVectorBytes) {
      const MaskBits hits = mask_bits(test.passes(test.summary(vload<Bits>(at))));
      if (hits != 0) {
        at += first_lane<std::uint8_t>(hits);
        return true;
      }
    }
  }
  return false;
}

// A key that at least `k` of the bytes reach, or 0: the k-th best of the lanes' best.
PLUCK_ALWAYS_INLINE std::uint8_t bound_from_lanes(const Byte* at, const Byte* end,
                                                  std::uint8_t flip, std::ptrdiff_t k) {
  using Bits = std::uint8_t;
  const Vec<Bits> flips = splat(flip);
  Vec<Bits> best = splat<Bits>(0);
  for (; end - at >= 2 * kVectorBytes; at += 2 * kVectorBytes) {
    best = vmax(best, vmax(vload<Bits>(at) ^ flips, vload<Bits>(at + kVectorBytes) ^ flips));
  }
  Bits bound = 0;
  do {
    bound = reduce_max(best);
    const Mask<Bits> reached = vequal(best, splat(bound));
    best = vselect(reached, splat<Bits>(0), best);
    for (MaskBits lanes = mask_bits(reached); lanes != 0; --k) {
      for (unsigned bit = 0; bit < kMaskBitsPerByte; ++bit) lanes &= lanes - 1;
    }
  } while (k > 0);
  return bound;
}

#else

// Moves over blocks of `kCount` values of type T, up to the first value with any `hits`, and
// returns those.
template <class T, int kCount, class Hits>
PLUCK_ALWAYS_INLINE auto skip_blocks(const Byte*& at, const Byte* end, Hits hits) {
  constexpr std::ptrdiff_t kBytes = kCount * sizeof(T);
  decltype(hits(T{})) found = {};
  const auto next = [&]() PLUCK_INLINE_LAMBDA {
    const T value = load<T>(at);
    at += sizeof(T);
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

#if PLUCK_HAS_WORDS
// For `at` aligned. The lowest byte of the result that is not zero is the first that passes.
PLUCK_ALWAYS_INLINE Word skip_words(const Byte*& at, const Byte* end, const Screen<Byte>& screen) {
  const Word flip = repeat<Byte>(screen.flip);
#if defined(PLUCK_USES_DSP)
  const Word limit = repeat<Byte>(screen.least - 1U);
  return skip_blocks<Word, 8>(at, end, [=](Word word) PLUCK_INLINE_LAMBDA {
    return word_excess<Byte>(word ^ flip, limit);
  });
#else
  // Only a byte that passes can carry into the next.
  if (screen.least > 0x80) {
    const Word rest = repeat<Byte>(0x100U - screen.least);
    return skip_blocks<Word, 4>(at, end, [=](Word word) PLUCK_INLINE_LAMBDA {
      return (word ^ flip) & ~((word ^ flip) + rest) & kTopBits<Byte>;
    });
  }
  const Word rest = repeat<Byte>(0x80U - screen.least);
  return skip_blocks<Word, 4>(at, end, [=](Word word) PLUCK_INLINE_LAMBDA {
    return ((word ^ flip) | ((word ^ flip) + rest)) & kTopBits<Byte>;
  });
#endif
}
#endif

template <class Bits>
PLUCK_ALWAYS_INLINE bool skip_screened(const Byte*& at, const Byte* end,
                                       const Screen<Bits>& screen) {
  if constexpr (sizeof(Bits) == 4) {
    if (screen.above != kAllBits<Bits>) {
      // The span then ends at the greatest signed number.
      return skip_blocks<Bits, 8>(at, end, [screen](Bits bits) PLUCK_INLINE_LAMBDA {
        return static_cast<std::int32_t>(bits) >= static_cast<std::int32_t>(screen.low) ||
               bits > screen.above;
      });
    }
    return skip_blocks<Bits, 4>(at, end, [screen](Bits bits) PLUCK_INLINE_LAMBDA {
      return bits - screen.low <= screen.span;
    });
  } else if constexpr (sizeof(Bits) == 2) {
    if (screen.above != kAllBits<Bits>) {
      const std::int32_t low = screen.low;
      const std::uint32_t above = screen.above | 0xFFFF0000U;
      return skip_blocks<std::int16_t, 8>(at, end, [=](std::int32_t bits) PLUCK_INLINE_LAMBDA {
        return bits >= low || static_cast<std::uint32_t>(bits) > above;
      });
    }
    // In the upper half of a word, the subtraction wraps without being cut to size.
    const Word minus_low = 0 - (Word{screen.low} << 16);
    const Word span = Word{screen.span} << 16;
    return skip_blocks<Bits, 8>(
        at, end, [=](Word bits) PLUCK_INLINE_LAMBDA { return (bits << 16) + minus_low <= span; });
  }
#if PLUCK_HAS_WORDS
  if constexpr (sizeof(Bits) == 1) {
    if (screen.least == 0) return false;
    for (; address_of(at) % sizeof(Word) != 0; ++at) {
      if (at == end) return false;
      if (screen.passes(*at)) return true;
    }
    Word found = skip_words(at, end, screen);
    if (found == 0) return false;
    if constexpr (PLUCK_THUMB1) {
      for (; found << 24 == 0; found >>= 8) ++at;
    } else {
      at += static_cast<unsigned>(__builtin_ctz(found)) / 8;
    }
    return true;
  }
#endif
  return false;
}

#endif
