// SPDX-License-Identifier: Apache-2.0
// The loops of bilinear_rows.h. A `Blend` has the arithmetic of one dtype, on one lane or a vector.
#include "kernels/spatial/loops/lane_groups.isa.h"

// Helium has forms of its own for these three.
template <class V>
PLUCK_ALWAYS_INLINE V weighted_sum(V a, int32_t of_a, V b, int32_t of_b) {
  return a * of_a + b * of_b;
}
template <class V>
PLUCK_ALWAYS_INLINE V add_product(V sum, V v, int32_t weight) {
  return sum + v * weight;
}
template <int kBits, class V>
PLUCK_ALWAYS_INLINE V shift_half_up(V v) {
  return (v + (1 << (kBits - 1))) >> kBits;
}

// Exact in 32 bits, and then rounded half away from zero.
template <class Lanes>
struct ByteBlend {
  using Element = int8_t;
  static constexpr std::ptrdiff_t kCount = Lanes::kCount;
  using V = typename Lanes::template Of<int32_t>;

  static PLUCK_ALWAYS_INLINE V read(std::uintptr_t from, Dtype /*dtype*/) {
    return Lanes::template read<int8_t>(from);
  }
  static PLUCK_ALWAYS_INLINE void write(std::uintptr_t to, Dtype /*dtype*/, V v) {
    Lanes::template write<int8_t>(to, v);
  }

  static PLUCK_ALWAYS_INLINE V across(V left, V right, int32_t weight) {
    return weighted_sum(left, kWholeWeight - weight, right, weight);
  }
  static PLUCK_ALWAYS_INLINE V down(V top, V bottom, int32_t weight) {
    const V sum = add_product(top << kWeightBits, bottom - top, weight);
    return shift_half_up<2 * kWeightBits>(sum + (sum >> 31));
  }
};

template <class Lanes>
struct FloatBlend {
  using Element = float;
  static constexpr std::ptrdiff_t kCount = Lanes::kCount;
  using V = typename Lanes::template Of<float>;

  static PLUCK_ALWAYS_INLINE V read(std::uintptr_t from, Dtype /*dtype*/) {
    return Lanes::template read<float>(from);
  }
  static PLUCK_ALWAYS_INLINE void write(std::uintptr_t to, Dtype /*dtype*/, V v) {
    Lanes::template write<float>(to, v);
  }

  static PLUCK_ALWAYS_INLINE V across(V left, V right, int32_t weight_bits) {
    const auto weight = bit_cast<float>(weight_bits);
    return vfma(right, weight, left * (1 - weight));
  }
  static PLUCK_ALWAYS_INLINE V down(V top, V bottom, int32_t weight_bits) {
    return across(top, bottom, weight_bits);
  }
};

#if !PLUCK_NOW_AVX2
struct HalfBlend : FloatBlend<OneLane<float>> {
  using Element = uint16_t;

  static V read(std::uintptr_t from, Dtype dtype) { return read_half(from, dtype); }
  static void write(std::uintptr_t to, Dtype dtype, V v) { write_half(to, dtype, v.raw); }
};
#endif

// Where one group of channels of one column is, in the data and in the rows of the result.
struct Corners {
  // Upper left and right, then lower left and right.
  std::uintptr_t from[4];
  std::uintptr_t to[2];

  PLUCK_ALWAYS_INLINE Corners(const Byte* top, const Byte* bottom, std::uintptr_t first,
                              const BilinearRows& rows, std::ptrdiff_t x)
      : from{address_of(top + rows.tile->left[x]), address_of(top + rows.tile->right[x]),
             address_of(bottom + rows.tile->left[x]), address_of(bottom + rows.tile->right[x])},
        to{first, first + static_cast<std::size_t>(rows.row_step)} {}
};

// With kMoves, each address then moves past its group, which costs nothing next to its access.
template <class Blend, int kRows, bool kMoves>
PLUCK_ALWAYS_INLINE void blend_group(Corners& at, std::size_t offset, int32_t across,
                                     const int32_t (&down)[2], Dtype dtype) {
  constexpr std::size_t kBytes = Blend::kCount * sizeof(typename Blend::Element);
  const auto read = [&](int corner) PLUCK_INLINE_LAMBDA {
    const auto v = Blend::read(at.from[corner] + offset, dtype);
    if constexpr (kMoves) keep_in_register(at.from[corner] += kBytes);
    return v;
  };
  const auto upper_left = read(0), upper = Blend::across(upper_left, read(1), across);
  const auto lower_left = read(2), lower = Blend::across(lower_left, read(3), across);
  PLUCK_UNROLL(2)
  for (int row = 0; row < kRows; ++row) {
    Blend::write(at.to[row] + offset, dtype, Blend::down(upper, lower, down[row]));
    if constexpr (kMoves) keep_in_register(at.to[row] += kBytes);
  }
}

// Goes along the row once for each group of kChannels, so that they need no loop of their own.
template <class Blend, int kRows, std::size_t kChannels>
void blend_by_group(const BilinearRows& given) {
  const BilinearRows rows = given;
  for (std::ptrdiff_t group = 0; group < given.groups.size; ++group) {
    const Byte* const top = given.top + group * given.groups.from_step;
    const Byte* const bottom = given.bottom + group * given.groups.from_step;
    std::uintptr_t to = address_of(given.to + group * given.groups.to_step);
    std::ptrdiff_t x = 0;
    do {
      Corners at(top, bottom, to, rows, x);
      const int32_t weight = rows.tile->weight[x];
      PLUCK_UNROLL(3)
      for (std::size_t c = 0; c < kChannels; ++c) {
        blend_group<Blend, kRows, false>(at, c * sizeof(typename Blend::Element), weight,
                                         rows.weights, rows.dtype);
      }
      keep_in_register(to += static_cast<std::size_t>(rows.column_step));
    } while (++x != rows.columns);
  }
}

// For adjacent groups, in the order of memory.
template <class Blend, int kRows>
void blend_by_pixel(const BilinearRows& rows) {
  constexpr std::size_t kBytes = Blend::kCount * sizeof(typename Blend::Element);
  const int32_t down[] = {rows.weights[0], rows.weights[1]};
  std::ptrdiff_t x = 0;
  do {
    Corners at(rows.top, rows.bottom, address_of(rows.to + x * rows.column_step), rows, x);
    const int32_t across = rows.tile->weight[x];
    std::size_t offset = 0;
    std::ptrdiff_t left = rows.groups.size;
    do {
      // x86 adds an index for nothing, and has no access that moves its address.
      blend_group<Blend, kRows, !kSuperscalar>(at, offset, across, down, {});
      if constexpr (kSuperscalar) offset += kBytes;
    } while (--left != 0);
  } while (++x != rows.columns);
}

template <class Blend>
PLUCK_ALWAYS_INLINE BilinearKernel pixel_kernel() {
  return {{blend_by_pixel<Blend, 1>, blend_by_pixel<Blend, 2>}, Blend::kCount};
}

template <class Blend>
PLUCK_ALWAYS_INLINE BilinearKernel scalar_kernel(std::ptrdiff_t adjacent) {
  if constexpr (kPreferSize) return {{blend_by_group<Blend, 1, 1>, nullptr}, 1};
  if (!kHasFloatVectors && adjacent > 3) return pixel_kernel<Blend>();
  // RGB.
  if (adjacent == 3) return {{blend_by_group<Blend, 1, 3>, blend_by_group<Blend, 2, 3>}, 3};
  return {{blend_by_group<Blend, 1, 1>, blend_by_group<Blend, 2, 1>}, 1};
}

#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
// It has no lanes if no vector suits.
BilinearKernel vector_kernel(Dtype dtype, std::ptrdiff_t adjacent) {
  if (adjacent < kLanes<int32_t>) return {};
  if (is_built_among<PLUCK_BUILD_I8>(dtype)) return pixel_kernel<ByteBlend<VectorLanes<int32_t>>>();
  if (kHasFloatVectors && is_built_among<PLUCK_BUILD_F32>(dtype))
    return pixel_kernel<FloatBlend<FloatLanes>>();
  return {};
}
#endif
