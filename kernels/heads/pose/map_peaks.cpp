// SPDX-License-Identifier: Apache-2.0
#include "kernels/heads/pose/map_peaks.h"

#include "kernels/common/keys/key_screen.h"

namespace pluck::detail {
namespace {

// The elements of `width` bytes that the search for extremes takes at once.
constexpr std::ptrdiff_t searched_lanes(std::ptrdiff_t width) {
#if defined(PLUCK_USES_DSP) && !PLUCK_HAS_VECTORS
  return width == 1 ? 4 : 1;
#else
  return PLUCK_HAS_VECTORS ? (PLUCK_HAS_AVX2_PATH ? 32 : 16) / width : 1;
#endif
}

// How many neighbouring cells to search as further maps, where the maps are too few for the lanes.
std::ptrdiff_t cells_to_fold(const ExtremeLines& lines) {
  const auto width = static_cast<std::ptrdiff_t>(dtype_size(lines.rule.dtype));
  const std::ptrdiff_t lanes = searched_lanes(width);
  if (kPreferSize || lines.count == 1 || lines.count >= lanes || lines.line_step != width ||
      lines.step != lines.count * width) {
    return 1;
  }
  const std::ptrdiff_t fold =
      lesser(greater(2 * lanes, tuning::kLeastFoldedLines), tuning::kHeadArgmaxTile) / lines.count;
  return lines.length >= fold * tuning::kShortestFoldedLine ? fold : 1;
}

// Leaves in `cells` the peak of each map: the best of those of its `fold` lines, which `cells` has,
// and of its last few cells, which no line has.
PLUCK_NOINLINE void unfold_peaks(const Scores& maps, const Byte* first, std::ptrdiff_t count,
                                 std::ptrdiff_t fold, std::ptrdiff_t* cells) {
  const std::ptrdiff_t length = maps.axis[0].size * maps.axis[1].size, step = maps.axis[1].step;
  with_width<kBuiltData & ~dtypes_of_width(8)>(maps.axis[2].step, [&](auto bits) {
    using Bits = decltype(bits);
    const KeyCoding<Bits> coding(maps.dtype, Order::greatest_first);
    for (std::ptrdiff_t map = 0; map != count; ++map, first += sizeof(Bits)) {
      Bits best = 0;
      std::ptrdiff_t peak = PTRDIFF_MAX;
      const auto offer = [&](std::ptrdiff_t cell) PLUCK_INLINE_LAMBDA {
        const Bits key = coding.key(load<Bits>(first + cell * step));
        if (PLUCK_LIKELY(key < best) || (key == best && cell > peak)) return;
        best = key;
        peak = cell;
      };
      for (std::ptrdiff_t i = 0; i != fold; ++i) offer(cells[map + i * count] * fold + i);
      for (std::ptrdiff_t cell = length - length % fold; cell != length; ++cell) offer(cell);
      cells[map] = peak;
    }
  });
}

}  // namespace

std::ptrdiff_t find_peaks(Isa isa, const Scores& maps, const Byte* first, std::ptrdiff_t count,
                          std::ptrdiff_t (&cells)[tuning::kHeadArgmaxTile]) {
  const auto [rows, columns, channels] = maps.axis;
  const bool is_one_line =
      rows.size == 1 || rows.step - columns.step == columns.step * (columns.size - 1);
  const std::ptrdiff_t length = is_one_line ? rows.size * columns.size : columns.size;
  count = lesser(count, tuning::kHeadArgmaxTile / (is_one_line ? 1 : 2));
  ExtremeLines lines{first, count, channels.step, length, columns.step, cells, maps.argmax(isa)};
  const std::ptrdiff_t fold = is_one_line ? cells_to_fold(lines) : 1;
  lines.count *= fold;
  lines.step *= fold;
  lines.length /= fold;
  find_extremes(lines);
  if (fold > 1) unfold_peaks(maps, first, count, fold, cells);
  std::ptrdiff_t* const in_row = cells + count;
  lines.positions = in_row;
  for (std::ptrdiff_t y = 1; !is_one_line && y < rows.size; ++y) {
    lines.data += rows.step;
    find_extremes(lines);
    for (std::ptrdiff_t i = 0; i < count; ++i) {
      const Byte* const map = first + i * channels.step;
      const std::ptrdiff_t cell = y * columns.size + in_row[i];
      if (maps.key(cell_at(maps, map, cell)) > maps.key(cell_at(maps, map, cells[i]))) {
        cells[i] = cell;
      }
    }
  }
  return count;
}

}  // namespace pluck::detail
