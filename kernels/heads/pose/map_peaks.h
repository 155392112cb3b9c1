// SPDX-License-Identifier: Apache-2.0
// The greatest cell of each of the maps [H, W, C], which have cells.
#pragma once

#include "kernels/common/tuning.h"
#include "kernels/heads/scores.h"

namespace pluck::detail {

inline const Byte* cell_at(const Scores& maps, const Byte* map, std::ptrdiff_t cell) {
  const auto [rows, columns, channels] = maps.axis;
  return map + cell / columns.size * rows.step + cell % columns.size * columns.step;
}

// Finds the row-major cell of the peak of some of the `count` maps from `first` on, and returns of
// how many. Rows that do not join need half of `cells` for their own peaks.
std::ptrdiff_t find_peaks(Isa isa, const Scores& maps, const Byte* first, std::ptrdiff_t count,
                          std::ptrdiff_t (&cells)[tuning::kHeadArgmaxTile]);

// Calls `visit(channel, x, y, peak)` for each map in turn.
template <class Visit>
PLUCK_ALWAYS_INLINE void each_peak(Isa isa, const Scores& maps, Visit visit) {
  const auto [rows, columns, channels] = maps.axis;
  std::ptrdiff_t cells[tuning::kHeadArgmaxTile];
  for (std::ptrdiff_t channel = 0, i = 0, found = 0; channel < channels.size; ++channel) {
    const Byte* const map = maps.first + channel * channels.step;
    if (i == found) {
      found = find_peaks(isa, maps, map, channels.size - channel, cells);
      i = 0;
    }
    const std::ptrdiff_t cell = cells[i++];
    visit(channel, cell % columns.size, cell / columns.size, cell_at(maps, map, cell));
  }
}

}  // namespace pluck::detail
