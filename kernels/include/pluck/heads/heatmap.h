// SPDX-License-Identifier: Apache-2.0
/// @file
/// Finds points and regions in heatmaps.
///
/// `maps` has shape [H, W, C], for C heatmaps. For [C, H, W] data, pass a view that is permuted by
/// (1, 2, 0). Output positions are (x, y), in heatmap cells. `<pluck/heads.h>` has the rules that
/// all decoders share.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/quantize.h>

#include <array>
#include <cstddef>

namespace pluck {

/// Options for `heatmap_keypoints_out`.
struct KeypointOptions {
  /// If true, the maps hold logits, and the kernel applies the sigmoid to get a score.
  bool logits = false;

  constexpr KeypointOptions& set_logits(bool value) {
    logits = value;
    return *this;
  }
};

/// Options for `heatmap_peaks_out` and `heatmap_regions_out`.
struct HeatmapOptions {
  /// A cell's score must be greater than this. It must not be NaN.
  float threshold = 0.5F;
  /// If true, the maps hold logits, and the kernel applies the sigmoid to get a score.
  bool logits = false;
  /// If true, a cell has eight neighbors. Otherwise it has four.
  bool diagonals = true;

  constexpr HeatmapOptions& set_threshold(float value) {
    threshold = value;
    return *this;
  }
  constexpr HeatmapOptions& set_logits(bool value) {
    logits = value;
    return *this;
  }
  constexpr HeatmapOptions& set_diagonals(bool value) {
    diagonals = value;
    return *this;
  }
};

/// Finds the maximum of each map, as for pose estimation. `points` has shape [C, 2] and `scores`
/// has shape [C], both in the order of the maps. As in `argmax_out`, NaN counts as the maximum, and
/// an empty map gives `invalid_argument`. Needs no scratch memory.
Error heatmap_keypoints_out(KernelContext& ctx, const TensorView& maps, Quantization quantization,
                            Output points, OptionalOutput scores = none,
                            const KeypointOptions& options = {});
std::array<Shape, 2> heatmap_keypoints_shape(const TensorView& maps, Quantization quantization,
                                             const KeypointOptions& options = {});
ScratchSize heatmap_keypoints_scratch(const TensorView& maps, Quantization quantization,
                                      const KeypointOptions& options = {});

/// Finds the `k` best local maxima, as in CenterNet. A local maximum is a cell that passes the
/// threshold and has no greater neighbor in its map.
///
/// For n maxima, `points` has shape [n, 2], and `scores` and `classes` have shape [n]. A class is
/// the number of a map. The scalar `dropped` counts the maxima beyond the first `k`. Needs
/// `8 * k + 7` bytes of scratch memory.
Error heatmap_peaks_out(KernelContext& ctx, const TensorView& maps, Quantization quantization,
                        std::ptrdiff_t k, Output points, Output scores, Output classes,
                        OptionalOutput dropped = none, const HeatmapOptions& options = {});
std::array<Shape, 4> heatmap_peaks_shape(const TensorView& maps, Quantization quantization,
                                         std::ptrdiff_t k, const HeatmapOptions& options = {});
ScratchSize heatmap_peaks_scratch(const TensorView& maps, Quantization quantization,
                                  std::ptrdiff_t k, const HeatmapOptions& options = {});

/// Finds the `k` best regions, as in FOMO. A region is a connected group of cells of one map that
/// pass the threshold. If the model has a background map, slice it off first. H and W must not
/// exceed 65535.
///
/// For n regions, `boxes` has shape [n, 4] and holds the integers (x1, y1, x2, y2), where x2 and y2
/// are one past the region. `scores` holds each region's highest score, and it and `classes` have
/// shape [n]. The scalar `dropped` counts the regions beyond the first `k`. The scratch memory
/// grows only with W and `k`.
Error heatmap_regions_out(KernelContext& ctx, const TensorView& maps, Quantization quantization,
                          std::ptrdiff_t k, Output boxes, Output scores, Output classes,
                          OptionalOutput dropped = none, const HeatmapOptions& options = {});
std::array<Shape, 4> heatmap_regions_shape(const TensorView& maps, Quantization quantization,
                                           std::ptrdiff_t k, const HeatmapOptions& options = {});
ScratchSize heatmap_regions_scratch(const TensorView& maps, Quantization quantization,
                                    std::ptrdiff_t k, const HeatmapOptions& options = {});

}  // namespace pluck
