// The loops of bilinear_rows.h. A `Blend` has the arithmetic of one dtype, on one lane or a vector.
#include "kernels/spatial/loops/lane_groups.isa.h"

// Helium has forms of its own for these three.
template <class V, class Weight>
PLUCK_ALWAYS_INLINE V weighted_sum(V a, Weight of_a, V b, Weight of_b) {
  return a * of_a + b * of_b;
}
template <class V, class Weight>
PLUCK_ALWAYS_INLINE V add_product(V sum, V v, Weight weight) {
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
    return weighted_sum(left, 1 - weight, right, weight);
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

// One group of channels of one column. The addresses are those of the group in `rows`' three rows.
template <class Blend, int kRows, std::size_t kUnits>
PLUCK_ALWAYS_INLINE void blend_group(const BilinearRows& rows, std::uintptr_t top,
                                     std::uintptr_t bottom, std::uintptr_t to, std::size_t left,
                                     std::size_t right, int32_t weight) {
  PLUCK_UNROLL(3)
  for (std::size_t unit = 0; unit < kUnits; ++unit) {
    const std::size_t at = unit * Blend::kCount * sizeof(typename Blend::Element);
    const auto across = [&](std::uintptr_t row) PLUCK_INLINE_LAMBDA {
      return Blend::across(Blend::read(row + left + at, rows.dtype),
                           Blend::read(row + right + at, rows.dtype), weight);
    };
    const auto upper = across(top), lower = across(bottom);
    Blend::write(to + at, rows.dtype, Blend::down(upper, lower, rows.weights[0]));
    if constexpr (kRows == 2) {
      Blend::write(to + static_cast<std::size_t>(rows.row_step) + at, rows.dtype,
                   Blend::down(upper, lower, rows.weights[1]));
    }
  }
}

// Goes along the row once for each group, so that few channels need no loop of their own.
template <class Blend, int kRows, std::size_t kUnits>
void blend_by_group(const BilinearRows& given) {
  const BilinearRows rows = given;
  for (std::ptrdiff_t group = 0; group < given.groups.size; ++group) {
    const std::uintptr_t top = address_of(given.top + group * given.groups.from_step);
    const std::uintptr_t bottom = address_of(given.bottom + group * given.groups.from_step);
    std::uintptr_t to = address_of(given.to + group * given.groups.to_step);
    const ColumnTile& tile = *rows.tile;
    std::ptrdiff_t x = 0;
    do {
      blend_group<Blend, kRows, kUnits>(rows, top, bottom, to,
                                        static_cast<std::size_t>(tile.left[x]),
                                        static_cast<std::size_t>(tile.right[x]), tile.weight[x]);
      keep_in_register(to += static_cast<std::size_t>(rows.column_step));
    } while (++x != rows.columns);
  }
}

// In the order of memory, for a cache. The groups are adjacent.
template <class Blend, int kRows>
void blend_by_pixel(const BilinearRows& given) {
  constexpr std::size_t kBytes = Blend::kCount * sizeof(typename Blend::Element);
  const BilinearRows rows = given;
  const std::size_t end = static_cast<std::size_t>(rows.groups.size) * kBytes;
  for (std::ptrdiff_t x = 0; x < rows.columns; ++x) {
    const auto left = static_cast<std::size_t>(rows.tile->left[x]);
    const auto right = static_cast<std::size_t>(rows.tile->right[x]);
    const int32_t weight = rows.tile->weight[x];
    const std::uintptr_t to = address_of(rows.to + x * rows.column_step);
    for (std::size_t at = 0; at != end; at += kBytes) {
      blend_group<Blend, kRows, 1>(rows, address_of(rows.top) + at, address_of(rows.bottom) + at,
                                   to + at, left, right, weight);
    }
  }
}

template <class Blend, std::size_t kUnits>
PLUCK_ALWAYS_INLINE BilinearKernel group_kernel() {
  return {
      {blend_by_group<Blend, 1, kUnits>, kPreferSize ? nullptr : blend_by_group<Blend, 2, kUnits>},
      Blend::kCount * std::ptrdiff_t{kUnits}};
}

// Three at a time suit RGB, and share the cost of a column among any number of channels.
template <class Blend>
PLUCK_ALWAYS_INLINE BilinearKernel tuned_kernel(std::ptrdiff_t left) {
  if constexpr (kSuperscalar && Blend::kCount > 1) {
    return {{blend_by_pixel<Blend, 1>, blend_by_pixel<Blend, 2>}, Blend::kCount};
  } else {
    if (!kPreferSize && left >= 3 * Blend::kCount) return group_kernel<Blend, 3>();
    return group_kernel<Blend, 1>();
  }
}

#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
// It has no lanes if no vector suits.
BilinearKernel vector_kernel(Dtype dtype, std::ptrdiff_t adjacent, std::ptrdiff_t left) {
  if (adjacent < kLanes<int32_t>) return {};
  if (is_built_among<PLUCK_BUILD_I8>(dtype))
    return tuned_kernel<ByteBlend<VectorLanes<int32_t>>>(left);
  if (kHasFloatVectors && is_built_among<PLUCK_BUILD_F32>(dtype))
    return tuned_kernel<FloatBlend<FloatLanes>>(left);
  return {};
}
#endif
