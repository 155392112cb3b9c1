#include "kernels/heads/loops/connected_regions.h"

#include "kernels/sorting/loops/key_search.h"

namespace pluck::detail {
namespace {

void keep_best(Run& run, std::uint32_t key, std::uint32_t position) {
  if (key > run.key || (key == run.key && position < run.position)) {
    run.key = key;
    run.position = position;
  }
}

}  // namespace

// Roots always lie in the current row, so a run above that is still a root has ended its region.
const Run* RegionFinder::next() {
  PLUCK_ASSERT(channel_ < maps_.axis[2].size && maps_.axis[1].size <= kLargestMap);
  for (;;) {
    while (above_.begin != above_.end) {
      const std::ptrdiff_t run = above_.begin++;
      if (runs_[run].parent == run) return runs_ + run;
    }
    if (row_++ == maps_.axis[0].size) {
      if (++channel_ == maps_.axis[2].size) return nullptr;
      row_ = 0;
    }
    above_ = current_;
    current_.begin = current_.end = above_.begin == 0 ? runs_for(maps_) / 2 : 0;
    if (row_ != maps_.axis[0].size) read_row();
    connect_rows();
  }
}

void RegionFinder::read_row() {
  const auto [rows, columns, channels] = maps_.axis;
  const KeyRun cells = maps_.run(maps_.at(row_, 0) + channel_ * channels.step, 1);
  for (std::ptrdiff_t x = 0; (x = find_in_range(isa_, cells, x, passing_)) != cells.count;) {
    Run& run = runs_[current_.end];
    run.parent = static_cast<std::uint16_t>(current_.end++);
    run.left = run.begin = static_cast<std::uint16_t>(x);
    run.top = static_cast<std::uint16_t>(row_);
    run.key = 0;
    run.position = UINT32_MAX;
    for (std::uint32_t key = 0; x != cells.count && passing_.holds(key = maps_.key(cells.at(x)));
         ++x) {
      keep_best(run, key,
                static_cast<std::uint32_t>((row_ * columns.size + x) * channels.size + channel_));
    }
    run.right = run.end = static_cast<std::uint16_t>(x);
  }
}

void RegionFinder::connect_rows() {
  for (std::ptrdiff_t up = above_.begin, down = current_.begin;
       up != above_.end && down != current_.end;) {
    if (runs_[up].begin < runs_[down].end + reach_ && runs_[down].begin < runs_[up].end + reach_) {
      Run& joining = root_of(up);
      Run& root = root_of(down);
      joining.parent = root.parent;
      root.left = lesser(root.left, joining.left);
      root.top = lesser(root.top, joining.top);
      root.right = greater(root.right, joining.right);
      keep_best(root, joining.key, joining.position);
    }
    ++(runs_[up].end < runs_[down].end ? up : down);
  }
}

Run& RegionFinder::root_of(std::ptrdiff_t run) const {
  while (runs_[run].parent != run) run = runs_[run].parent = runs_[runs_[run].parent].parent;
  return runs_[run];
}

}  // namespace pluck::detail
