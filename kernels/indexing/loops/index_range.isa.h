// SPDX-License-Identifier: Apache-2.0
// The vector loops of index_range.h. The elements are contiguous, and fill a vector.

// The greatest, lane by lane, of the elements less `low`.
template <class T>
PLUCK_ALWAYS_INLINE Vec<T> lane_maxima(const Byte* from, std::ptrdiff_t count, Vec<T> low) {
  const std::size_t bytes = static_cast<std::size_t>(count) * sizeof(T);
  Vec<T> most = vload<T>(from + bytes - kVectorBytes) - low;
  std::size_t vectors = (bytes - 1) / kVectorBytes;
  if constexpr (!kPreferSize) {
    for (std::size_t turns = vectors / 4; turns != 0; --turns, from += 4 * kVectorBytes) {
      const auto at = [&](int i)
                          PLUCK_INLINE_LAMBDA { return vload<T>(from + i * kVectorBytes) - low; };
      most = vmax(most, vmax(vmax(at(0), at(1)), vmax(at(2), at(3))));
    }
    vectors %= 4;
  }
  PLUCK_NO_UNROLL
  for (; vectors != 0; --vectors, from += kVectorBytes) most = vmax(most, vload<T>(from) - low);
  return most;
}

template <class T>
bool lanes_at_most(const Byte* from, std::ptrdiff_t count, T even, T odd) {
  const Vec<T> bounds = splat(even) + (iota<T>() & T{1}) * static_cast<T>(odd - even);
  return !any(vgreater(lane_maxima(from, count, splat<T>(0)), bounds));
}

template <class T>
bool lanes_within(const Byte* from, std::ptrdiff_t count, T low, T extent) {
  return !any(vgreater(lane_maxima(from, count, splat(low)), splat(extent)));
}

inline std::ptrdiff_t vector_bytes() { return kVectorBytes; }
