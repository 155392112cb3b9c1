// SPDX-License-Identifier: Apache-2.0
// NEON's part of hit_bits.isa.h.

inline constexpr bool kHasPopcount = false;

// All ones in a byte for each of the 16 elements at `at` that is no hit.
template <class Test, class T = typename Test::Bits>
PLUCK_ALWAYS_INLINE uint8x16_t missed_bytes(const Test& test, const Byte* at) {
  const auto part = [&](std::ptrdiff_t i) { return native<uint8x16_t>(misses(test, at, i)); };
  const auto pack = [](uint8x16_t a, uint8x16_t b) { return vuzpq_u8(a, b).val[0]; };
  if constexpr (sizeof(T) == 1) return part(0);
  if constexpr (sizeof(T) == 2) return pack(part(0), part(1));
  if constexpr (sizeof(T) == 4) return pack(pack(part(0), part(1)), pack(part(2), part(3)));
}

inline uint8x16_t add_pairs(uint8x16_t a, uint8x16_t b) {
#if defined(__aarch64__)
  return vpaddq_u8(a, b);
#else
  return vcombine_u8(vpadd_u8(vget_low_u8(a), vget_high_u8(a)),
                     vpadd_u8(vget_low_u8(b), vget_high_u8(b)));
#endif
}

// NEON has no instruction for one bit a byte, so the bytes are weighed and summed.
template <class Test>
PLUCK_ALWAYS_INLINE BlockBits block_bits(const Test& test, const Byte* at) {
  constexpr std::ptrdiff_t kPartBytes = 16 * sizeof(typename Test::Bits);
  const uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201U));
  uint8x16_t parts[4];
  PLUCK_UNROLL(4)
  for (int i = 0; i < 4; ++i) parts[i] = vbicq_u8(weights, missed_bytes(test, at + i * kPartBytes));
  const uint8x16_t sums = add_pairs(add_pairs(parts[0], parts[1]), add_pairs(parts[2], parts[3]));
  return vgetq_lane_u64(vreinterpretq_u64_u8(add_pairs(sums, sums)), 0);
}
