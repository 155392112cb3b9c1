// SPDX-License-Identifier: Apache-2.0
// The loops of mask_rows.h for prototypes of bytes.

inline std::int32_t coefficient(const MaskRow& row, std::ptrdiff_t k) {
  return load<std::int32_t>(row.coefficients + 4 * k);
}

// Four cells from `x` on, which share the loads of the coefficients.
template <class T>
PLUCK_ALWAYS_INLINE void fill_four(const MaskRow& row, std::ptrdiff_t x) {
  const auto [depth, plane_step] = row.prototypes.axis[0];
  const std::ptrdiff_t step = row.prototypes.axis[2].step;
  const Byte* at = row.first + x * step;
  std::int32_t sums[4] = {};
  for (std::ptrdiff_t k = 0; k < depth; ++k, at = advanced(at, plane_step)) {
    const std::int32_t factor = coefficient(row, k);
    PLUCK_UNROLL(4)
    for (int i = 0; i < 4; ++i) sums[i] += factor * load<T>(at + i * step);
  }
  PLUCK_UNROLL(4)
  for (int i = 0; i < 4; ++i) row.out[(x + i) * row.out_step] = sums[i] > row.bias ? 1 : 0;
}

#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
// Cells are adjacent, in the prototypes and in the mask, and fill at least a vector of i32.
template <class T, bool kIsOneVector>
void fill_from_planes(const MaskRow row) {
  using Lane = std::int32_t;
  // Two vectors make a block. In a short row they overlap.
  const std::ptrdiff_t cells = lesser<std::ptrdiff_t>(2 * kLanes<Lane>, row.count),
                       second = cells - kLanes<Lane>;
  const auto [depth, plane_step] = row.prototypes.axis[0];
  for (std::ptrdiff_t next = 0; next < row.count; next += cells) {
    // The last block overlaps the one before.
    const std::ptrdiff_t x = lesser(next, row.count - cells);
    const Byte* at = row.first + x;
    Vec<Lane> low = splat<Lane>(0), high = low;
    for (std::ptrdiff_t k = 0; k < depth; ++k, at = advanced(at, plane_step)) {
      const Lane factor = coefficient(row, k);
      low = low + vload_widened<Lane, T>(at) * factor;
      if (!kIsOneVector) high = high + vload_widened<Lane, T>(at + second) * factor;
    }
    const auto write = [&](std::ptrdiff_t cell, Vec<Lane> sums) {
      vstore_narrowed<std::uint8_t>(
          row.out + cell, select_greater(sums, splat(row.bias), splat<Lane>(1), splat<Lane>(0)));
    };
    write(x, low);
    if (!kIsOneVector) write(x + second, high);
  }
}

// A cell's prototypes are adjacent, and fill whole vectors of i32.
template <class T>
void fill_from_cells(const MaskRow row) {
  using Lane = std::int32_t;
  const std::ptrdiff_t depth = row.prototypes.axis[0].size, step = row.prototypes.axis[2].step;
  for (std::ptrdiff_t x = 0; x < row.count; ++x) {
    const Byte* const cell = row.first + x * step;
    Vec<Lane> sums = splat<Lane>(0);
    for (std::ptrdiff_t k = 0; k < depth; k += kLanes<Lane>) {
      sums = sums + vload_widened<Lane, T>(cell + k) * vload<Lane>(row.coefficients + 4 * k);
    }
    row.out[x * row.out_step] = reduce_sum(sums) > row.bias ? 1 : 0;
  }
}
#endif

template <class T>
void fill_exactly(const MaskRow& given) {
  const MaskRow row = given;
  const auto [depth, plane_step] = row.prototypes.axis[0];
  const std::ptrdiff_t step = row.prototypes.axis[2].step;
#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
  constexpr std::ptrdiff_t kCells = kLanes<std::int32_t>;
  if (step == 1 && row.out_step == 1 && row.count >= kCells) {
    return row.count == kCells ? fill_from_planes<T, true>(row) : fill_from_planes<T, false>(row);
  }
  if (plane_step == 1 && depth % kCells == 0) return fill_from_cells<T>(row);
#endif
  std::ptrdiff_t x = 0;
  for (; !kPreferSize && row.count - x >= 4; x += 4) fill_four<T>(row, x);
  for (; x < row.count; ++x) {
    const Byte* at = row.first + x * step;
    std::int32_t sum = 0;
    for (std::ptrdiff_t k = 0; k < depth; ++k, at = advanced(at, plane_step)) {
      sum += coefficient(row, k) * load<T>(at);
    }
    row.out[x * row.out_step] = sum > row.bias ? 1 : 0;
  }
}
