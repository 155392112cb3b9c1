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

template <class T>
PLUCK_ALWAYS_INLINE T greatest_lane(Vec<T> v) {
  if constexpr (sizeof(T) == 8) {
    T best = v.raw[0];
    PLUCK_UNROLL(4)
    for (int lane = 1; lane < kLanes<T>; ++lane) best = greater<T>(best, v.raw[lane]);
    return best;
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
  static constexpr std::ptrdiff_t kBlockVectors = PLUCK_MICROCONTROLLER ? 8 : 16;
  Vec<Lane> flip;

  PLUCK_ALWAYS_INLINE explicit LaneKeys(ExtremeRule rule)
      : flip(splat(
            static_cast<Lane>(IntegerKeys<Bits>(rule.dtype, rule.order).flip ^ kSignBit<Bits>))) {}
  PLUCK_ALWAYS_INLINE Vec<Lane> operator()(Vec<Lane> bits) const { return bits ^ flip; }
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
#if defined(PLUCK_ISA_HELIUM)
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
