// SPDX-License-Identifier: Apache-2.0
// Maps [H, W, C] as runs that are as long, and as dense, as their layout allows.
#pragma once

#include "kernels/heads/scores.h"

namespace pluck::detail {

struct MapRuns {
  // The maps are not empty.
  explicit MapRuns(const Scores& maps) {
    const auto [rows, columns, channels] = maps.axis;
    const bool is_interleaved = columns.step - channels.step == channels.step * (channels.size - 1);
    depth = is_interleaved ? channels.size : 1;
    planes = is_interleaved ? 1 : channels.size;
    row_length = columns.size * depth;
    run = maps.run(maps.first, is_interleaved ? 2 : 1);
    joined_rows = rows.step - run.step == run.step * (row_length - 1) ? rows.size : 1;
    run.count = row_length * joined_rows;
  }

  // Points `run` at each in turn, and calls `visit()`.
  template <class Visit>
  void each(const Scores& maps, Visit visit) {
    for (plane = 0; plane != planes; ++plane) {
      for (top = 0; top != maps.axis[0].size; top += joined_rows) {
        run.first = maps.at(top, 0) + plane * maps.axis[2].step;
        visit();
      }
    }
  }

  // The row-major position in the maps of element `i` of the run.
  std::uint32_t position(std::ptrdiff_t i) const {
    return static_cast<std::uint32_t>((top * row_length + i) * planes + plane);
  }

  KeyRun run;
  // The channels that a run interleaves, and those that lie in runs of their own. One of them is 1.
  std::ptrdiff_t depth;
  std::ptrdiff_t planes;
  // A run is `joined_rows` rows of so many elements, from row `top` of `plane`.
  std::ptrdiff_t row_length;
  std::ptrdiff_t joined_rows;
  std::ptrdiff_t plane = 0;
  std::ptrdiff_t top = 0;
};

}  // namespace pluck::detail
