// SPDX-License-Identifier: Apache-2.0
// Connected-component labelling, row by row.
#pragma once

#include "kernels/common/tuning.h"
#include "kernels/heads/scores.h"

namespace pluck::detail {

// The greatest height and width of a map.
inline constexpr std::ptrdiff_t kLargestMap = UINT16_MAX;

struct ConnectedRegion {
  // Its best cell: the key, and the row-major position in the maps.
  std::uint32_t key;
  std::uint32_t position;
  std::uint16_t left;
  std::uint16_t top;
  std::uint16_t right;
  std::uint16_t bottom;
} __attribute__((may_alias));

// Adjacent cells of a row that are above the threshold. The run at the root of a tree of connected
// runs also describes their region so far.
struct Run {
  std::uint32_t key;
  std::uint32_t position;
  std::uint16_t left;
  std::uint16_t top;
  std::uint16_t right;
  std::uint16_t begin;
  std::uint16_t end;
  std::uint16_t parent;
} __attribute__((may_alias));

// Yields the regions of all maps in turn, by union-find over the runs of two rows.
class RegionFinder {
 public:
  // The length of `runs`: two rows, in which every second cell may begin one.
  static std::ptrdiff_t runs_for(const Scores& maps) { return (maps.axis[1].size + 1) / 2 * 2; }

  // The maps are not empty, and no side exceeds kLargestMap.
  RegionFinder(Isa isa, const Scores& maps, const KeyRange& passing, bool diagonals, Run* runs);

  // False after the last, and then it starts again.
  bool next(ConnectedRegion& region);

 private:
  struct RunList {
    Run* begin;
    Run* end;
  };

  // The first and last column at which cells of a band may pass, less their low `column_shift_`
  // bits.
  struct Span {
    std::uint8_t first;
    std::uint8_t last;
  };

  // The rows fall into at most 32 bands. This has a bit for each in which cells of a map may pass.
  std::uint32_t& bands_of(std::ptrdiff_t channel) {
    return bands_[static_cast<std::size_t>(channel) % tuning::kRegionBandMaps];
  }
  void locate_cells(Isa isa, const KeyRange& passing);
  void read_row();
  void connect_rows();
  Run& root_of(Run* run) const;

  const Scores& maps_;
  Run* runs_;
  std::uint32_t least_key_;
  int reach_;
  int band_shift_ = 0;
  int column_shift_;
  std::ptrdiff_t channel_ = 0;
  // Each map is followed by an empty row, which ends its regions.
  std::ptrdiff_t row_ = -1;
  RunList above_;
  RunList current_;
  std::uint32_t bands_[tuning::kRegionBandMaps];
  Span spans_[32];
};

}  // namespace pluck::detail
