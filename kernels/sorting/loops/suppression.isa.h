// Finding a kept box that suppresses a candidate. Integer comparisons rule out the boxes that do
// not touch it, which are most, before any float arithmetic.

bool any_suppresses(const KeptBoxes& kept, const Candidate& box) {
  std::ptrdiff_t i = 0;
#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
  using Lane = std::int32_t;
  const Vec<Lane> label = splat(box.field[kLabel]);
  const Vec<Lane> left = splat(box.field[kLeft]);
  const Vec<Lane> top = splat(box.field[kTop]);
  const Vec<Lane> right = splat(box.field[kRight]);
  const Vec<Lane> bottom = splat(box.field[kBottom]);
  for (; i + kLanes<Lane> <= kept.size; i += kLanes<Lane>) {
    const Mask<Lane> touching = vequal(vload<Lane>(kept.column(kLabel) + i), label) &
                                vgreater(right, vload<Lane>(kept.column(kLeft) + i)) &
                                vgreater(vload<Lane>(kept.column(kRight) + i), left) &
                                vgreater(bottom, vload<Lane>(kept.column(kTop) + i)) &
                                vgreater(vload<Lane>(kept.column(kBottom) + i), top);
    constexpr MaskBits kLaneBits = (MaskBits{1} << (sizeof(Lane) * kMaskBitsPerByte)) - 1;
    // One bit for each lane.
    constexpr MaskBits kFirstBits = ~MaskBits{0} / kLaneBits;
    for (MaskBits lanes = mask_bits(touching) & kFirstBits; lanes != 0; lanes &= lanes - 1) {
      if (suppresses(kept, i + first_lane<Lane>(lanes), box)) return true;
    }
  }
#endif
  for (; i < kept.size; ++i) {
    if (kept.at(kLabel, i) == box.field[kLabel] && kept.at(kLeft, i) < box.field[kRight] &&
        kept.at(kRight, i) > box.field[kLeft] && kept.at(kTop, i) < box.field[kBottom] &&
        kept.at(kBottom, i) > box.field[kTop] && suppresses(kept, i, box)) {
      return true;
    }
  }
  return false;
}
