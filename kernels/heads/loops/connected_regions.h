// Connected-component labelling, row by row.
#pragma once

#include "kernels/heads/scores.h"

namespace pluck::detail {

// The greatest height and width of a map.
inline constexpr std::ptrdiff_t kLargestMap = UINT16_MAX;

// Adjacent cells of a row that are above the threshold. The run at the root of a tree of connected
// runs also describes their region so far.
struct Run {
  // The region's best cell: its key, and its row-major position in the maps.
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

  RegionFinder(Isa isa, const Scores& maps, const KeyRange& passing, bool diagonals, Run* runs)
      : maps_(maps), passing_(passing), runs_(runs), isa_(isa), reach_(diagonals ? 1 : 0) {}

  // Null after the last. The maps are not empty, and no side exceeds kLargestMap.
  const Run* next();
  // One past the last row of the region that `next` gave.
  std::ptrdiff_t bottom() const { return row_; }

 private:
  struct RunList {
    std::ptrdiff_t begin = 0;
    std::ptrdiff_t end = 0;
  };

  void read_row();
  void connect_rows();
  Run& root_of(std::ptrdiff_t run) const;

  const Scores& maps_;
  const KeyRange& passing_;
  Run* runs_;
  Isa isa_;
  std::uint8_t reach_;
  std::ptrdiff_t channel_ = 0;
  // Each map is followed by an empty row, which ends its regions.
  std::ptrdiff_t row_ = -1;
  RunList above_;
  RunList current_;
};

}  // namespace pluck::detail
