// SPDX-License-Identifier: Apache-2.0
#include "kernels/heads/loops/connected_regions.h"

#include "kernels/common/running_address.h"
#include "kernels/heads/each_hit.h"
#include "kernels/heads/loops/map_runs.h"
#include "kernels/heads/ordinals.h"

namespace pluck::detail {

RegionFinder::RegionFinder(Isa isa, const Scores& maps, const KeyRange& passing, bool diagonals,
                           Run* runs)  // NOLINT(*-member-init)
    : maps_(maps),
      runs_(runs),
      least_key_(static_cast<std::uint32_t>(passing.least)),
      reach_(diagonals ? 1 : 0),
      column_shift_(maps.axis[1].size > 256 ? 8 : 0),
      above_{runs, runs},
      current_{runs, runs} {
  PLUCK_ASSERT(maps.axis[0].size <= kLargestMap && maps.axis[1].size <= kLargestMap);
  while ((maps.axis[0].size - 1) >> band_shift_ >= 32) ++band_shift_;
  locate_cells(isa, passing);
}

// One scan along memory, after which most cells need never be read one map at a time.
void RegionFinder::locate_cells(Isa isa, const KeyRange& passing) {
  const std::ptrdiff_t maps = lesser(maps_.axis[2].size, tuning::kRegionBandMaps);
  for (std::uint32_t* bands = bands_; bands != bands_ + maps; ++bands) {
    *bands = 0;
    // A call of `memset` would clear a byte at a time.
    keep_in_register(bands);
  }
  MapRuns scan(maps_);
  const std::ptrdiff_t cells = scan.row_length * scan.planes * maps_.axis[0].size;
  std::ptrdiff_t allowed = cells / tuning::kRegionSparseness + tuning::kRegionSparseness;
  std::uint32_t spanned = 0;
  scan.each(maps_, [&] {
    each_hit(isa, scan.run, allowed != 0 ? 0 : scan.run.count, passing, [&](KeyHit hit) {
      const std::ptrdiff_t place = hit.position % scan.row_length;
      const std::ptrdiff_t band = (scan.top + hit.position / scan.row_length) >> band_shift_;
      const auto x = static_cast<std::uint8_t>(place / scan.depth >> column_shift_);
      bands_of(scan.plane + place % scan.depth) |= 1U << band;
      Span& span = spans_[band];
      span = (spanned >> band & 1U) != 0 ? Span{lesser(span.first, x), greater(span.last, x)}
                                         : Span{x, x};
      spanned |= 1U << band;
      return --allowed != 0 ? hit.position + 1 : scan.run.count;
    });
  });
  if (allowed != 0) return;
  const std::ptrdiff_t last_band = (maps_.axis[0].size - 1) >> band_shift_;
  for (std::ptrdiff_t i = 0; i < maps; ++i) bands_[i] = UINT32_MAX >> (31 - last_band);
  for (Span& span : spans_) span = {0, UINT8_MAX};
}

// Roots always lie in the current row, so a run above that is still a root has ended its region.
bool RegionFinder::next(ConnectedRegion& region) {
  for (;;) {
    while (above_.begin != above_.end) {
      const Run& run = *above_.begin++;
      if (runs_ + run.parent != &run) continue;
      region = {run.key, run.position, run.left,
                run.top, run.right,    static_cast<std::uint16_t>(row_)};
      return true;
    }
    above_ = current_;
    current_.begin = current_.end = above_.begin == runs_ ? runs_ + runs_for(maps_) / 2 : runs_;
    ++row_;
    std::uint32_t bands =
        row_ < maps_.axis[0].size ? bands_of(channel_) >> (row_ >> band_shift_) : 0;
    if (above_.begin == above_.end) {
      // No region is open, so it goes on at the next band that may have one.
      for (; bands == 0; bands = bands_of(channel_)) {
        row_ = 0;
        if (++channel_ != maps_.axis[2].size) continue;
        channel_ = 0;
        row_ = -1;
        return false;
      }
      row_ = greater(row_, ((row_ >> band_shift_) + __builtin_ctz(bands)) << band_shift_);
    } else if ((bands & 1U) == 0) {
      continue;
    }
    read_row();
    connect_rows();
  }
}

void RegionFinder::read_row() {
  const std::ptrdiff_t step = maps_.axis[1].step;
  const Span span = spans_[row_ >> band_shift_];
  const std::ptrdiff_t end =
      lesser<std::ptrdiff_t>((span.last + 1) << column_shift_, maps_.axis[1].size);
  std::ptrdiff_t x = span.first << column_shift_;
  const Byte* at = maps_.at(row_, x) + channel_ * maps_.axis[2].step;
  with_ordinals(maps_.dtype, [&](auto ordinals) {
    const std::int32_t least = ordinals.of_key(least_key_);
    for (; x < end; ++x, at = advanced(at, step)) {
      std::int32_t peak = ordinals.at(at);
      if (PLUCK_LIKELY(peak < least) || ordinals.is_nan(peak)) continue;
      Run& run = *current_.end++;
      run.parent = static_cast<std::uint16_t>(&run - runs_);
      run.left = run.begin = static_cast<std::uint16_t>(x);
      run.top = static_cast<std::uint16_t>(row_);
      std::ptrdiff_t peak_x = x;
      while (++x != end) {
        at += step;
        const std::int32_t ordinal = ordinals.at(at);
        if (ordinal < least || ordinals.is_nan(ordinal)) break;
        if (ordinal > peak) peak_x = x;
        peak = greater(peak, ordinal);
      }
      run.right = run.end = static_cast<std::uint16_t>(x);
      run.key = ordinals.key_of(peak);
      run.position = static_cast<std::uint32_t>(
          (row_ * maps_.axis[1].size + peak_x) * maps_.axis[2].size + channel_);
    }
  });
}

void RegionFinder::connect_rows() {
  for (Run *up = above_.begin, *down = current_.begin; up != above_.end && down != current_.end;) {
    if (up->begin < down->end + reach_ && down->begin < up->end + reach_) {
      Run& joining = root_of(up);
      Run& root = root_of(down);
      joining.parent = root.parent;
      root.left = lesser(root.left, joining.left);
      root.top = lesser(root.top, joining.top);
      root.right = greater(root.right, joining.right);
      if (joining.key > root.key || (joining.key == root.key && joining.position < root.position)) {
        root.key = joining.key;
        root.position = joining.position;
      }
    }
    if (up->end < down->end) {
      ++up;
    } else {
      ++down;
    }
  }
}

Run& RegionFinder::root_of(Run* run) const {
  while (runs_ + run->parent != run) run = runs_ + (run->parent = runs_[run->parent].parent);
  return *run;
}

}  // namespace pluck::detail
