// SPDX-License-Identifier: Apache-2.0
// Helium's forms of extreme_lanes.isa.h.

#if __ARM_FEATURE_MVE & 2
// Floats as they are, for `search_unless_flagged`, at a fifth of the cost of their keys.
struct FpuKeys {
  using Lane = std::int32_t;
  Vec<Lane> flip;

  explicit FpuKeys(ExtremeRule rule)
      : flip(splat(rule.order == Order::greatest_first ? 0 : kLeastKey<Lane>)) {}
  Vec<Lane> operator()(Vec<Lane> bits) const { return bits ^ flip; }
};

template <class V>
void keep_leaders(const FpuKeys& /*keys*/, V& best, V& tags, V key, V tag) {
#if defined(__clang__)
  const Mask<std::int32_t> wins{vcmpgtq_f32(native(vcast<float>(key)), native(vcast<float>(best)))};
  tags = vselect(wins, tag, tags);
  best = vselect(wins, key, best);
#else
  // GCC 12 takes the intrinsic's predicate through a general register, and miscompiles `?:`.
  mve_pred16_t wins;
  __asm__("vcmp.f32 gt, %q3, %q0\n\tvpsel %q0, %q3, %q0\n\tvpsel %q1, %q4, %q1"
          : "+&w"(best.raw), "+&w"(tags.raw), "=Up"(wins)
          : "w"(key.raw), "w"(tag.raw));
#endif
}
#endif

struct Lanes : PortableLanes {
  static constexpr bool kGathers = true;

  template <class T>
  struct GatheredLines {
    using Unsigned = std::make_unsigned_t<T>;
    // What the offsets of a gather can hold.
    static constexpr std::size_t kWidestStep =
        kAllBits<Unsigned> / (kLanes<T> - 1) / (sizeof(T) == 4 ? 2 : 1);
    Vec<Unsigned> offsets;

    explicit GatheredLines(std::ptrdiff_t line_step)
        : offsets(iota<Unsigned>() * splat(static_cast<Unsigned>(line_step))) {
      PLUCK_ASSERT(static_cast<std::size_t>(line_step) <= kWidestStep);
    }
    Vec<T> operator()(const Byte* from) const {
      return from_native<T>(gather(reinterpret_cast<const T*>(from), native(offsets)));
    }
  };

  // Rows shorter than a vector, and too few to take a lane each.
  template <class Keys, class T = typename Keys::Lane>
  static void search_masked_rows(const ExtremeLines& given) {
    ExtremeLines lines = given;
    const Keys keys(lines.rule);
    const Mask<T> in_row = first_lanes<T>(lines.length);
    do {
      const Vec<T> own = vselect(in_row, keys(vload<T>(lines.data, in_row)), splat(kLeastKey<T>));
      const MaskBits bits = mask_bits(vequal(own, splat(reduce_max(own))) & in_row);
      lines.answer<T>(lines.rule.last ? last_lane<T>(bits) : first_lane<T>(bits));
    } while (lines.count != 0);
  }

  // These two take a number from a core register, and so spare one of the eight vector registers.
  template <class T>
  static Vec<T> plus(Vec<T> v, T addend) {
    return from_native<T>(vaddq(native(v), addend));
  }
  template <class T>
  static Vec<T> signed_magnitude(Vec<T> bits, Vec<T> direction, T shift) {
    const Vec<T> value = vabs(bits) ^ (bits & splat(kLeastKey<T>));
    return from_native<T>(vmlasq(native(value), native(direction), shift));
  }

 private:
  static int8x16_t gather(const std::int8_t* base, uint8x16_t offsets) {
    return vldrbq_gather_offset_s8(base, offsets);
  }
  static int16x8_t gather(const std::int16_t* base, uint16x8_t offsets) {
    return vldrhq_gather_offset_s16(base, offsets);
  }
  static int32x4_t gather(const std::int32_t* base, uint32x4_t offsets) {
    return vldrwq_gather_offset_s32(base, offsets);
  }
};
