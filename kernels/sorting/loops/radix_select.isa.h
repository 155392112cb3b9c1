// SPDX-License-Identifier: Apache-2.0
// Selection among adjacent bytes, a bit at a time: vectors count faster than counters in memory do.

// No lane of a count overflows up to this length.
constexpr std::ptrdiff_t kMostBytes = 255 * kVectorBytes;

inline bool suits_vectors(const KeyRun& run) {
  return run.step == 1 && run.count >= kVectorBytes && run.count <= kMostBytes;
}

// Entry number `rank` of such a run. Not inlined, so that its registers and the counters of the
// other way never take stack together.
PLUCK_NOINLINE Byte select_byte(const KeyRun& run, std::ptrdiff_t rank) {
  const Byte flip = IntegerKeys<Byte>(run.dtype, run.order).flip;
  const Vec<Byte> flips = splat(flip), zero = splat<Byte>(0), one = splat<Byte>(1);
  const Byte* const end = run.first + (run.count & -kVectorBytes);
  // The elements after the whole vectors, beside keys that never count.
  const auto repeated = static_cast<Byte>(kVectorBytes - 1 - (run.count & (kVectorBytes - 1)));
  const Vec<Byte> rest = select_greater(
      iota<Byte>(), splat(repeated), vload<Byte>(run.at(run.count - kVectorBytes)) ^ flips, zero);
  unsigned key = 0;
  for (unsigned bit = 0x80; bit != 0; bit >>= 1) {
    const Vec<Byte> below = splat(static_cast<Byte>(key + bit - 1));
    Vec<Byte> counts = select_greater(rest, below, one, zero);
    for (const Byte* at = run.first; at != end; at += kVectorBytes) {
      counts = counts + select_greater(vload<Byte>(at) ^ flips, below, one, zero);
    }
    const auto pairs = vcast<std::uint16_t>(counts);
    const std::int32_t sums = reduce_sum(vcast<std::int32_t>((pairs & 0xFF) + (pairs >> 8)));
    if ((sums & 0xFFFF) + (sums >> 16) >= rank) key += bit;
  }
  return static_cast<Byte>(key ^ flip);
}
