// SPDX-License-Identifier: Apache-2.0
// The part of the vector layer that SSE2 and AVX2 share.

inline constexpr bool kHasFloatVectors = true;
inline constexpr bool kHasVectorDivision = true;

template <class T>
PLUCK_ALWAYS_INLINE T reduce_sum(Vec<T> v) {
  return sum_lane_by_lane(v);
}

PLUCK_ALWAYS_INLINE Vec<std::int32_t> vmultiply_high(Vec<std::int32_t> a, Vec<std::int32_t> b) {
  // Only the square of INT32_MIN wraps, and only it gives INT32_MIN.
  const Vec<std::int32_t> product = multiply_high_wrapping(a, b);
  return {product.raw ^ vequal(product, splat<std::int32_t>(INT32_MIN)).raw};
}

// The packing instructions saturate, so the low bits are sign-extended first.
template <class To, class T>
PLUCK_ALWAYS_INLINE void vstore_narrowed(void* to, Vec<T> v) {
  constexpr int kSpareBits = 8 * (sizeof(T) - sizeof(To));
  vstore_saturated<std::make_signed_t<To>>(
      to, vcast<std::make_signed_t<T>>(v) << kSpareBits >> kSpareBits);
}

// Each 16-byte part of a register is shuffled on its own, and gives kChannels such parts of `to`.
template <class T, std::size_t kChannels>
PLUCK_ALWAYS_INLINE void vstore_interleaved(void* to, Channels<T, kChannels> channels) {
  Vec<T>* const v = channels.of;
  if constexpr (kChannels == 2) {
    zip_parts(v[0], v[1]);
  } else if constexpr (kChannels == 3) {
    zip_parts(v[0], v[1], v[2]);
  } else {
    zip_parts(v[0], v[2]), zip_parts(v[1], v[3]);
    zip_parts(v[0], v[1]), zip_parts(v[2], v[3]);
  }
#pragma GCC unroll 8
  for (std::size_t i = 0; i < kChannels * kVectorBytes / 16; ++i) {
    _mm_storeu_si128(static_cast<__m128i*>(to) + i, part_of(v[i % kChannels], i / kChannels));
  }
}

PLUCK_ALWAYS_INLINE Vec<float> vfloat(Vec<std::int32_t> v) {
  return {__builtin_convertvector(v.raw, Vec<float>::Raw)};
}

// Mends the lanes of `whole` in which `v` was NaN or above INT32_MAX.
PLUCK_ALWAYS_INLINE Vec<std::int32_t> saturated(Vec<std::int32_t> whole, Vec<float> v) {
  const auto bits = vcast<std::int32_t>(v);
  const auto is_large = vgreater(bits, splat(power_of_two_bits(31) - 1));
  const auto is_nan = vgreater(bits & INT32_MAX, splat(kInfinityBits));
  return {(whole.raw ^ is_large.raw) & ~is_nan.raw};
}

PLUCK_ALWAYS_INLINE Vec<std::int32_t> vtruncate(Vec<float> v) {
  return saturated(truncate_or_least(v), v);
}

PLUCK_ALWAYS_INLINE Vec<std::int32_t> vtruncate_small(Vec<float> v) { return truncate_or_least(v); }

PLUCK_ALWAYS_INLINE Vec<std::int32_t> vround(Vec<float> v) {
  return saturated(round_or_least(v), v);
}
