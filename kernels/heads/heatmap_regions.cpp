// SPDX-License-Identifier: Apache-2.0
#include "kernels/heads/heatmap_search.h"
#include "kernels/heads/loops/connected_regions.h"

namespace pluck {
namespace detail {
namespace {

bool plan(Call& call, const TensorView& maps, Quantization quantization, std::ptrdiff_t k,
          const HeatmapOptions& options, HeatmapSearch& search) {
  if (!search.plan(call, maps, quantization, k, options, 4) ||
      !call.size_at_most(search.maps.axis[0].size, kLargestMap, "maps", maps.rank() - 3) ||
      !call.size_at_most(search.maps.axis[1].size, kLargestMap, "maps", maps.rank() - 2)) {
    return false;
  }
  search.limits.scratch.add(RegionFinder::runs_for(search.maps), sizeof(Run));
  return true;
}

// Where a region stands among the first `count` of a sorted ranking, or `count`.
std::ptrdiff_t rank_of(const ConnectedRegion& region, const Ranking& ranking,
                       std::ptrdiff_t count) {
  std::ptrdiff_t low = 0;
  for (std::ptrdiff_t high = count; low != high;) {
    const std::ptrdiff_t middle = low + (high - low) / 2;
    const bool is_better =
        ranking.key(middle) != region.key
            ? ranking.key(middle) > region.key
            : static_cast<std::uint32_t>(ranking.position(middle)) < region.position;
    if (is_better) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

// The scratch has no room for a box with each candidate. If the regions are few, they are kept
// where the finder had its runs. Otherwise they are found a second time.
bool are_remembered(const Scores& maps, std::ptrdiff_t found) {
  static_assert(sizeof(ConnectedRegion) <= sizeof(Run));
  return found <= lesser(tuning::kRememberedRegions, RegionFinder::runs_for(maps));
}

// Offers each region's best cell to the ranking, and counts the regions. Not inlined, so that the
// checks of the outputs do not have its list under them.
PLUCK_NOINLINE std::ptrdiff_t rank_regions(const Scores& maps, RegionFinder& finder,
                                           Ranking& ranking) {
  constexpr std::ptrdiff_t kLast = tuning::kRememberedRegions;
  ConnectedRegion regions[kLast + 1];
  std::ptrdiff_t found = 0;
  for (ConnectedRegion* region = regions; finder.next(*region);
       region = regions + lesser(++found, kLast)) {
    ranking.best.offer(region->key, region->position);
  }
  for (std::ptrdiff_t i = are_remembered(maps, found) ? found : 0; i-- > 0;) {
    ConnectedRegion* to = reinterpret_cast<ConnectedRegion*>(ranking.rest()) + i;
    // A call of `memcpy` would move a byte at a time.
    keep_in_register(to);
    *to = regions[i];
  }
  return found;
}

PLUCK_NOINLINE void write_boxes(const Scores& maps, RegionFinder& finder, const Ranking& ranking,
                                std::ptrdiff_t found, const Tensor& boxes) {
  const std::ptrdiff_t count = boxes.shape()[0];
  for (std::ptrdiff_t i = 0, written = 0; written != count && i != found; ++i) {
    ConnectedRegion region;
    if (are_remembered(maps, found)) {
      region = reinterpret_cast<const ConnectedRegion*>(ranking.rest())[i];
    } else if (!finder.next(region)) {
      return;
    }
    const std::ptrdiff_t rank = rank_of(region, ranking, count);
    if (rank == count) continue;
    write_row(boxes, rank, region.left, region.top, region.right, region.bottom);
    ++written;
  }
}

}  // namespace
}  // namespace detail

using namespace detail;

Error heatmap_regions_out(KernelContext& ctx, const TensorView& maps, Quantization quantization,
                          std::ptrdiff_t k, Output boxes, Output scores, Output classes,
                          OptionalOutput dropped, const HeatmapOptions& options) {
  Call call(ctx, "heatmap_regions");
  const Detections out{"boxes", *boxes, *scores, *classes, dropped.get()};
  HeatmapSearch search;
  ScratchArena granted;
  if (plan(call, maps, quantization, k, options, search) &&
      call.index_output_dtype(*boxes, search.longer_side(), "boxes") &&
      out.reserve(call, search.limits, granted)) {
    Ranking ranking(granted, search.limits.results);
    if (maps.count() == 0) {
      search.report(call, out, ranking, 0);
    } else {
      RegionFinder finder(ctx.isa(), search.maps, search.maps.passing(options.threshold),
                          options.diagonals, reinterpret_cast<Run*>(ranking.rest()));
      const std::ptrdiff_t found = rank_regions(search.maps, finder, ranking);
      if (search.report(call, out, ranking, found)) {
        write_boxes(search.maps, finder, ranking, found, *boxes);
      }
    }
  }
  return call.finish();
}

std::array<Shape, 4> heatmap_regions_shape(const TensorView& maps, Quantization quantization,
                                           std::ptrdiff_t k, const HeatmapOptions& options) {
  Query query;
  HeatmapSearch search;
  plan(query.call(), maps, quantization, k, options, search);
  return search.limits.shapes(query);
}

ScratchSize heatmap_regions_scratch(const TensorView& maps, Quantization quantization,
                                    std::ptrdiff_t k, const HeatmapOptions& options) {
  Query query;
  HeatmapSearch search;
  plan(query.call(), maps, quantization, k, options, search);
  return query.answer(fixed_size(search.limits.scratch));
}

}  // namespace pluck
