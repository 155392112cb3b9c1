// The thresholds and buffer sizes of the heads kernels.
#pragma once

#include "kernels/common/tuning.h"
#include "platform/target.h"

namespace pluck::detail::tuning {

// The boxes, frames or maps whose argmax a head finds at once, with a word of stack for each. It
// spreads the set-up of the search, and fills whole vectors of bytes where lines lie side by side.
inline constexpr std::ptrdiff_t kHeadArgmaxTile = by_profile(32, 128);

// The elements above a threshold that a head finds at once, with two words of stack for each.
inline constexpr std::ptrdiff_t kHeadHitBatch = by_profile(8, 32);

// The boxes whose classes a detector scans one after another, with a bit of stack for each.
inline constexpr std::ptrdiff_t kDetectBoxTile = by_profile(1024, 8192);

// From so many classes on, the greatest byte of each box rules it out sooner than a scan does.
inline constexpr std::ptrdiff_t kLeastMaximaClasses = 16;

// From so many classes on, the row of one box repays the set-up of a scan.
inline constexpr std::ptrdiff_t kLeastScannedClasses = 32;

// After so many hits in adjacent boxes, as many boxes more are read without a scan before them.
inline constexpr std::ptrdiff_t kDetectStreak = 4;

// Testing one cell for a peak costs as much as so many cells do in vectors. Those take over once
// the hits have cost `kPeakCrowd` more, and search `kPeakStripRows` rows and `kPeakBlock` cells
// further, which spreads their set-up.
inline constexpr std::ptrdiff_t kPeakHitElements = 16;
inline constexpr std::ptrdiff_t kPeakCrowd = 128;
inline constexpr std::ptrdiff_t kPeakStripRows = 8;
inline constexpr std::ptrdiff_t kPeakBlock = 512;

// The maps for which `heatmap_regions` notes where cells pass, with a word of stack for each; the
// others share these notes. It gives up once more than one cell in `kRegionSparseness` passes.
inline constexpr std::ptrdiff_t kRegionBandMaps = by_profile(16, 128);
inline constexpr std::ptrdiff_t kRegionSparseness = 16;

// The regions whose boxes it remembers, with 16 bytes of stack for each. More take a second pass.
inline constexpr std::ptrdiff_t kRememberedRegions = by_profile(16, 128);

// The labels that `classify` finds in a pass when it has only its least scratch, which is promised
// to be under 256 bytes: 8 for each, and 7 for alignment.
inline constexpr std::ptrdiff_t kClassifyLeastBatch = 31;

}  // namespace pluck::detail::tuning
