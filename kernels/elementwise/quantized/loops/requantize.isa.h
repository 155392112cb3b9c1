// SPDX-License-Identifier: Apache-2.0
// The loops of `requantize`.

// For bytes that keep their meaning.
struct FlipBytes : MapOp<RequantizeParameters> {
  int8_t flip() const { return static_cast<int8_t>(given.data_flip ^ given.out_flip); }

  template <class V>
  V operator()(V x) const {
    return x ^ flip();
  }

  static constexpr bool kHasWordForm = true;
  template <class Lane>
  Word on_words(Word x) const {
    return x ^ repeat<Lane>(static_cast<uint8_t>(flip()));
  }
};

template <class To, class From>
struct Requantize : MapOp<RequantizeParameters> {
  template <class V>
  V scaled(V x) const {
    return by_halves(
        x, [&](auto half) PLUCK_INLINE_LAMBDA { return scale(widened(half, x), given.out); });
  }

  // The lanes are those of the wider type.
  template <class V>
  V operator()(V x) const {
    using Lane = typename V::Lane;
    if constexpr (sizeof(From) == 1) x = x ^ given.data_flip;
    if constexpr (sizeof(Lane) == 1) {
      x = by_halves(x, [&](auto half) PLUCK_INLINE_LAMBDA {
        return scaled(centered(half, x, given.data_zero_point));
      });
    } else {
      x = scaled(sizeof(From) == 1 ? x - static_cast<Lane>(given.data_zero_point) : x);
    }
    if constexpr (sizeof(To) < sizeof(Lane)) {
      x = vmin(vmax(x, splat_like(x, INT8_MIN)), splat_like(x, INT8_MAX));
    }
    return sizeof(To) == 1 ? x ^ given.out_flip : x;
  }
};

MapLoop requantize_loop(Dtype from, Dtype to, bool keeps_values) {
  constexpr bool kHasI16 = is_built(Dtype::i16);
  if (kHasI16 && from == Dtype::i16) {
    return to == Dtype::i16 ? map_loop<Requantize<int16_t, int16_t>, int16_t, int16_t>
                            : map_loop<Requantize<int8_t, int16_t>, int8_t, int16_t>;
  }
  if (kHasI16 && to == Dtype::i16) return map_loop<Requantize<int16_t, int8_t>, int16_t, int8_t>;
  return !kPreferSize && keeps_values ? map_loop<FlipBytes, int8_t, int8_t>
                                      : map_loop<Requantize<int8_t, int8_t>, int8_t, int8_t>;
}
