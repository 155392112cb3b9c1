// SPDX-License-Identifier: Apache-2.0
#include "kernels/heads/heatmap_search.h"
#include "kernels/heads/loops/local_maxima.h"

namespace pluck {
namespace detail {
namespace {

constexpr std::ptrdiff_t kCoordinates = 2;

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
        maps.count() != 0
            ? find_local_maxima(ctx.isa(), search.maps, search.maps.passing(options.threshold),
                                options.diagonals, out.dropped != nullptr, ranking.best)
            : 0;
    if (search.report(call, out, ranking, found)) {
      for (std::ptrdiff_t i = 0; i < scores->count(); ++i) {
        const Cell cell = search.cell_of(ranking.position(i));
        write_row(*points, i, cell.x, cell.y);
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
