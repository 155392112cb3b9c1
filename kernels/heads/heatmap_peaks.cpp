#include "kernels/heads/heatmap_search.h"
#include "kernels/sorting/loops/key_search.h"

namespace pluck {
namespace detail {
namespace {

constexpr std::ptrdiff_t kCoordinates = 2;

bool is_peak(const HeatmapSearch& search, const Cell& cell, std::uint32_t key, bool diagonals) {
  const auto [rows, columns, channels] = search.maps.axis;
  const Byte* const center = search.at(cell);
  for (int dy = cell.y > 0 ? -1 : 0; dy <= (cell.y + 1 < rows.size ? 1 : 0); ++dy) {
    for (int dx = cell.x > 0 ? -1 : 0; dx <= (cell.x + 1 < columns.size ? 1 : 0); ++dx) {
      const bool is_neighbour = dx != 0 && dy != 0 ? diagonals : dx != dy;
      if (is_neighbour && search.maps.key(center + dy * rows.step + dx * columns.step) > key) {
        return false;
      }
    }
  }
  return true;
}

// Offers the peaks to `best`, and counts them. It scans in runs that are as long, and as dense, as
// the layout allows. The maps are not empty.
std::ptrdiff_t find_peaks(Isa isa, const HeatmapSearch& search, const HeatmapOptions& options,
                          BestK& best) {
  const Scores& maps = search.maps;
  const auto [rows, columns, channels] = maps.axis;
  const KeyRange passing = maps.passing(options.threshold);
  const bool is_interleaved = columns.step - channels.step == channels.step * (channels.size - 1);
  const std::ptrdiff_t planes = is_interleaved ? 1 : channels.size;
  KeyRun run = maps.run(maps.first, is_interleaved ? 2 : 1);
  if (is_interleaved) run.count *= columns.size;
  const bool rows_join = rows.step - run.step == run.step * (run.count - 1);
  if (rows_join) run.count *= rows.size;

  std::ptrdiff_t found = 0;
  for (std::ptrdiff_t plane = 0; plane < planes; ++plane) {
    for (std::ptrdiff_t y = 0; y < (rows_join ? 1 : rows.size); ++y) {
      run.first = search.at({0, y, plane});
      for (std::ptrdiff_t i = 0; (i = find_in_range(isa, run, i, passing)) != run.count; ++i) {
        const std::uint32_t key = maps.key(run.at(i));
        const std::ptrdiff_t position = (y * run.count + i) * planes + plane;
        if (!is_peak(search, search.cell_of(position), key, options.diagonals)) continue;
        best.offer(key, static_cast<std::uint32_t>(position));
        ++found;
      }
    }
  }
  return found;
}

}  // namespace
}  // namespace detail

using namespace detail;

Error heatmap_peaks_out(KernelContext& ctx, const TensorView& maps, Quantization quantization,
                        std::ptrdiff_t k, Output points, Output scores, Output classes,
                        OptionalOutput dropped, const HeatmapOptions& options) {
  Call call(ctx, "heatmap_peaks");
  const Detections out{"points", *points, *scores, *classes, dropped.get()};
  HeatmapSearch search;
  ScratchArena granted;
  if (search.plan(call, maps, quantization, k, options, kCoordinates) &&
      call.index_output_dtype(*points, search.longer_side() - 1, "points") &&
      out.reserve(call, search.limits, granted)) {
    Ranking ranking(granted, search.limits.results);
    const std::ptrdiff_t found =
        maps.count() != 0 ? find_peaks(ctx.isa(), search, options, ranking.best) : 0;
    if (search.report(call, out, ranking, found)) {
      for (std::ptrdiff_t i = 0; i < scores->count(); ++i) {
        const Cell cell = search.cell_of(ranking.position(i));
        write_row(*points, i, {cell.x, cell.y});
      }
    }
  }
  return call.finish();
}

std::array<Shape, 4> heatmap_peaks_shape(const TensorView& maps, Quantization quantization,
                                         std::ptrdiff_t k, const HeatmapOptions& options) {
  Query query;
  HeatmapSearch search;
  search.plan(query.call(), maps, quantization, k, options, kCoordinates);
  return search.limits.shapes(query);
}

ScratchSize heatmap_peaks_scratch(const TensorView& maps, Quantization quantization,
                                  std::ptrdiff_t k, const HeatmapOptions& options) {
  Query query;
  HeatmapSearch search;
  search.plan(query.call(), maps, quantization, k, options, kCoordinates);
  return query.answer(fixed_size(search.limits.scratch));
}

}  // namespace pluck
