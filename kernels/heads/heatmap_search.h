// SPDX-License-Identifier: Apache-2.0
// What the searches of maps [H, W, C] for their k best peaks, or regions, share.
#pragma once

#include <pluck/heads/heatmap.h>

#include "kernels/common/checks/attribute_checks.h"
#include "kernels/heads/detections.h"
#include "kernels/heads/scores.h"

namespace pluck::detail {

struct Cell {
  std::ptrdiff_t x;
  std::ptrdiff_t y;
  std::ptrdiff_t channel;
};

struct HeatmapSearch {
  // A result has so many `coordinates`.
  bool plan(Call& call, const TensorView& view, Quantization quantization, std::ptrdiff_t k,
            const HeatmapOptions& options, std::ptrdiff_t coordinates) {
    if (!maps.read(call, view, 3, "maps", quantization) || !check_at_least(call, k, 0, "k") ||
        !check_not_nan(call, options.threshold, "threshold")) {
      return false;
    }
    maps.logits = options.logits;
    k = lesser(k, view.count());
    limits = {k, view.count(), maps.axis[2].size, coordinates, Ranking::layout(k)};
    return true;
  }

  std::ptrdiff_t longer_side() const { return greater(maps.axis[0].size, maps.axis[1].size); }

  // `position` is row-major.
  Cell cell_of(std::ptrdiff_t position) const {
    const std::ptrdiff_t cell = position / maps.axis[2].size;
    return {cell % maps.axis[1].size, cell / maps.axis[1].size, position % maps.axis[2].size};
  }
  const Byte* at(const Cell& cell) const {
    return maps.at(cell.y, cell.x) + cell.channel * maps.axis[2].step;
  }

  // Sorts the `found` cells, and writes all about those that stay but their coordinates.
  bool report(Call& call, const Detections& out, Ranking& ranking, std::ptrdiff_t found) const {
    if (!out.commit(call, limits, lesser(found, limits.results), found)) return false;
    ranking.best.sort();
    for (std::ptrdiff_t i = 0; i < out.scores.count(); ++i) {
      const Cell cell = cell_of(ranking.position(i));
      out.write(i, maps.score(at(cell)), cell.channel);
    }
    return true;
  }

  Scores maps;
  DetectionLimits limits;
};

}  // namespace pluck::detail
