// SPDX-License-Identifier: Apache-2.0
// Ways to read and write one element of each of several lines. The elements come as `kGroups`
// values, each a vector or a scalar. A way is made from the bytes between two lines, and the dtype.

#if PLUCK_HAS_VECTORS
#include "kernels/elementwise/loops/half_vectors.isa.h"
#endif
#include "kernels/reduction/loops/line_lanes.isa.h"

// The vector of floats, or on a core without them one float.
#if PLUCK_HAS_VECTORS
using Floats = std::conditional_t<kHasFloatVectors, Vec<float>, Scalar<float>>;
#else
using Floats = Scalar<float>;
#endif

template <class V>
inline constexpr std::ptrdiff_t kFloatsIn = sizeof(V) / sizeof(float);

template <class V>
inline constexpr bool kIsVector = sizeof(V) > sizeof(float);

template <class T, std::size_t kCount>
struct Several {
  T of[kCount];
};

template <std::size_t kCount, class T>
PLUCK_ALWAYS_INLINE Several<T, kCount> repeated(T value) {
  if constexpr (kCount == 1) {
    return {{value}};
  } else {
    return {{value, value, value, value}};
  }
}

// A vector or a scalar, from neighbouring elements of `kDtype`.
template <class V, Dtype kDtype>
PLUCK_ALWAYS_INLINE V load_floats(const Byte* from) {
  if constexpr (!kIsVector<V>) {
    return kDtype == Dtype::f32 ? load<float>(from)
                                : HalfCodec<kDtype>::widen(load<uint16_t>(from));
  }
#if PLUCK_HAS_VECTORS
  else if constexpr (kDtype == Dtype::f32) {
    return vload<typename V::Lane>(from);
  } else {
    return vcast<float>(widen_lanes<kDtype>(vload_widened<int32_t, uint16_t>(from)));
  }
#endif
}

template <Dtype kDtype, class V>
PLUCK_ALWAYS_INLINE void store_floats(Byte* to, V value) {
  if constexpr (!kIsVector<V>) {
    if constexpr (kDtype == Dtype::f32) return store(to, value.raw);
    store(to, HalfCodec<kDtype>::narrow(value.raw));
  }
#if PLUCK_HAS_VECTORS
  else if constexpr (kDtype == Dtype::f32) {
    vstore(to, value);
  } else {
    vstore_narrowed<uint16_t>(to, narrow_lanes<kDtype>(vcast<int32_t>(value)));
  }
#endif
}

template <class V, Dtype kDtype>
inline constexpr std::size_t kStoredBytes = kDtype == Dtype::f32 ? sizeof(V) : sizeof(V) / 2;

// Reads one or four neighbouring values, and moves the address past them. See fours.h for `kSet`.
template <class V, std::size_t kCount, Dtype kDtype = Dtype::f32, std::size_t kSet = 0>
PLUCK_ALWAYS_INLINE Several<V, kCount> take(std::uintptr_t& address) {
  if constexpr (kCount == 4 && !kIsVector<V>) {
    static_assert(kDtype == Dtype::f32);
    const FourReader<float, kSet, true> four(address);
    return {{four[0], four[1], four[2], four[3]}};
  } else {
    constexpr std::size_t kBytes = kStoredBytes<V, kDtype>;
    const Byte* const from = pointer_to(std::exchange(address, address + kCount * kBytes));
    auto values = repeated<kCount>(load_floats<V, kDtype>(from));
    PLUCK_UNROLL(4)
    for (std::size_t i = 1; i < kCount; ++i)
      values.of[i] = load_floats<V, kDtype>(from + i * kBytes);
    return values;
  }
}

// Writes them likewise.
template <Dtype kDtype = Dtype::f32, class V, std::size_t kCount>
PLUCK_ALWAYS_INLINE void put(std::uintptr_t& address, Several<V, kCount> values) {
  if constexpr (kCount == 4 && !kIsVector<V>) {
    write_four<float, true>(address, [values](std::size_t i) { return values.of[i].raw; });
  } else {
    PLUCK_UNROLL(4)
    for (const V value : values.of) {
      store_floats<kDtype>(pointer_to(address), value);
      address += kStoredBytes<V, kDtype>;
    }
  }
}

// Cores without vectors take four floats a turn.
template <class V>
inline constexpr std::size_t kGroupsOf = kIsVector<V> ? 1 : 4;

template <class V, std::size_t kCount>
struct AdjacentFloats {
  using Value = V;
  static constexpr std::size_t kGroups = kCount;

  AdjacentFloats(std::ptrdiff_t /*line_step*/, Dtype /*dtype*/) {}
  PLUCK_ALWAYS_INLINE auto read(std::uintptr_t from) const { return take<V, kGroups>(from); }
  PLUCK_ALWAYS_INLINE void write(std::uintptr_t to, Several<V, kGroups> values) const {
    put(to, values);
  }
  PLUCK_ALWAYS_INLINE float factor(std::uintptr_t from) const { return load_at<float>(from); }
};

template <class V>
struct SpacedFloatLines {
  using Value = V;
  static constexpr std::size_t kGroups = 4;

  SpacedFloatLines(std::ptrdiff_t line_step, Dtype /*dtype*/)
      : step(static_cast<std::uintptr_t>(line_step)) {}
  PLUCK_ALWAYS_INLINE Several<V, 4> read(std::uintptr_t from) const {
    return {{load_at<float>(from), load_at<float>(from + step), load_at<float>(from + 2 * step),
             load_at<float>(from + 3 * step)}};
  }
  PLUCK_ALWAYS_INLINE void write(std::uintptr_t to, Several<V, 4> values) const {
    PLUCK_UNROLL(4)
    for (std::size_t i = 0; i < 4; ++i) store_at(to + i * step, values.of[i].raw);
  }
  PLUCK_ALWAYS_INLINE float factor(std::uintptr_t from) const { return load_at<float>(from); }

  std::uintptr_t step;
};

#if PLUCK_HAS_VECTORS
template <class T>
struct SpacedFloatLines<Vec<T>> {
  using Value = Vec<T>;
  static constexpr std::size_t kGroups = 1;

  SpacedFloatLines(std::ptrdiff_t line_step, Dtype /*dtype*/) : lines(line_step) {}
  PLUCK_ALWAYS_INLINE Several<Value, 1> read(std::uintptr_t from) const {
    return {{lines.read(pointer_to(from))}};
  }
  PLUCK_ALWAYS_INLINE void write(std::uintptr_t to, Several<Value, 1> values) const {
    lines.write(pointer_to(to), values.of[0]);
  }
  PLUCK_ALWAYS_INLINE float factor(std::uintptr_t from) const { return load_at<float>(from); }

  SpacedLines<T> lines;
};
#endif

// One line of any dtype.
struct AnyFloats {
  using Value = Scalar<float>;
  static constexpr std::size_t kGroups = 1;

  AnyFloats(std::ptrdiff_t /*line_step*/, Dtype type) : dtype(type) {}
  Several<Value, 1> read(std::uintptr_t from) const { return {{factor(from)}}; }
  void write(std::uintptr_t to, Several<Value, 1> values) const {
    const float value = values.of[0].raw;
    if (!is_built_among<kHalfDtypes>(dtype)) return store_at(to, value);
    store_at(to, narrow_to_half(value, dtype));
  }
  float factor(std::uintptr_t from) const {
    if (!is_built_among<kHalfDtypes>(dtype)) return load_at<float>(from);
    return widen_half(load_at<std::uint16_t>(from), dtype);
  }

  Dtype dtype;
};
