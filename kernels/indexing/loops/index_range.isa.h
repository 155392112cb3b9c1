// See index_range.h.

#if PLUCK_HAS_VECTORS
// The greatest, lane by lane, of `vectors` > 0 vectors after `adjust`.
template <class T, class Adjust>
PLUCK_ALWAYS_INLINE Vec<T> lane_maxima(const Byte*& from, std::size_t vectors, Adjust adjust) {
  Vec<T> most = splat<T>(0);
  for (std::size_t turns = vectors / 4; turns != 0; --turns, from += 4 * kVectorBytes) {
    const auto at = [&](int i)
                        PLUCK_INLINE_LAMBDA { return adjust(vload<T>(from + i * kVectorBytes)); };
    most = vmax(most, vmax(vmax(at(0), at(1)), vmax(at(2), at(3))));
  }
  PLUCK_NO_UNROLL
  for (const Byte* end = from + vectors % 4 * kVectorBytes; from != end; from += kVectorBytes) {
    most = vmax(most, adjust(vload<T>(from)));
  }
  return most;
}
#endif

inline bool words_below(const Byte* words, std::ptrdiff_t count, const WordBounds& bounds) {
  using Word = std::uint32_t;
  const Byte* const end = words + count * 4;
#if PLUCK_HAS_VECTORS
  if (count >= kLanes<Word>) {
    const Vec<Word> most = lane_maxima<Word>(words, static_cast<std::size_t>(count) / kLanes<Word>,
                                             [](Vec<Word> v) PLUCK_INLINE_LAMBDA { return v; });
#if PLUCK_NOW_AVX2
    const auto bound = from_native<Word>(
        _mm256_broadcastsi128_si256(baseline::native(baseline::vload<Word>(&bounds))));
#else
    const auto bound = vload<Word>(&bounds);
#endif
    if (any(vequal(vmax(most, bound), most))) return false;
  }
#else
  if (count >= 8) {
    const Word bound[4] = {bounds.bound[0], bounds.bound[1], bounds.bound[2], bounds.bound[3]};
    const Byte* const stop = words + (count & ~std::ptrdiff_t{7}) * 4;
    do {
      PLUCK_UNROLL(4)
      for (int i = 0; i < 8; i += 2) {
        Word first = load<Word>(words + 4 * i);
        Word second = load<Word>(words + 4 * i + 4);
        // Loading both before either test lets one instruction do it.
        if constexpr (!PLUCK_THUMB1) __asm__("" : "+r"(first), "+r"(second));
        if (PLUCK_UNLIKELY(first >= bound[i % 4] || second >= bound[i % 4 + 1])) return false;
      }
      words += 32;
      keep_in_register(words);
    } while (words != stop);
  }
#endif
  PLUCK_NO_UNROLL
  for (unsigned i = 0; words != end; words += 4, ++i) {
    if (load<Word>(words) >= bounds.bound[i % 4]) return false;
  }
  return true;
}

template <class Bits>
bool bits_within(const Byte* indices, std::ptrdiff_t step, std::ptrdiff_t count, Bits low,
                 Bits extent) {
  const auto outside = [&](const Byte* from) PLUCK_INLINE_LAMBDA {
    return static_cast<Bits>(load<Bits>(from) - low) > extent;
  };
  constexpr std::ptrdiff_t kWidth = sizeof(Bits);
#if PLUCK_HAS_VECTORS
  if constexpr (kWidth <= 4) {
    if (step == kWidth && count >= kLanes<Bits>) {
      const Vec<Bits> lows = splat(low);
      const Vec<Bits> last = vload<Bits>(indices + count * kWidth - kVectorBytes) - lows;
      const Vec<Bits> most =
          lane_maxima<Bits>(indices, static_cast<std::size_t>(count) / kLanes<Bits>,
                            [&](Vec<Bits> v) PLUCK_INLINE_LAMBDA { return v - lows; });
      return !any(vgreater(vmax(most, last), splat(extent)));
    }
  }
#endif
  if ((!PLUCK_HAS_VECTORS || kWidth == 8) && step == kWidth) {
    for (; count >= 4; count -= 4, indices += 4 * kWidth) {
      PLUCK_UNROLL(4)
      for (int i = 0; i < 4; ++i) {
        if (PLUCK_UNLIKELY(outside(indices + i * kWidth))) return false;
      }
    }
  }
  PLUCK_NO_UNROLL
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    if (outside(indices + i * step)) return false;
  }
  return true;
}
