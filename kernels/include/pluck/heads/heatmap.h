// Points and regions of `maps` [H, W, C]; for [C, H, W], pass `maps.permute({1, 2, 0})`. Positions
// are (x, y), in cells. <pluck/heads.h> has the rules that all heads share.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/quantize.h>

#include <array>
#include <cstddef>

namespace pluck {

struct KeypointOptions {
  /// Whether the maps hold logits, so that a score is their sigmoid.
  bool logits = false;

  constexpr KeypointOptions& set_logits(bool value) {
    logits = value;
    return *this;
  }
};

struct HeatmapOptions {
  /// What a cell's score must exceed. It is not NaN.
  float threshold = 0.5F;
  /// Whether the maps hold logits, so that a score is their sigmoid.
  bool logits = false;
  /// Whether a cell has eight neighbours, rather than four.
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

/// The peak of each map, for pose: `points` [C, 2] and `scores` [C], in the order of the maps. As
/// in `argmax_out`, a NaN wins, and a map without cells gives `invalid_argument`. Needs no scratch.
Error heatmap_keypoints_out(KernelContext& ctx, const TensorView& maps, Quantization quantization,
                            Output points, OptionalOutput scores = none,
                            const KeypointOptions& options = {});
std::array<Shape, 2> heatmap_keypoints_shape(const TensorView& maps, Quantization quantization,
                                             const KeypointOptions& options = {});
ScratchSize heatmap_keypoints_scratch(const TensorView& maps, Quantization quantization,
                                      const KeypointOptions& options = {});

/// The `k` best local maxima, as in CenterNet: cells above the threshold that no neighbour in their
/// map exceeds. Gives `points` [n, 2], `scores` [n] and `classes` [n], which number the maps. The
/// 0-d `dropped` counts the maxima beyond `k`. Scratch is 8 bytes for each of `k`, and 7 more.
Error heatmap_peaks_out(KernelContext& ctx, const TensorView& maps, Quantization quantization,
                        std::ptrdiff_t k, Output points, Output scores, Output classes,
                        OptionalOutput dropped = none, const HeatmapOptions& options = {});
std::array<Shape, 4> heatmap_peaks_shape(const TensorView& maps, Quantization quantization,
                                         std::ptrdiff_t k, const HeatmapOptions& options = {});
ScratchSize heatmap_peaks_scratch(const TensorView& maps, Quantization quantization,
                                  std::ptrdiff_t k, const HeatmapOptions& options = {});

/// The `k` best regions, as in FOMO: cells of one map that are above the threshold and connected.
/// Gives `boxes` [n, 4] of integers (x1, y1, x2, y2, the last two one past the region), the peak
/// `scores` [n] and `classes` [n]. The 0-d `dropped` counts the regions beyond `k`. Slice off a
/// background map first. H and W are at most 65535. Scratch grows with W and `k` only.
Error heatmap_regions_out(KernelContext& ctx, const TensorView& maps, Quantization quantization,
                          std::ptrdiff_t k, Output boxes, Output scores, Output classes,
                          OptionalOutput dropped = none, const HeatmapOptions& options = {});
std::array<Shape, 4> heatmap_regions_shape(const TensorView& maps, Quantization quantization,
                                           std::ptrdiff_t k, const HeatmapOptions& options = {});
ScratchSize heatmap_regions_scratch(const TensorView& maps, Quantization quantization,
                                    std::ptrdiff_t k, const HeatmapOptions& options = {});

}  // namespace pluck
