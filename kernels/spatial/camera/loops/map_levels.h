// SPDX-License-Identifier: Apache-2.0
// Loops from a row of levels to the result's elements, for results that a first pass cannot write.
// These exist only with `kGathersPixels`.
#pragma once

#include "kernels/spatial/camera/level_map.h"

namespace pluck::detail {

// Writes `count` elements of `width` bytes, `step` apart, by a table with one for each level.
void look_up_levels(const Byte* levels, int count, const Byte* table, std::ptrdiff_t width,
                    Byte* to, std::ptrdiff_t step);

// The factors and terms of a `LevelMap`, repeated so that a vector can start at any channel.
struct RepeatedMap {
  static constexpr int kLength = 10;
  explicit RepeatedMap(const LevelMap& map) : shift(map.shift) {  // NOLINT(*-member-init)
    for (int i = 0; i < kLength; ++i) factors[i] = map.factors[i % 3], terms[i] = map.terms[i % 3];
  }

  std::int32_t factors[kLength];
  std::int32_t terms[kLength];
  int shift;
};

// Maps the adjacent levels of `pixels` pixels, at least a group, to adjacent elements. They have
// three channels, or in a planar loop only `channel`.
using DenseLevelLoop = void (*)(const RepeatedMap& map, int channel, const Byte* levels, int pixels,
                                Byte* to);
// Null if there are no vectors for the dtype.
DenseLevelLoop dense_level_loop(Dtype dtype, bool is_planar);

}  // namespace pluck::detail
