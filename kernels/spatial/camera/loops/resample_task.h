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
// An index must be a byte that is not negative.
inline constexpr int kMostWindows = 8;

// No group is partial: the second begins early instead, and repeats some columns of the first.
struct ColumnGroup {
  // The bytes to each first sample, from the first window or else from the row's start.
  std::uint16_t offsets[kGroupColumns];
  // Bilinear: the second sample's weight in 1/2^15, negated so that 1 fits. Area: the first
  // sample's, less a unit if the taps start one sample early to stay within the row.
  std::int16_t weights[kGroupColumns];
  std::uint16_t window_starts[2];
};

struct ResampleTask {
  const FrameBytes* frame;
  const ColumnGroup* groups;
  int group_count;
  int windows;
  // The samples that are read for each result, and the bytes between them.
  int taps;
  int next;
  AreaWeights across;
};

// The area filter's line holds its sums, without their low 7 bits.
using ResampleLoop = void (*)(const ResampleTask& task, int y, std::uint16_t* line);

}  // namespace pluck::detail
