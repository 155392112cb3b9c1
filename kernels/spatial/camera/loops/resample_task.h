// SPDX-License-Identifier: Apache-2.0
// Rows of results by vectors, for cores that can gather. A `ResampleLoop` resamples one row of the
// frame to a *line*: for each group of columns, a vector of each channel in 1/128 of a level. The
// loops that follow it are the same for every format.
#pragma once

#include "kernels/spatial/camera/loops/tap_walk.h"

#if !PLUCK_PREFER_SIZE && \
    (defined(PLUCK_USES_HELIUM) || defined(PLUCK_USES_NEON) || PLUCK_HAS_AVX2_PATH)
#define PLUCK_GATHERS_PIXELS 1
#else
#define PLUCK_GATHERS_PIXELS 0
#endif

namespace pluck::detail {

inline constexpr bool kGathersPixels = PLUCK_GATHERS_PIXELS != 0;
inline constexpr int kGroupColumns = PLUCK_HAS_AVX2_PATH ? 16 : 8;

// Only Helium gathers from memory. The others shuffle: each 8 columns take their bytes from a few
// windows of 16, which follow each other in the row.
#if defined(PLUCK_USES_HELIUM)
inline constexpr bool kGathersFromWindows = false;
#else
inline constexpr bool kGathersFromWindows = true;
#endif
inline constexpr int kWindowColumns = 8;
inline constexpr int kWindowBytes = 16;
// An index is a byte, and 255 must lie in no window.
inline constexpr int kMostWindows = 15;

// Where there are gathers, the loops by pixels only serve unusual frames. But Helium's take a cycle
// or more for each lane, which three of them do not repay if the nearest filter just moves bytes.
constexpr bool has_packed_loops(FrameFilter filter, bool moves_color_bytes) {
  if (!kGathersPixels) return !kPreferSize;
  return !kGathersFromWindows && filter == FrameFilter::nearest && moves_color_bytes;
}

// On a microcontroller that has faster loops for every usual frame, all formats and filters share
// one general loop, to save flash.
inline constexpr bool kSharesGeneralLoop = !kSuperscalar && !kPreferSize;

// No group is partial: the second begins early instead, and repeats some columns of the first.
struct ColumnGroup {
  // The bytes to each first sample, from the first window or else from the row's start.
  std::uint16_t offsets[kGroupColumns];
  // Bilinear: the second sample's weight in 1/2^15, negated so that 1 fits. Area: the first
  // sample's, less a unit if the taps start one sample early to stay within the row.
  std::int16_t weights[kGroupColumns];
  std::uint16_t window_starts[2];
  // See sparse_columns.h.
  std::uint16_t slot_starts[kGathersFromWindows ? kGroupColumns : 1];
};

struct ResampleTask {
  const FrameBytes* frame;
  const ColumnGroup* groups;
  int group_count;
  int windows;
  // 0 if the windows lie in the frame itself.
  int slot_bytes;
  // The samples that are read for each result, and the bytes between them.
  int taps;
  int next;
  AreaWeights across;
};

// The area filter's line holds its sums, without their low 8 bits.
using ResampleLoop = void (*)(const ResampleTask& task, int y, std::uint16_t* line);

}  // namespace pluck::detail
