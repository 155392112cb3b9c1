// SPDX-License-Identifier: Apache-2.0
// See list_scan.h. Lanes of 32 bits hold floats, and narrower ones integers.

// The elements that may have the code that a list needs: those whose bits, once flipped, reach a
// limit as signed numbers, and the negative NaNs, which that would miss.
template <class Bits>
struct CodeScreen {
  using Lane = std::make_signed_t<Bits>;
  static constexpr bool kIsFloat = sizeof(Bits) == 4;

  template <class List>
  PLUCK_ALWAYS_INLINE void follow(const List& list) {
    std::uint32_t flipped = list.coding().flip ^ kSignBit<Bits>;
    std::uint32_t least = list.needed() ^ kSignBit<Bits>;
    if constexpr (kIsFloat) {
      flipped = list.coding().flip;
      least = list.needed() - list.coding().zero;
      // Negative floats ascend once their magnitudes are inverted.
      if (static_cast<Lane>(least) <= 0) {
        flipped ^= INT32_MAX;
        least = list.needed() == 0 ? kSignBit<Bits> : least - 1;
      }
    }
    flip = splat(static_cast<Bits>(flipped));
    limit = splat(static_cast<Lane>(least));
  }

  // A bit for each lane in which any of `kVectors` vectors has such an element.
  template <int kVectors>
  PLUCK_ALWAYS_INLINE MaskBits lanes(const Byte* at) const {
    constexpr MaskBits kAll =
        ~MaskBits{0} >> (8 * sizeof(MaskBits) - kVectorBytes * kMaskBitsPerByte);
    constexpr MaskBits kFirstBits = kAll / ((MaskBits{1} << sizeof(Bits) * kMaskBitsPerByte) - 1);
    Vec<Bits> raw = vload<Bits>(at);
    Vec<Lane> best = vcast<Lane>(raw ^ flip);
    PLUCK_UNROLL(8)
    for (int i = 1; i < kVectors; ++i) {
      const Vec<Bits> bits = vload<Bits>(at + i * kVectorBytes);
      raw = vmax(raw, bits);
      best = vmax(best, vcast<Lane>(bits ^ flip));
    }
    MaskBits failing = mask_bits(vgreater(limit, best));
    if constexpr (kIsFloat) failing &= ~mask_bits(vgreater(raw, splat<Bits>(0xFF800000)));
    return kFirstBits & ~failing;
  }

  Vec<Bits> flip;
  Vec<Lane> limit;
};

// Returns -1, and writes nothing, once more than `most_hits` elements have got in.
template <class Bits>
PLUCK_NOINLINE std::ptrdiff_t scan_line(const LineTask& line, const KeyRange& range,
                                        std::ptrdiff_t most_hits) {
  constexpr std::ptrdiff_t kWidth = sizeof(Bits);
  constexpr int kBlock = 4;
  static_assert(tuning::kShortestScanned >= kLanes<Bits>);
  using List = OrderedList<kScanned & dtypes_of_width(kWidth), kWidth>;
  typename List::Entry room[1 + longest_scanned_list(kWidth)];
  List list(line, range, room);
  CodeScreen<Bits> screen;
  screen.follow(list);
  const Byte* at = line.run.first;
  const Byte* const end = at + line.run.count * kWidth;
  while (at != end) {
    for (auto blocks = static_cast<std::size_t>(end - at) / (kBlock * kVectorBytes);
         blocks != 0 && PLUCK_LIKELY(screen.template lanes<kBlock>(at) == 0); --blocks) {
      keep_in_register(at += kBlock * kVectorBytes);
    }
    for (const Byte* const stop = at + lesser(end - at, kBlock * kVectorBytes); at != stop;) {
      const Byte* const first = at;
      MaskBits hits = 0;
      if (PLUCK_LIKELY(stop - at >= kVectorBytes)) {
        hits = screen.template lanes<1>(at);
        at += kVectorBytes;
      } else {
        // The last vector overlaps the one before.
        hits = screen.template lanes<1>(end - kVectorBytes) >>
               static_cast<unsigned>(kVectorBytes - (end - at)) * kMaskBitsPerByte;
        at = end;
      }
      if (hits == 0) continue;
      do {
        const Byte* const element = first + first_lane<Byte>(hits);
        const auto left = static_cast<std::uint32_t>(end - element) / sizeof(Bits);
        if (list.offer(element, static_cast<std::uint32_t>(left)) && --most_hits < 0) return -1;
      } while ((hits &= hits - 1) != 0);
      // Nothing beats a list of the greatest integer, and no limit could say so.
      if (kWidth != 4 && list.needed() > kAllBits<Bits>) return list.write(line), list.size();
      screen.follow(list);
    }
  }
  list.write(line);
  return list.size();
}
