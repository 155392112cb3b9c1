// Finding a kept box that suppresses a candidate. Any label but 0 shows that there are classes, and
// then labels rule out more boxes than places do.

inline bool any_suppresses(const KeptBoxes& kept, const Box& box, std::uint64_t label) {
  std::uint32_t* other = kept.at(0);
  std::uint32_t* const end = kept.at(kept.size);
  const auto narrow_label = static_cast<std::uint32_t>(label);
#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
  using Lane = std::int32_t;
  // Generic, so that it is not compiled for vectors that lack floats.
  const auto any_of_vectors = [&](auto zero) PLUCK_INLINE_LAMBDA {
    using Real = decltype(zero);
    constexpr MaskBits kFirstBits = ~MaskBits{0} / ((MaskBits{1} << 4 * kMaskBitsPerByte) - 1);
    for (; end - other >= kLanes<Lane>; other += kLanes<Lane>) {
      MaskBits lanes = kFirstBits;
      if (narrow_label != 0) {
        lanes &= mask_bits(vequal(vload<std::uint32_t>(kept.field(other, KeptBoxes::kLabel)),
                                  splat(narrow_label)));
        if (lanes == 0) continue;
      }
      const auto side = [&](KeptBoxes::Field which) PLUCK_INLINE_LAMBDA {
        return vcast<Real>(vload<Lane>(kept.field(other, which)));
      };
      // Where boxes touch, none of these is negative, even if subnormals are flushed.
      const Vec<Lane> signs = vcast<Lane>(splat(box.x2) - side(KeptBoxes::kLeft)) |
                              vcast<Lane>(splat(box.y2) - side(KeptBoxes::kTop)) |
                              vcast<Lane>(side(KeptBoxes::kRight) - splat(box.x1)) |
                              vcast<Lane>(side(KeptBoxes::kBottom) - splat(box.y1));
      lanes &= mask_bits(vgreater(signs, splat<Lane>(-1)));
      for (; lanes != 0; lanes &= lanes - 1) {
        if (suppresses(kept, other + first_lane<Lane>(lanes), box, label)) return true;
      }
    }
    return false;
  };
  if constexpr (kHasFloatVectors) {
    if (any_of_vectors(0.0F)) return true;
  }
#endif
  for (; other != end; other += kept.at(1) - kept.at(0)) {
    if (narrow_label != 0 &&
        load<std::uint32_t>(kept.field(other, KeptBoxes::kLabel)) != narrow_label)
      continue;
    if (suppresses(kept, other, box, label)) return true;
  }
  return false;
}
