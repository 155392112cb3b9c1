// SPDX-License-Identifier: Apache-2.0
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

// A key that `k` of a run of bytes certainly reach: the k-th best of the best in each lane of four
// vectors. It is 0 if that is below `least`, and without vectors. Not inlined, for the sake of
// stack.
PLUCK_NOINLINE std::uint8_t kth_lane_maximum([[maybe_unused]] const KeyRun& run,
                                             [[maybe_unused]] std::ptrdiff_t k,
                                             [[maybe_unused]] AnyKey least) {
  using Bits = std::uint8_t;
  unsigned bound = 0;
#if PLUCK_HAS_VECTORS
  constexpr std::ptrdiff_t kBlock = 4 * kVectorBytes;
  static_assert(tuning::kShortestLaneBounded >= kBlock && tuning::kMostLaneBounded <= kBlock);
  const Vec<Bits> flip = splat(IntegerKeys<Bits>(run.dtype, run.order).flip);
  const Vec<Bits> zero = splat<Bits>(0), one = splat<Bits>(1);
  Vec<Bits> best[4] = {zero, zero, zero, zero};
  // It leaves out the first few elements and not the last, which are the best of ascending data.
  const Byte* at = run.first + (run.count & (kBlock - 1));
  for (const Byte* const end = run.first + run.count; at != end; at += kBlock) {
    PLUCK_UNROLL(4)
    for (int i = 0; i < 4; ++i) best[i] = vmax(best[i], vload<Bits>(at + i * kVectorBytes) ^ flip);
  }
  const auto is_reached = [&](unsigned key) PLUCK_INLINE_LAMBDA {
    const Vec<Bits> below = splat(static_cast<Bits>(key - 1));
    Vec<Bits> counts = select_greater(best[0], below, one, zero);
    PLUCK_UNROLL(4)
    for (int i = 1; i < 4; ++i) counts = counts + select_greater(best[i], below, one, zero);
    // The product adds the four bytes of a word.
    const auto sums = static_cast<std::uint32_t>(reduce_sum(vcast<std::int32_t>(counts)));
    return static_cast<std::ptrdiff_t>(sums * 0x01010101U >> 24) >= k;
  };
  if (least != 0 && !is_reached(static_cast<unsigned>(least))) return 0;
  PLUCK_NO_UNROLL
  for (unsigned bit = 0x80; bit != 0; bit >>= 1) bound += is_reached(bound + bit) ? bit : 0;
#endif
  return static_cast<Bits>(bound);
}
