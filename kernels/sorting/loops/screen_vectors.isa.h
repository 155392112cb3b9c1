// SPDX-License-Identifier: Apache-2.0
// Screening adjacent elements a vector at a time. See key_search.isa.h.

// Only with `kHasAbove` does it pass the bits over `Screen::above`.
template <class Bits, bool kHasAbove>
struct VectorScreen {
  // What several vectors leave to test.
  struct Summary {
    Vec<Bits> offset;
    Vec<Bits> bits;
  };

  explicit VectorScreen(const Screen<Bits>& screen)
      : low(splat(screen.low)), span(splat(screen.span)), above(splat(screen.above)) {}

  Summary summary(Vec<Bits> bits) const { return {bits - low, bits}; }
  Summary join(const Summary& sum, Vec<Bits> bits) const {
    return {vmin(sum.offset, bits - low), vmax(sum.bits, bits)};
  }
  Mask<Bits> passes(const Summary& sum) const {
    const Mask<Bits> within = vequal(vmin(sum.offset, span), sum.offset);
    return kHasAbove ? within | vgreater(sum.bits, above) : within;
  }

  Vec<Bits> low;
  Vec<Bits> span;
  Vec<Bits> above;
};

template <>
struct VectorScreen<std::uint8_t, false> {
  using Summary = Vec<std::uint8_t>;

  explicit VectorScreen(const Screen<std::uint8_t>& screen)
      : flip(splat(screen.flip)), least(splat(screen.least)) {}

  Summary summary(Summary bits) const { return bits ^ flip; }
  Summary join(Summary sum, Summary bits) const { return vmax(sum, bits ^ flip); }
  Mask<std::uint8_t> passes(Summary sum) const { return vequal(vmax(sum, least), sum); }

  Summary flip;
  Summary least;
};

template <class Bits, bool kHasAbove>
PLUCK_ALWAYS_INLINE void skip_blocks(const Byte*& at, const Byte* end, const Screen<Bits>& screen) {
  constexpr int kBlock = 4;
  const VectorScreen<Bits, kHasAbove> test(screen);
  for (auto blocks = static_cast<std::size_t>(end - at) / (kBlock * kVectorBytes); blocks != 0;
       --blocks, keep_in_register(at += kBlock * kVectorBytes)) {
    auto sum = test.summary(vload<Bits>(at));
    PLUCK_UNROLL(4)
    for (int i = 1; i < kBlock; ++i) sum = test.join(sum, vload<Bits>(at + i * kVectorBytes));
    if (PLUCK_UNLIKELY(any(test.passes(sum)))) break;
  }
}

template <class Bits>
bool skip_screened(const Byte*& at, const Byte* end, const Screen<Bits>& screen) {
  constexpr bool kMayHaveAbove = sizeof(Bits) != 1;
  if constexpr (sizeof(Bits) == 4) {
    screen.above == kAllBits<Bits> ? skip_blocks<Bits, false>(at, end, screen)
                                   : skip_blocks<Bits, true>(at, end, screen);
  } else {
    skip_blocks<Bits, kMayHaveAbove>(at, end, screen);
  }
  const VectorScreen<Bits, kMayHaveAbove> test(screen);
  PLUCK_NO_UNROLL
  for (; end - at >= kVectorBytes; at += kVectorBytes) {
    const MaskBits hits = mask_bits(test.passes(test.summary(vload<Bits>(at))));
    if (hits != 0) {
      at += first_lane<std::uint8_t>(hits);
      return true;
    }
  }
  return false;
}
