// Keys for the extreme searches, a vector at a time: the greatest signed lane wins. Each kind has a
// `Peak` too, which follows the greatest keys of many vectors more cheaply than by making them all.

// Whether lanes of 64 bits can be compared.
#if PLUCK_NOW_AVX2 || defined(__aarch64__)
inline constexpr bool kHasWideLanes = true;
#else
inline constexpr bool kHasWideLanes = false;
#endif

template <class T>
inline constexpr T kLeastKey = std::numeric_limits<T>::min();

// `a > b ? yes : no`. Unlike `vselect`, GCC keeps this predicate out of the general registers.
template <class T, class Choice>
PLUCK_ALWAYS_INLINE Vec<Choice> select_if_greater(Vec<T> a, Vec<T> b, Vec<Choice> yes,
                                                  Vec<Choice> no) {
  return {a.raw > b.raw ? yes.raw : no.raw};
}

// On Helium the addend takes no vector register.
template <class T>
PLUCK_ALWAYS_INLINE Vec<T> plus(Vec<T> v, T addend) {
#if defined(PLUCK_USES_HELIUM)
  return from_native<T>(vaddq(native(v), addend));
#else
  return v + splat(addend);
#endif
}

template <class T>
PLUCK_ALWAYS_INLINE T greatest_lane(Vec<T> v) {
  if constexpr (sizeof(T) == 8) {
    T best = v.raw[0];
    PLUCK_UNROLL(4)
    for (int lane = 1; lane < kLanes<T>; ++lane) best = greater<T>(best, v.raw[lane]);
    return best;
#if defined(PLUCK_USES_SSE2) && PLUCK_NOW_AVX2
  } else if constexpr (sizeof(T) <= 2) {
    // One instruction finds the least of eight unsigned 16-bit lanes.
    constexpr T kTop = std::numeric_limits<T>::max();
    const __m256i gaps = native(v ^ splat(kTop));
    const __m128i low = _mm256_castsi256_si128(gaps);
    const __m128i high = _mm256_extracti128_si256(gaps, 1);
    __m128i least = sizeof(T) == 1 ? _mm_min_epu8(low, high) : _mm_min_epu16(low, high);
    if constexpr (sizeof(T) == 1) least = _mm_min_epu8(least, _mm_srli_epi16(least, 8));
    return static_cast<T>(_mm_cvtsi128_si32(_mm_minpos_epu16(least)) ^ kTop);
#elif defined(PLUCK_USES_SSE2)
  } else if constexpr (std::is_same_v<T, std::int8_t>) {
    // SSE2 has a maximum only for unsigned bytes.
    return static_cast<T>(reduce_max(vcast<std::uint8_t>(v ^ splat(kLeastKey<T>))) ^ 0x80);
#endif
  } else {
    return reduce_max(v);
  }
}

// For integers and bools, whose keys cost no more than following them.
template <class T>
struct PeakOfKeys {
  Vec<T> best;

  template <class Keys>
  PLUCK_ALWAYS_INLINE PeakOfKeys(const Keys& keys, Vec<T> bits) : best(keys(bits)) {}
  template <class Keys>
  PLUCK_ALWAYS_INLINE void add(const Keys& keys, Vec<T> bits) {
    best = vmax(best, keys(bits));
  }
  template <class Keys>
  PLUCK_ALWAYS_INLINE Vec<T> result(const Keys& /*keys*/) const {
    return best;
  }
};

// The winner among floats is at one of three ends of their bits, whatever the direction.
template <class T>
struct PeakOfFloats {
  using Unsigned = std::make_unsigned_t<T>;
  Vec<T> signed_max;
  Vec<Unsigned> unsigned_max;
  Vec<Unsigned> unsigned_min;

  template <class Keys>
  PLUCK_ALWAYS_INLINE PeakOfFloats(const Keys& /*keys*/, Vec<T> bits)
      : signed_max(bits), unsigned_max(vcast<Unsigned>(bits)), unsigned_min(unsigned_max) {}
  template <class Keys>
  PLUCK_ALWAYS_INLINE void add(const Keys& /*keys*/, Vec<T> bits) {
    signed_max = vmax(signed_max, bits);
    unsigned_max = vmax(unsigned_max, vcast<Unsigned>(bits));
    unsigned_min = vmin(unsigned_min, vcast<Unsigned>(bits));
    // Left alone, GCC runs the three chains one after the other, and spills a whole block.
#if defined(PLUCK_USES_SSE2)
    __asm__ volatile("" : "+x"(signed_max.raw), "+x"(unsigned_max.raw), "+x"(unsigned_min.raw));
#else
    __asm__ volatile(""
                     : "+w"(signed_max.raw), "+w"(unsigned_max.raw), "+w"(unsigned_min.raw)
                     :
                     : "memory");
#endif
  }
  template <class Keys>
  PLUCK_ALWAYS_INLINE Vec<T> result(const Keys& keys) const {
    return vmax(vmax(keys(signed_max), keys(vcast<T>(unsigned_max))), keys(vcast<T>(unsigned_min)));
  }
};

template <class ScalarKeys>
struct LaneKeys;

template <class Bits>
struct LaneKeys<IntegerKeys<Bits>> {
  using Lane = std::make_signed_t<Bits>;
  using Peak = PeakOfKeys<Lane>;
  static constexpr std::ptrdiff_t kBlockVectors =
      PLUCK_MICROCONTROLLER || kLanes<Lane> > 16 ? 8 : 16;
  Vec<Lane> flip;

  PLUCK_ALWAYS_INLINE explicit LaneKeys(ExtremeRule rule)
      : flip(splat(
            static_cast<Lane>(IntegerKeys<Bits>(rule.dtype, rule.order).flip ^ kSignBit<Bits>))) {}
  PLUCK_ALWAYS_INLINE Vec<Lane> operator()(Vec<Lane> bits) const { return bits ^ flip; }
};

// The greatest signed bytes, which quantised models ask for most, are their own keys.
struct OwnKeys {
  using Lane = std::int8_t;
  using Peak = PeakOfKeys<Lane>;
  static constexpr std::ptrdiff_t kBlockVectors =
      LaneKeys<IntegerKeys<std::uint8_t>>::kBlockVectors;

  PLUCK_ALWAYS_INLINE explicit OwnKeys(ExtremeRule /*rule*/) {}
  PLUCK_ALWAYS_INLINE Vec<Lane> operator()(Vec<Lane> bits) const { return bits; }
};

template <>
struct LaneKeys<BoolKeys> {
  using Lane = std::int8_t;
  using Peak = PeakOfKeys<Lane>;
  static constexpr std::ptrdiff_t kBlockVectors = 8;
  Vec<Lane> flip;

  PLUCK_ALWAYS_INLINE explicit LaneKeys(ExtremeRule rule)
      : flip(splat(static_cast<Lane>(BoolKeys(rule.dtype, rule.order).flip))) {}
  PLUCK_ALWAYS_INLINE Vec<Lane> operator()(Vec<Lane> bits) const {
    return vcast<Lane>(vmin(vcast<std::uint8_t>(bits), splat<std::uint8_t>(1))) ^ flip;
  }
};

// The magnitude with its sign, shifted so that the losing infinity is the least key. The NaNs
// beyond it wrap around to the top, where they are cut off together with the others.
template <class Bits>
struct LaneKeys<FloatKeys<Bits>> {
  using Lane = std::make_signed_t<Bits>;
  using Peak = PeakOfFloats<Lane>;
  static constexpr std::ptrdiff_t kBlockVectors = PLUCK_MICROCONTROLLER ? 16 : 32;
  // 1 for the greatest, -1 for the least.
  Vec<Lane> direction;
  Vec<Lane> nan_key;
  Lane shift;

  PLUCK_ALWAYS_INLINE explicit LaneKeys(ExtremeRule rule)
      : direction(splat<Lane>(rule.order == Order::greatest_first ? 1 : -1)),
        nan_key(splat(static_cast<Lane>(2 * infinity_bits<Bits>(rule.dtype) + 1 - kSignBit<Bits>))),
        shift(static_cast<Lane>(infinity_bits<Bits>(rule.dtype) - kSignBit<Bits>)) {}

  PLUCK_ALWAYS_INLINE Vec<Lane> operator()(Vec<Lane> bits) const {
    const Vec<Lane> sign = splat(kLeastKey<Lane>);
#if defined(PLUCK_USES_HELIUM)
    const Vec<Lane> value = vabs(bits) ^ (bits & sign);
    return vmin(from_native<Lane>(vmlasq(native(value), native(direction), shift)), nan_key);
#else
    bits = bits ^ (direction & sign);
    if constexpr (sizeof(Lane) == 8) {
      const Vec<Lane> value = vselect(vgreater(splat<Lane>(0), bits), sign - bits, bits);
      return vmin(value + splat(shift), nan_key);
    } else {
      return vmin((vabs(bits) ^ (bits & sign)) + splat(shift), nan_key);
    }
#endif
  }
};
