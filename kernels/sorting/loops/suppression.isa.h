// SPDX-License-Identifier: Apache-2.0
// Finding a kept box that suppresses a candidate. Most do not even touch it.

#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
// Among the first `count` kept boxes, which fill whole vectors. Not inlined, so that few boxes are
// spared its set-up.
template <class Float>
PLUCK_NOINLINE bool any_of_vectors(const KeptBoxes& kept, std::ptrdiff_t count, std::uint64_t label,
                                   float x1, float y1, float x2, float y2) {
  using Lane = std::int32_t;
  constexpr MaskBits kFirstBits = ~MaskBits{0} / ((MaskBits{1} << 4 * kMaskBitsPerByte) - 1);
  for (std::uint32_t *other = kept.at(0), *end = kept.at(count); other != end;
       other += kLanes<Lane>) {
    const auto field = [&](KeptBoxes::Field which) {
      return vload<Lane>(kept.field(other, which));
    };
    // Where spans overlap, neither difference is negative, even if subnormals are flushed.
    const auto overlap = [&](KeptBoxes::Field from, KeptBoxes::Field to, float low, float high) {
      const Vec<Lane> signs = vcast<Lane>(splat(high) - vcast<Float>(field(from))) |
                              vcast<Lane>(vcast<Float>(field(to)) + -low);
      return mask_bits(vgreater(signs, splat<Lane>(-1)));
    };
    MaskBits lanes = overlap(KeptBoxes::kLeft, KeptBoxes::kRight, x1, x2);
    if (lanes == 0) continue;
    lanes &= overlap(KeptBoxes::kTop, KeptBoxes::kBottom, y1, y2) & kFirstBits;
    if (lanes == 0) continue;
    lanes &= mask_bits(vequal(field(KeptBoxes::kLabel), splat(static_cast<Lane>(label))));
    for (; lanes != 0; lanes &= lanes - 1) {
      if (suppresses(kept, other + first_lane<Lane>(lanes), {x1, y1, x2, y2}, label)) return true;
    }
  }
  return false;
}
#endif

inline bool any_suppresses(const KeptBoxes& kept, const Box& box, std::uint64_t label) {
  std::ptrdiff_t first = 0;
#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
  if constexpr (kHasFloatVectors) {
    if (kept.size >= tuning::kLeastVectorBoxes) first = kept.size & -kLanes<std::int32_t>;
    if (first != 0 && any_of_vectors<float>(kept, first, label, box.x1, box.y1, box.x2, box.y2)) {
      return true;
    }
  }
#endif
  const std::ptrdiff_t stride = kept.at(1) - kept.at(0);
  for (std::uint32_t *other = kept.at(first), *end = kept.at(kept.size); other != end;
       other += stride) {
    const auto side = [&](KeptBoxes::Field which) { return load<float>(kept.field(other, which)); };
    const auto bits = [&](KeptBoxes::Field which) {
      return load<std::int32_t>(kept.field(other, which));
    };
    if (static_cast<std::int32_t>(label) != 0) {
      // There are classes, so labels rule out more boxes than places do.
      while (bits(KeptBoxes::kLabel) != static_cast<std::int32_t>(label)) {
        if ((other += stride) == end) return false;
      }
    } else if (bits_of(box.x1) > 0) {
      // Against a positive float, bits compare as values do, and sooner.
      while (bits(KeptBoxes::kLeft) >= bits_of(box.x2) ||
             bits(KeptBoxes::kRight) <= bits_of(box.x1)) {
        if ((other += stride) == end) return false;
      }
    }
    if (is_below(side(KeptBoxes::kLeft), box.x2) && is_below(box.x1, side(KeptBoxes::kRight)) &&
        is_below(side(KeptBoxes::kTop), box.y2) && is_below(box.y1, side(KeptBoxes::kBottom)) &&
        suppresses(kept, other, box, label)) {
      return true;
    }
  }
  return false;
}
