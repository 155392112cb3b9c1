// SPDX-License-Identifier: Apache-2.0
// From lines to a row of the result, by vectors. These exist only with `kGathersPixels`.
#pragma once

#include "kernels/spatial/camera/loops/resample_task.h"

namespace pluck::detail {

struct BlendedRow {
  // The first red or gray, and the steps from it. Those of the channels lead to green and blue.
  Byte* red;
  std::ptrdiff_t pixel_step;
  std::ptrdiff_t channel_step;
  // At least `kGroupColumns`.
  int columns;
  // What each level is XORed with: 0, or 0x80 for a signed result.
  int flip;
};

// Rounds the blend of two lines to levels. `weight` is that of `bottom`.
using BlendLoop = void (*)(const BlendedRow& row, const std::uint16_t* top,
                           const std::uint16_t* bottom, int weight);
// Null if vectors cannot write with these steps.
BlendLoop blend_loop(int channels, std::ptrdiff_t pixel_step, std::ptrdiff_t channel_step);

// For the area filter: adds `weight` times a line of `vectors` vectors to `sums`, which may hold
// anything if it `is_first`. And scales the sums to a line, by `reciprocal` / 2^31.
void add_line(const std::uint16_t* line, int vectors, int weight, bool is_first,
              std::int32_t* sums);
void scale_sums(const std::int32_t* sums, int vectors, std::uint32_t reciprocal,
                std::uint16_t* line);

}  // namespace pluck::detail
