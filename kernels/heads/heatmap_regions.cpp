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

// Offers each region's best cell to `best`, and counts the regions.
std::ptrdiff_t rank_regions(RegionFinder finder, BestK& best) {
  std::ptrdiff_t found = 0;
  for (; const Run* const region = finder.next(); ++found) {
    best.offer(region->key, region->position);
  }
  return found;
}

// Where a region stands among the first `count` of a sorted ranking, or `count`.
std::ptrdiff_t rank_of(const Run& region, const Ranking& ranking, std::ptrdiff_t count) {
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

// Finding the regions a second time saves keeping a box with each candidate.
void write_boxes(RegionFinder finder, const Ranking& ranking, const Tensor& boxes) {
  const std::ptrdiff_t count = boxes.size(0);
  const Run* region = nullptr;
  for (std::ptrdiff_t written = 0; written != count && (region = finder.next()) != nullptr;) {
    const std::ptrdiff_t rank = rank_of(*region, ranking, count);
    if (rank == count) continue;
    write_row(boxes, rank, {region->left, region->top, region->right, finder.bottom()});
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
    const KeyRange passing = search.maps.passing(options.threshold);
    const RegionFinder finder(ctx.isa(), search.maps, passing, options.diagonals,
                              take<Run>(granted, RegionFinder::runs_for(search.maps)));
    const std::ptrdiff_t found = maps.count() != 0 ? rank_regions(finder, ranking.best) : 0;
    if (search.report(call, out, ranking, found)) write_boxes(finder, ranking, *boxes);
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
