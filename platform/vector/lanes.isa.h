// SPDX-License-Identifier: Apache-2.0
// The part of the vector layer that the compilers' own vector types do well everywhere. The
// including file defines kVectorBytes, MaskBits and kMaskBitsPerByte.

template <class T>
inline constexpr std::ptrdiff_t kLanes = kVectorBytes / static_cast<std::ptrdiff_t>(sizeof(T));

template <class T>
struct Vec {
  using Lane = T;
  using Raw __attribute__((vector_size(kVectorBytes))) = T;
  Raw raw;
};

// One vector for each channel of interleaved data.
template <class T, std::size_t kChannels>
struct Channels {
  Vec<T> of[kChannels];
};

template <class To, class From>
PLUCK_ALWAYS_INLINE Vec<To> vcast(Vec<From> v) {
  return {reinterpret_cast<typename Vec<To>::Raw>(v.raw)};
}

template <class T>
PLUCK_ALWAYS_INLINE Vec<T> splat(T value) {
  return {value - typename Vec<T>::Raw{}};
}

template <class T>
PLUCK_ALWAYS_INLINE Vec<T> splat_like(Vec<T> /*other*/, typename Vec<T>::Lane value) {
  return splat(value);
}

#define PLUCK_LANE_OPERATOR(symbol)                                               \
  template <class T>                                                              \
  PLUCK_ALWAYS_INLINE Vec<T> operator symbol(Vec<T> a, Vec<T> b) {                \
    using U = Wrapping<T>;                                                        \
    return vcast<T>(Vec<U>{vcast<U>(a).raw symbol vcast<U>(b).raw});              \
  }                                                                               \
  template <class T>                                                              \
  PLUCK_ALWAYS_INLINE Vec<T> operator symbol(Vec<T> a, typename Vec<T>::Lane b) { \
    return a symbol splat(b);                                                     \
  }
PLUCK_LANE_OPERATOR(+)
PLUCK_LANE_OPERATOR(-)
PLUCK_LANE_OPERATOR(*)
PLUCK_LANE_OPERATOR(&)
PLUCK_LANE_OPERATOR(|)
PLUCK_LANE_OPERATOR(^)
#undef PLUCK_LANE_OPERATOR

template <class T>
PLUCK_ALWAYS_INLINE Vec<T> operator<<(Vec<T> v, int bits) {
  using Unsigned = std::make_unsigned_t<T>;
  return vcast<T>(Vec<Unsigned>{vcast<Unsigned>(v).raw << bits});
}

template <class T>
PLUCK_ALWAYS_INLINE Vec<T> operator>>(Vec<T> v, int bits) {
  return {v.raw >> bits};
}

// Adds the upper half of the lanes to the lower, until one is left.
template <class T>
PLUCK_ALWAYS_INLINE T sum_lane_by_lane(Vec<T> v) {
  auto lanes = vcast<Wrapping<T>>(v).raw;
#pragma GCC unroll 3
  for (int half = kLanes<T> / 2; half > 0; half /= 2) {
#pragma GCC unroll 4
    for (int lane = 0; lane < half; ++lane) lanes[lane] += lanes[lane + half];
  }
  return static_cast<T>(lanes[0]);
}

// 0, 1, 2, ...
template <class T>
PLUCK_ALWAYS_INLINE Vec<T> iota() {
  Vec<T> v{};
#pragma GCC unroll 32
  for (int lane = 0; lane < kLanes<T>; ++lane) v.raw[lane] = static_cast<T>(lane);
  return v;
}

// The lowest and highest lane of a mask that is not empty.
template <class T>
PLUCK_ALWAYS_INLINE std::ptrdiff_t first_lane(MaskBits bits) {
  const int bit =
      sizeof bits > 4 ? __builtin_ctzll(bits) : __builtin_ctz(static_cast<unsigned>(bits));
  return static_cast<std::ptrdiff_t>(static_cast<unsigned>(bit) / (kMaskBitsPerByte * sizeof(T)));
}

template <class T>
PLUCK_ALWAYS_INLINE std::ptrdiff_t last_lane(MaskBits bits) {
  const int bit = sizeof bits > 4 ? 63 - __builtin_clzll(bits)
                                  : 31 - __builtin_clz(static_cast<unsigned>(bits));
  return static_cast<std::ptrdiff_t>(static_cast<unsigned>(bit) / (kMaskBitsPerByte * sizeof(T)));
}
