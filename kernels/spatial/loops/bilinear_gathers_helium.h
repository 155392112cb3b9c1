// SPDX-License-Identifier: Apache-2.0
// Bilinear resizing with a column in each lane, for channels that are few or apart. Include it
// after bilinear_rows.isa.h.
#pragma once

#if defined(PLUCK_USES_HELIUM) && !PLUCK_PREFER_SIZE
namespace pluck::detail::baseline {
namespace {

// The upper or lower row of four columns.
template <class Element>
PLUCK_ALWAYS_INLINE auto gather_across(const Byte* row, const ColumnTile& tile, std::ptrdiff_t x) {
  const auto* const from = reinterpret_cast<const int8_t*>(row);
  const auto gather = [&](const std::ptrdiff_t* offsets) PLUCK_INLINE_LAMBDA {
    const uint32x4_t at = native(vload<uint32_t>(offsets + x));
    return from_native<int32_t>(
        sizeof(Element) == 1
            ? vldrbq_gather_offset_s32(from, at)
            : vldrwq_gather_offset_s32(reinterpret_cast<const int32_t*>(from), at));
  };
  const Vec<int32_t> left = gather(tile.left), right = gather(tile.right);
  const Vec<int32_t> weight = vload<int32_t>(tile.weight + x);
  if constexpr (sizeof(Element) == 1) {
    return add_product((right - left) * weight, left, kWholeWeight);
  } else {
    const Vec<Element> of_right = vcast<Element>(weight);
    return vfma(vcast<Element>(right), of_right,
                vcast<Element>(left) * (splat<Element>(1) - of_right));
  }
}

// For at least four columns. The last four move back to fit.
template <class Blend, int kRows>
void blend_by_gathers(const BilinearRows& rows) {
  using Element = typename Blend::Element;
  const uint32x4_t places = native(iota<uint32_t>() * static_cast<uint32_t>(rows.column_step));
  const auto scatter = [&](Byte* to, typename Blend::V v) PLUCK_INLINE_LAMBDA {
    const int32x4_t lanes = native(vcast<int32_t>(v));
    if constexpr (sizeof(Element) == 1)
      vstrbq_scatter_offset_s32(reinterpret_cast<int8_t*>(to), places, lanes);
    if constexpr (sizeof(Element) == 4)
      vstrwq_scatter_offset_s32(reinterpret_cast<int32_t*>(to), places, lanes);
  };
  const ColumnTile& tile = *rows.tile;
  const std::ptrdiff_t last = rows.columns - 4, column_step = rows.column_step,
                       row_step = rows.row_step;
  const int32_t weights[] = {rows.weights[0], rows.weights[1]};
  gather_barrier();
  for (std::ptrdiff_t channel = 0; channel < rows.groups.size; ++channel) {
    const Byte* const top = rows.top + channel * rows.groups.from_step;
    const Byte* const bottom = rows.bottom + channel * rows.groups.from_step;
    Byte* const to = rows.to + channel * rows.groups.to_step;
    for (std::ptrdiff_t next = 0; next < last + 4; next += 4) {
      const std::ptrdiff_t x = lesser(next, last);
      const auto upper = gather_across<Element>(top, tile, x),
                 lower = gather_across<Element>(bottom, tile, x);
      scatter(to + x * column_step, Blend::down(upper, lower, weights[0]));
      if constexpr (kRows == 2)
        scatter(to + x * column_step + row_step, Blend::down(upper, lower, weights[1]));
    }
  }
  gather_barrier();
}

template <class Blend>
PLUCK_ALWAYS_INLINE BilinearKernel gather_kernel() {
  return {{blend_by_gathers<Blend, 1>, blend_by_gathers<Blend, 2>}, 1};
}

}  // namespace
}  // namespace pluck::detail::baseline
#endif
