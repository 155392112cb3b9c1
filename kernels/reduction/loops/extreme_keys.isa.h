// SPDX-License-Identifier: Apache-2.0
// Keys for the extreme searches, a vector at a time: the greatest signed lane wins. `peak(block)`
// gives a vector whose greatest lane is the greatest key of `kBlockVectors` vectors.

template <class ScalarKeys>
struct LaneKeys;

// For the kinds whose keys cost no more than following them.
template <class Keys, class T>
struct CheapKeys {
  using Lane = T;
  // A byte lane must count the elements of a shorter row.
  static constexpr std::ptrdiff_t kBlockVectors =
      lesser(tuning::kExtremeBlockVectors, 256 / kLanes<T>);

  Vec<T> peak(const Byte* block) const {
    const Keys& keys = static_cast<const Keys&>(*this);
    Vec<T> best = keys(vload<T>(block));
    PLUCK_UNROLL(16)
    for (int v = 1; v < kBlockVectors; ++v) {
      best = vmax(best, keys(vload<T>(block + v * kVectorBytes)));
    }
    return best;
  }
};

template <class Bits>
struct LaneKeys<IntegerKeys<Bits>>
    : CheapKeys<LaneKeys<IntegerKeys<Bits>>, std::make_signed_t<Bits>> {
  using T = std::make_signed_t<Bits>;
  Vec<T> flip;

  explicit LaneKeys(ExtremeRule rule)
      : flip(splat(
            static_cast<T>(IntegerKeys<Bits>(rule.dtype, rule.order).flip ^ kSignBit<Bits>))) {}
  Vec<T> operator()(Vec<T> bits) const { return bits ^ flip; }
};

// Such keys are their own inverse.
template <class Keys, class Bits = std::make_unsigned_t<typename Keys::Lane>>
inline constexpr bool kAreInvertible =
    std::is_same_v<Keys, LaneKeys<IntegerKeys<Bits>>> || std::is_same_v<Keys, FpuKeys>;

template <>
struct LaneKeys<BoolKeys> : CheapKeys<LaneKeys<BoolKeys>, std::int8_t> {
  Vec<Lane> flip;

  explicit LaneKeys(ExtremeRule rule)
      : flip(splat(static_cast<Lane>(BoolKeys(rule.dtype, rule.order).flip))) {}
  Vec<Lane> operator()(Vec<Lane> bits) const {
    return vcast<Lane>(vmin(vcast<std::uint8_t>(bits), splat<std::uint8_t>(1))) ^ flip;
  }
};

// The magnitude with its sign, shifted so that the losing infinity is the least key. The NaNs
// beyond it wrap around to the top, where they are cut off together with the others.
template <class Bits>
struct LaneKeys<FloatKeys<Bits>> {
  using Lane = std::make_signed_t<Bits>;
  static constexpr std::ptrdiff_t kBlockVectors = 2 * tuning::kExtremeBlockVectors;
  // 1 for the greatest, -1 for the least.
  Vec<Lane> direction;
  Vec<Lane> nan_key;
  Lane shift;

  explicit LaneKeys(ExtremeRule rule)
      : direction(splat<Lane>(rule.order == Order::greatest_first ? 1 : -1)),
        nan_key(splat(static_cast<Lane>(2 * infinity_bits<Bits>(rule.dtype) + 1 - kSignBit<Bits>))),
        shift(static_cast<Lane>(infinity_bits<Bits>(rule.dtype) - kSignBit<Bits>)) {}

  Vec<Lane> operator()(Vec<Lane> bits) const {
    return vmin(Lanes::signed_magnitude(bits, direction, shift), nan_key);
  }

  // The winner is at one of three ends of the bits, whatever the direction, so only those need
  // keys.
  Vec<Lane> peak(const Byte* block) const {
    Vec<Lane> signed_max = vload<Lane>(block);
    Vec<Bits> unsigned_max = vcast<Bits>(signed_max);
    Vec<Bits> unsigned_min = unsigned_max;
    // Unrolled fully, GCC runs the three chains one after the other, and spills the whole block.
    PLUCK_UNROLL(5)
    for (int v = 1; v < kBlockVectors; ++v) {
      const Vec<Lane> bits = vload<Lane>(block + v * kVectorBytes);
      signed_max = vmax(signed_max, bits);
      unsigned_max = vmax(unsigned_max, vcast<Bits>(bits));
      unsigned_min = vmin(unsigned_min, vcast<Bits>(bits));
    }
    const LaneKeys& keys = *this;
    return vmax(vmax(keys(signed_max), keys(vcast<Lane>(unsigned_max))),
                keys(vcast<Lane>(unsigned_min)));
  }
};
