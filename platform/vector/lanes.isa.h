// The part of the vector layer that the compilers' own vector types do well everywhere. The
// including file defines kVectorBytes, MaskBits and kMaskBitsPerByte.

template <class T>
inline constexpr std::ptrdiff_t kLanes = kVectorBytes / static_cast<std::ptrdiff_t>(sizeof(T));

template <class T>
struct Vec {
  using Raw __attribute__((vector_size(kVectorBytes))) = T;
  Raw raw;
};

template <class To, class From>
PLUCK_ALWAYS_INLINE Vec<To> vcast(Vec<From> v) {
  return {reinterpret_cast<typename Vec<To>::Raw>(v.raw)};
}

// Arithmetic goes through unsigned lanes, where it wraps.
#define PLUCK_LANE_OPERATOR(symbol)                                                       \
  template <class T>                                                                      \
  PLUCK_ALWAYS_INLINE Vec<T> operator symbol(Vec<T> a, Vec<T> b) {                        \
    using Unsigned = std::make_unsigned_t<T>;                                             \
    return vcast<T>(Vec<Unsigned>{vcast<Unsigned>(a).raw symbol vcast<Unsigned>(b).raw}); \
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

template <class T>
PLUCK_ALWAYS_INLINE Vec<T> splat(T value) {
  return {typename Vec<T>::Raw{} + value};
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
