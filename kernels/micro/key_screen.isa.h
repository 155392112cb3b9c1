// Skipping the elements that a screen rules out. Each `skip_screened` moves over adjacent elements
// from `at`, and stops no later than the first that passes, or `end`.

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
PLUCK_ALWAYS_INLINE const Byte* skip_screened(const Byte* at, const Byte* end,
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
      if (hits != 0) return at + first_lane<std::uint8_t>(hits);
    }
  }
  return at;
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

// Moves over blocks of `kCount` values of type T while none `hits`, up to the first that does.
template <class T, int kCount, class Hits>
PLUCK_ALWAYS_INLINE const Byte* skip_blocks(const Byte* at, const Byte* end, Hits hits) {
  constexpr std::ptrdiff_t kBytes = kCount * sizeof(T);
  for (const Byte* const stop = at + ((end - at) & -kBytes); at != stop; at += kBytes) {
    keep_in_register(at);
    PLUCK_UNROLL(8)
    for (std::size_t i = 0; i < kCount; ++i) {
      if (PLUCK_UNLIKELY(hits(load<T>(at + i * sizeof(T))))) return at + i * sizeof(T);
    }
  }
  return at;
}

template <class Bits>
PLUCK_ALWAYS_INLINE const Byte* skip_screened(const Byte* at, const Byte* end,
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
    // In the upper half of a word, the subtraction wraps without being cut to size.
    const Word low = Word{screen.low} << 16;
    const Word span = Word{screen.span} << 16;
    return skip_blocks<Bits, 4>(at, end, [=](Word bits) PLUCK_INLINE_LAMBDA {
      return (bits << 16) - low <= span || bits > screen.above;
    });
  } else if constexpr (sizeof(Bits) == 1 && PLUCK_HAS_WORDS) {
    if (screen.least == 0) return at;
    for (; bytes_to_word(at) != 0; ++at) {
      if (at == end || screen.passes(*at)) return at;
    }
    const Word flip = repeat<Bits>(screen.flip);
#if defined(PLUCK_ISA_DSP)
    const Word limit = repeat<Bits>(screen.least - 1U);
    return skip_blocks<Word, 8>(at, end, [=](Word word) PLUCK_INLINE_LAMBDA {
      return word_excess<Bits>(word ^ flip, limit) != 0;
    });
#else
    // Only a byte that passes can carry into the next, so the word's answer is exact.
    if (screen.least > 0x80) {
      const Word rest = repeat<Bits>(0x100U - screen.least);
      return skip_blocks<Word, 4>(at, end, [=](Word word) PLUCK_INLINE_LAMBDA {
        return ((word ^ flip) & ~((word ^ flip) + rest) & kTopBits<Bits>) != 0;
      });
    }
    const Word rest = repeat<Bits>(0x80U - screen.least);
    return skip_blocks<Word, 4>(at, end, [=](Word word) PLUCK_INLINE_LAMBDA {
      return (((word ^ flip) | ((word ^ flip) + rest)) & kTopBits<Bits>) != 0;
    });
#endif
  }
  return at;
}

#endif
