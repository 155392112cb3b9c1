// SPDX-License-Identifier: Apache-2.0
// Fits any call to the loops that search a line in each lane, a tile of lines at a time.
#pragma once

#include "kernels/common/tuning.h"
#include "kernels/reduction/loops/extreme_lines.h"

namespace pluck::detail {

// The most elements that a byte lane counts.
inline constexpr std::ptrdiff_t kLongestByteLine = 255;

// Those loops get forward walks and an array for their positions, which then become any results.
// Long lines of bytes are searched in rounds.
template <Order kOrder>
PLUCK_COLD void search_through_tile(const ExtremeLines& lines) {
  std::ptrdiff_t best[tuning::kExtremeTileLines];
  alignas(4) Byte in_round[tuning::kExtremeTileLines];
  const std::ptrdiff_t final = lines.length - 1;
  const bool last = lines.rule.last;
  constexpr DtypeSet kBytes = dtypes_of_width(1);
  const bool are_bytes = (kBuiltData & ~kBytes) == 0 || is_among(lines.rule.dtype, kBytes);
  const bool has_rounds = are_bytes && lines.length > kLongestByteLine;
  ExtremeLines tile = lines;
  tile.count = lesser(lines.count, tuning::kExtremeTileLines);
  tile.step = last ? -lines.step : lines.step;
  tile.rule.last = false;
  // The final tile overlaps the one before it.
  for (std::ptrdiff_t first = 0; first < lines.count; first += tile.count) {
    first = lesser(first, lines.count - tile.count);
    const Byte* const start =
        lines.data + first * lines.line_step + (last ? final * lines.step : 0);
    for (std::ptrdiff_t done = 0; done <= final; done += tile.length) {
      tile.data = start + done * tile.step;
      tile.length = has_rounds ? lesser(lines.length - done, kLongestByteLine) : lines.length;
      tile.positions = done == 0 ? static_cast<void*>(best) : in_round;
      tile.result_width = tile.result_step = done == 0 ? kPositionBytes : 1;
      choose_extreme_loop<kOrder>(tile)(tile);
      const IntegerKeys<Byte> keys(lines.rule.dtype, kOrder);
      for (std::ptrdiff_t i = 0; done != 0 && i < tile.count; ++i) {
        const Byte* const line = start + i * tile.line_step;
        const std::ptrdiff_t turn = done + in_round[i];
        if (keys(line[turn * tile.step]) > keys(line[best[i] * tile.step])) best[i] = turn;
      }
    }
    for (std::ptrdiff_t i = 0; i < tile.count; ++i) {
      store_result<void>(lines.result(first + i), lines.result_width,
                         last ? final - best[i] : best[i],
                         start + i * tile.line_step + best[i] * tile.step);
    }
  }
}

}  // namespace pluck::detail
