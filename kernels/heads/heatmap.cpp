// The heads that search maps for the best peaks or regions above a threshold.
#include <pluck/heads/heatmap.h>

#include "kernels/heads/findings.h"
#include "kernels/heads/ranking.h"
#include "kernels/heads/regions.h"
#include "kernels/sorting/loops/key_search.h"

namespace pluck {
namespace detail {
namespace {

// The value is the number of coordinates in a result.
enum class Sought : std::uint8_t { peaks = 2, regions = 4 };

struct Cell {
  std::ptrdiff_t x;
  std::ptrdiff_t y;
  std::ptrdiff_t channel;
};

struct Search {
  bool plan(Call& call, const TensorView& view, Quantization quantization, std::ptrdiff_t k,
            const HeatmapOptions& options, Sought sought) {
    if (!maps.read(call, view, 3, "maps") || !maps.quantized_by(call, quantization) ||
        !check_count(call, k, 0, "k") || !check_threshold(call, options.threshold, "threshold")) {
      return false;
    }
    maps.logits = options.logits;
    diagonals = options.diagonals;
    limits = {lesser(k, view.count()), view.count(), maps.axis[2].size,
              static_cast<std::ptrdiff_t>(sought)};
    ScratchLayout layout = Ranking::layout(ranked());
    if (sought == Sought::regions) {
      const int longer_axis = view.rank() - (side() == maps.axis[0].size ? 3 : 2);
      if (!call.size_at_most(side(), kLargestMap, "maps", longer_axis)) return false;
      layout.add(RegionFinder::runs_for(maps.axis[1].size), sizeof(Run));
    }
    limits.scratch_bytes = layout.bytes();
    return true;
  }

  std::ptrdiff_t side() const { return greater(maps.axis[0].size, maps.axis[1].size); }
  std::ptrdiff_t ranked() const { return greater<std::ptrdiff_t>(limits.results, 1); }

  Cell cell_of(std::ptrdiff_t position) const {
    const std::ptrdiff_t cell = position / maps.axis[2].size;
    return {cell % maps.axis[1].size, cell / maps.axis[1].size, position % maps.axis[2].size};
  }
  const Byte* at(const Cell& cell) const {
    return maps.first + cell.y * maps.axis[0].step + cell.x * maps.axis[1].step +
           cell.channel * maps.axis[2].step;
  }

  // Sorts the `found` candidates, and writes all about those that stay but their places.
  PLUCK_ALWAYS_INLINE bool report(Call& call, const Findings& out, Ranking& ranking,
                                  std::ptrdiff_t found, Name places) const {
    const std::ptrdiff_t count = lesser(found, limits.results);
    if (!out.accept(call, limits, count, found - count, places)) return false;
    ranking.best.sort();
    for (std::ptrdiff_t i = 0; i < count; ++i) {
      const Cell cell = cell_of(ranking.position(i));
      out.write(i, maps.score(at(cell)), cell.channel);
    }
    return true;
  }

  Scores maps;
  FindingLimits limits;
  bool diagonals = false;
};

bool is_peak(const Search& search, const Cell& cell, std::uint32_t key) {
  const auto [rows, columns, channels] = search.maps.axis;
  const Byte* const center = search.at(cell);
  for (int dy = cell.y > 0 ? -1 : 0; dy <= (cell.y + 1 < rows.size ? 1 : 0); ++dy) {
    for (int dx = cell.x > 0 ? -1 : 0; dx <= (cell.x + 1 < columns.size ? 1 : 0); ++dx) {
      const bool is_neighbour = dx != 0 && dy != 0 ? search.diagonals : dx != dy;
      if (is_neighbour && search.maps.key(center + dy * rows.step + dx * columns.step) > key) {
        return false;
      }
    }
  }
  return true;
}

// Offers the peaks of `run`, whose element i has the position `first + i * spacing`, and counts
// them.
std::ptrdiff_t offer_peaks(Isa isa, const Search& search, const KeyRun& run, std::ptrdiff_t first,
                           std::ptrdiff_t spacing, const KeyRange& passing, BestK& best) {
  std::ptrdiff_t found = 0;
  for (std::ptrdiff_t i = 0; (i = find_in_range(isa, run, i, passing)) != run.count; ++i) {
    const std::uint32_t key = search.maps.key(run.at(i));
    const std::ptrdiff_t position = first + i * spacing;
    if (!is_peak(search, search.cell_of(position), key)) continue;
    best.offer(key, static_cast<std::uint32_t>(position));
    ++found;
  }
  return found;
}

// Scans in runs that are as long, and as dense, as the layout allows.
PLUCK_NOINLINE std::ptrdiff_t find_peaks(Isa isa, const Search& search, float threshold,
                                         BestK& best) {
  const Scores& maps = search.maps;
  const auto [rows, columns, channels] = maps.axis;
  const KeyRange passing = maps.passing(threshold);
  const bool is_interleaved = columns.step - channels.step == channels.step * (channels.size - 1);
  KeyRun run = maps.run(maps.first, 1);
  if (is_interleaved) {
    run.step = channels.step;
    run.count *= channels.size;
  }
  const bool rows_join = rows.step - run.step == run.step * (run.count - 1);
  if (rows_join) run.count *= rows.size;
  std::ptrdiff_t found = 0;
  for (std::ptrdiff_t channel = 0; channel < (is_interleaved ? 1 : channels.size); ++channel) {
    for (std::ptrdiff_t y = 0; y < (rows_join ? 1 : rows.size); ++y) {
      run.first = search.at({0, y, channel});
      found += offer_peaks(isa, search, run, y * columns.size * channels.size + channel,
                           is_interleaved ? 1 : channels.size, passing, best);
    }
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

// Without `boxes`, ranks and counts the regions. With them, writes those of the sorted ranking:
// finding the regions twice saves keeping a box with each candidate.
PLUCK_NOINLINE std::ptrdiff_t visit_regions(Isa isa, const Search& search, const KeyRange& passing,
                                            Run* runs, Ranking& ranking, const Tensor* boxes) {
  const std::ptrdiff_t wanted = boxes != nullptr ? boxes->size(0) : search.limits.candidates;
  std::ptrdiff_t found = 0;
  RegionFinder finder(isa, search.maps, passing, search.diagonals, runs);
  for (const Run* region = nullptr; found != wanted && (region = finder.next()) != nullptr;) {
    if (boxes == nullptr) {
      ranking.best.offer(region->key, region->position);
      ++found;
    } else if (const std::ptrdiff_t rank = rank_of(*region, ranking, wanted); rank != wanted) {
      write_place(*boxes, rank, {region->left, region->top, region->right, finder.bottom()});
      ++found;
    }
  }
  return found;
}

std::array<Shape, 4> shapes_of(const TensorView& maps, Quantization quantization, std::ptrdiff_t k,
                               const HeatmapOptions& options, Sought sought) {
  Query query;
  Search search;
  search.plan(query.call(), maps, quantization, k, options, sought);
  return search.limits.shapes(query);
}

ScratchSize scratch_of(const TensorView& maps, Quantization quantization, std::ptrdiff_t k,
                       const HeatmapOptions& options, Sought sought) {
  Query query;
  Search search;
  search.plan(query.call(), maps, quantization, k, options, sought);
  return query.answer(search.limits.scratch());
}

}  // namespace
}  // namespace detail

using namespace detail;

Error heatmap_peaks_out(KernelContext& ctx, const TensorView& maps, Quantization quantization,
                        std::ptrdiff_t k, Output points, Output scores, Output classes,
                        OptionalOutput dropped, const HeatmapOptions& options) {
  Call call(ctx, "heatmap_peaks");
  const Findings out{*points, *scores, *classes, dropped.get()};
  Search search;
  ScratchArena granted;
  if (!search.plan(call, maps, quantization, k, options, Sought::peaks) ||
      !call.index_output_dtype(*points, search.side() - 1, "points") ||
      !out.prepare(call, search.limits, granted)) {
    return call.finish();
  }
  Ranking ranking(granted, search.ranked());
  const std::ptrdiff_t found =
      maps.count() != 0 ? find_peaks(ctx.isa(), search, options.threshold, ranking.best) : 0;
  if (search.report(call, out, ranking, found, "points")) {
    for (std::ptrdiff_t i = 0; i < scores->count(); ++i) {
      const Cell cell = search.cell_of(ranking.position(i));
      write_place(*points, i, {cell.x, cell.y});
    }
  }
  return call.finish();
}

std::array<Shape, 4> heatmap_peaks_shape(const TensorView& maps, Quantization quantization,
                                         std::ptrdiff_t k, const HeatmapOptions& options) {
  return shapes_of(maps, quantization, k, options, Sought::peaks);
}

ScratchSize heatmap_peaks_scratch(const TensorView& maps, Quantization quantization,
                                  std::ptrdiff_t k, const HeatmapOptions& options) {
  return scratch_of(maps, quantization, k, options, Sought::peaks);
}

Error heatmap_regions_out(KernelContext& ctx, const TensorView& maps, Quantization quantization,
                          std::ptrdiff_t k, Output boxes, Output scores, Output classes,
                          OptionalOutput dropped, const HeatmapOptions& options) {
  Call call(ctx, "heatmap_regions");
  const Findings out{*boxes, *scores, *classes, dropped.get()};
  Search search;
  ScratchArena granted;
  if (search.plan(call, maps, quantization, k, options, Sought::regions) &&
      call.index_output_dtype(*boxes, search.side(), "boxes") &&
      out.prepare(call, search.limits, granted)) {
    Ranking ranking(granted, search.ranked());
    Run* const runs = take<Run>(granted, RegionFinder::runs_for(search.maps.axis[1].size));
    const KeyRange passing = search.maps.passing(options.threshold);
    const std::ptrdiff_t found = visit_regions(ctx.isa(), search, passing, runs, ranking, nullptr);
    if (search.report(call, out, ranking, found, "boxes")) {
      visit_regions(ctx.isa(), search, passing, runs, ranking, &*boxes);
    }
  }
  return call.finish();
}

std::array<Shape, 4> heatmap_regions_shape(const TensorView& maps, Quantization quantization,
                                           std::ptrdiff_t k, const HeatmapOptions& options) {
  return shapes_of(maps, quantization, k, options, Sought::regions);
}

ScratchSize heatmap_regions_scratch(const TensorView& maps, Quantization quantization,
                                    std::ptrdiff_t k, const HeatmapOptions& options) {
  return scratch_of(maps, quantization, k, options, Sought::regions);
}

}  // namespace pluck
