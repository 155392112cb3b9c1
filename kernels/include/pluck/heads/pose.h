// SPDX-License-Identifier: Apache-2.0
/// @file
/// Decodes the keypoints of one person from heatmaps, with one map per keypoint.
///
/// Maps have shape [H, W, C], where H and W are in [1, 65535]. For [C, H, W] data, pass a view that
/// is permuted by (1, 2, 0). Output points are in frame pixels, or in heatmap cells if the geometry
/// is unset. They are not clipped. `<pluck/heads.h>` has the rules that all decoders share.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/geometry.h>
#include <pluck/quantize.h>

#include <array>
#include <cstdint>

namespace pluck {

/// The order of the offset channels of K keypoints.
enum class OffsetLayout : std::uint8_t {
  xy,        ///< K pairs of (x, y).
  yx,        ///< K pairs of (y, x).
  y_then_x,  ///< All K values of y, then all K values of x, as in PoseNet.
};

/// Options for `pose_out`.
struct PoseOptions {
  /// If true, the maps hold logits, and the kernel applies the sigmoid to get a score.
  bool logits = false;
  /// The order of the channels of `offsets`.
  OffsetLayout offset_layout = OffsetLayout::xy;
  /// If true, offsets are in pixels of the model's input, as in PoseNet. Otherwise they are in
  /// cells.
  bool offsets_in_pixels = false;
  /// The distance between cells in pixels of the model's input, in [0, 65535]. 0 means the model's
  /// input size divided by the size of the maps, or 1 if the geometry is unset.
  int stride = 0;

  constexpr PoseOptions& set_logits(bool value) {
    logits = value;
    return *this;
  }
  constexpr PoseOptions& set_offset_layout(OffsetLayout value) {
    offset_layout = value;
    return *this;
  }
  constexpr PoseOptions& set_offsets_in_pixels(bool value) {
    offsets_in_pixels = value;
    return *this;
  }
  constexpr PoseOptions& set_stride(int value) {
    stride = value;
    return *this;
  }
};

/// Finds the maximum of each of the K `maps`, and refines its position with the `offsets` at that
/// cell. Cell (x, y) is located at (x, y) times the stride. As in `argmax_out`, NaN counts as the
/// maximum. `points` is f32 with shape [K, 2] and holds (x, y), and `scores` has shape [K].
///
/// `offsets` has shape [H, W, 2K], or [H, W, 2] if all keypoints share the same offsets. If it is
/// omitted, `offsets_quantization` is ignored and the kernel refines as HRNet does: along each axis
/// on which the maximum has two neighbors, the point moves a quarter of a cell toward the greater
/// one.
///
/// Needs no scratch memory.
Error pose_out(KernelContext& ctx, const TensorView& maps, const OptionalInput& offsets,
               Quantization quantization, Quantization offsets_quantization,
               const ImageGeometry& geometry, Output points, OptionalOutput scores = none,
               const PoseOptions& options = {});
std::array<Shape, 2> pose_shape(const TensorView& maps, const OptionalInput& offsets,
                                Quantization quantization, Quantization offsets_quantization,
                                const ImageGeometry& geometry, const PoseOptions& options = {});
ScratchSize pose_scratch(const TensorView& maps, const OptionalInput& offsets,
                         Quantization quantization, Quantization offsets_quantization,
                         const ImageGeometry& geometry, const PoseOptions& options = {});

/// Decodes the person nearest the middle of the image, as MoveNet does. `center` has shape
/// [H, W, 1] and `maps` has shape [H, W, K], both with the sigmoid already applied. `regressions`
/// and `offsets` have shape [H, W, 2K], and hold (y, x) pairs in cells. `quantization` is that of
/// `maps`.
///
/// The "best cell near" a point is the one with the greatest `score / (1.8 + distance in cells)`,
/// or cell 0 if no such value exceeds 1e-30. Decoding has three steps:
///
/// - The person's cell is the best cell of `center` near (W / 2, H / 2), rounded down.
/// - The regressions at that cell give an estimate of each keypoint. The keypoint's cell is the
///   best cell of its map near that estimate.
/// - The keypoint is its cell plus the offsets at that cell.
///
/// `points` is f32 with shape [K, 2] and holds (x, y), and `scores` has shape [K]. `cells`, with
/// shape [K], and the scalar `center_cell` receive the row-major numbers of the chosen cells. Needs
/// no scratch memory.
Error movenet_out(KernelContext& ctx, const TensorView& center, const TensorView& maps,
                  const TensorView& regressions, const TensorView& offsets,
                  Quantization center_quantization, Quantization quantization,
                  Quantization regressions_quantization, Quantization offsets_quantization,
                  const ImageGeometry& geometry, Output points, OptionalOutput scores = none,
                  OptionalOutput cells = none, OptionalOutput center_cell = none);
std::array<Shape, 4> movenet_shape(const TensorView& center, const TensorView& maps,
                                   const TensorView& regressions, const TensorView& offsets,
                                   Quantization center_quantization, Quantization quantization,
                                   Quantization regressions_quantization,
                                   Quantization offsets_quantization,
                                   const ImageGeometry& geometry);
ScratchSize movenet_scratch(const TensorView& center, const TensorView& maps,
                            const TensorView& regressions, const TensorView& offsets,
                            Quantization center_quantization, Quantization quantization,
                            Quantization regressions_quantization,
                            Quantization offsets_quantization, const ImageGeometry& geometry);

}  // namespace pluck
