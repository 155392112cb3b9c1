// SPDX-License-Identifier: Apache-2.0
// Adds the bytes of a vector to running sums, with SSE2 or AVX2.

struct ByteAdder {
  using Sums = Vec<uint64_t>;
  static constexpr bool kTakesSigned = false;

  PLUCK_ALWAYS_INLINE static Sums add(Sums sums, Vec<uint8_t> bytes) {
#if PLUCK_NOW_AVX2
    return sums + from_native<uint64_t>(_mm256_sad_epu8(native(bytes), _mm256_setzero_si256()));
#else
    return sums + from_native<uint64_t>(_mm_sad_epu8(native(bytes), _mm_setzero_si128()));
#endif
  }
  PLUCK_ALWAYS_INLINE static uint32_t total(Sums sums) {
    return static_cast<uint32_t>(reduce_sum(sums));
  }
};
