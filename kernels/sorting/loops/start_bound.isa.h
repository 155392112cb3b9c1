// The maxima that bound a top-k.

#include "kernels/common/keys/key_vectors.isa.h"

template <class Bits>
Bits greatest_up_to(const KeyRun& run, Bits most) {
  Bits best = 0;
  std::ptrdiff_t i = 0;
#if PLUCK_HAS_VECTORS
  if (run.step == sizeof(Bits) && is_among(run.dtype, kIntegerDtypes | kFloatsOfWidth<4>)) {
    const VectorKeys keys_of(run.dtype, run.order);
    Vec<Bits> lanes = splat(best);
    for (; i + kLanes<Bits> <= run.count; i += kLanes<Bits>) {
      Vec<Bits> keys = vload<Bits>(run.at(i));
      keys = sizeof(Bits) == 4 ? vcast<Bits>(keys_of(vcast<std::int32_t>(keys))) ^ kSignBit<Bits>
                               : keys ^ IntegerKeys<Bits>(run.dtype, run.order).flip;
      lanes = vselect(vgreater(keys, splat(most)), lanes, vmax(lanes, keys));
    }
    best = reduce_max(lanes);
  }
#endif
  for (const KeyCoding<Bits> coding(run.dtype, run.order); i < run.count; ++i) {
    const Bits key = coding.key(load<Bits>(run.at(i)));
    if (key <= most) best = greater(best, key);
  }
  return best;
}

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
