// A key that `k` of a run of bytes certainly reach: the k-th best of the best in each vector lane.
// Without vectors it is 0.

std::uint8_t kth_lane_maximum([[maybe_unused]] const KeyRun& run,
                              [[maybe_unused]] std::ptrdiff_t k) {
  using Bits = std::uint8_t;
  Bits bound = 0;
#if PLUCK_HAS_VECTORS
  const Vec<Bits> flip = splat(IntegerKeys<Bits>(run.dtype, run.order).flip);
  const Byte* const end = run.first + (run.count & -(2 * kVectorBytes));
  Vec<Bits> best = splat<Bits>(0);
  for (const Byte* at = run.first; at != end; at += 2 * kVectorBytes) {
    best = vmax(best, vmax(vload<Bits>(at) ^ flip, vload<Bits>(at + kVectorBytes) ^ flip));
  }
  while (k > 0) {
    bound = reduce_max(best);
    const Mask<Bits> reached = vequal(best, splat(bound));
    best = vselect(reached, splat<Bits>(0), best);
    for (MaskBits lanes = mask_bits(reached); lanes != 0; --k) {
      for (unsigned bit = 0; bit < kMaskBitsPerByte; ++bit) lanes &= lanes - 1;
    }
  }
#endif
  return bound;
}
