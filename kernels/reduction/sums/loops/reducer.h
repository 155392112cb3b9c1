// SPDX-License-Identifier: Apache-2.0
// What a reduction brings to the driver of reduce_axes.h.
#pragma once

#include <pluck/dtype.h>
#include <pluck/isa.h>

#include "kernels/common/running_address.h"
#include "kernels/common/tuning.h"

namespace pluck::detail {

// `count` lines of `length` terms, with steps in bytes. The lines are rows if their terms are
// adjacent, and columns if the lines themselves are. Only those of a reduction that
// accepts no terms may be empty, and their steps are then 0.
struct FoldLines {
  const Byte* data;
  std::ptrdiff_t count;
  std::ptrdiff_t line_step;
  std::ptrdiff_t length;
  std::ptrdiff_t step;
  // An array, with a result for each line.
  Byte* results;
  // What a mean multiplies its results by.
  float scale;
  Dtype dtype;
  Isa isa;
};

// A line's rounding may depend on whether it is folded together with its neighbours. So lines are
// only ever parted at multiples of `kLineGroup`, the most lanes of floats, unless they are rows of
// more than `kLongestGroupedRow`, which are folded one by one.
inline constexpr std::ptrdiff_t kLineGroup = 8;
inline constexpr std::ptrdiff_t kLongestGroupedRow = 24;

// The results of some lines. If their terms come in several runs, it has two planes.
struct FoldTile {
  static constexpr std::ptrdiff_t kPlaneBytes = tuning::kFoldTileBytes / 2;
  static_assert(kPlaneBytes % (kLineGroup * 8) == 0);

  Byte* totals() { return bytes; }
  Byte* partials() { return bytes + kPlaneBytes; }
  // Those of Kahan's sum, from 0. They take the place of half of the totals.
  Byte* compensations() { return bytes + kPlaneBytes / 2; }

  alignas(8) Byte bytes[tuning::kFoldTileBytes];
};

struct Reducer {
  // The most terms that a run of such lines should have. Their terms are `width` bytes wide.
  std::ptrdiff_t run_length(std::ptrdiff_t length, std::ptrdiff_t step,
                            std::ptrdiff_t width) const {
    if (step == width) return longest_row;
    const bool is_far = kSuperscalar && merges_cheaply && step >= tuning::kLeastFarStep &&
                        (length - 1) * step >= tuning::kLeastUncachedBytes;
    return is_far ? tuning::kFarRunTerms : longest_run;
  }

  // Reduces each line to a result.
  void (*fold)(const FoldLines& lines);
  // Takes the partials, which came from `lines`, into the totals.
  void (*merge)(FoldTile& tile, const FoldLines& lines);
  // Makes `count` elements of the output, `step` bytes apart, of as many results.
  void (*store)(const Reducer& reducer, const Byte* results, std::ptrdiff_t count, Byte* out,
                std::ptrdiff_t step);
  // The most terms that `fold` takes at once, of a row and of any other line. More could overflow
  // its lanes, or round too often.
  std::ptrdiff_t longest_row = PTRDIFF_MAX;
  std::ptrdiff_t longest_run = PTRDIFF_MAX;
  // `store` multiplies by it, unless `fold` writes to the output and so must.
  float scale = 1;
  // If these are equal, a result is an element of the output.
  std::uint8_t result_width;
  std::uint8_t out_width;
  // Whether `merge` costs no more than a term does.
  bool merges_cheaply = false;
  // Whether `merge` uses the compensations.
  bool is_compensated = false;
  // Whether the terms must come in row-major order.
  bool keeps_order = false;
};

}  // namespace pluck::detail
