// One person's keypoints, in frame pixels, from a heatmap for each. Maps are [H, W, C], with H and
// W in [1, 65535]; for [C, H, W], pass `maps.permute({1, 2, 0})`. If the geometry is unset, points
// are in cells. They are not clipped. <pluck/heads.h> has the rules that all heads share.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/geometry.h>
#include <pluck/quantize.h>

#include <array>
#include <cstdint>

namespace pluck {

/// The channels of the offsets of K keypoints.
enum class OffsetLayout : std::uint8_t {
  xy,        ///< K pairs (x, y).
  yx,        ///< K pairs (y, x).
  y_then_x,  ///< All K of y, then all K of x, as in PoseNet.
};

struct PoseOptions {
  /// Whether the maps hold logits, so that a score is their sigmoid.
  bool logits = false;
  OffsetLayout offset_layout = OffsetLayout::xy;
  /// Whether offsets count the model's pixels, as in PoseNet, rather than cells.
  bool offsets_in_pixels = false;
  /// The model's pixels from one cell to the next, in [0, 65535]. 0 stands for the model's size
  /// over the maps', or for 1 if the geometry is unset.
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

/// The peak of each of the K `maps`, moved by the `offsets` in its cell: f32 `points` [K, 2] as
/// (x, y), and `scores` [K]. Cell (x, y) lies at (x, y) times the stride. `offsets` is [H, W, 2K],
/// or [H, W, 2] if all keypoints share them. Without it, a peak that has both neighbours along an
/// axis moves a quarter of a cell towards the greater, as in HRNet, and `offsets_quantization` is
/// ignored. As in `argmax_out`, a NaN wins. Needs no scratch.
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

/// The person nearest the middle, as MoveNet decodes it: f32 `points` [K, 2] as (x, y), and
/// `scores` [K]. `center` [H, W, 1] and `maps` [H, W, K] come after their sigmoid. `regressions`
/// and `offsets` are [H, W, 2K], pairs (y, x) in cells.
///
/// The cell nearest a point is that with the greatest score / (1.8 + distance in cells), or cell 0
/// if none exceeds 1e-30. The person's cell is that of `center` nearest (W / 2, H / 2), rounded
/// down. Its regressions lead to a guess for each keypoint, whose cell is that of its map nearest
/// the guess, and whose point is that cell plus its offsets. `cells` [K] and the 0-d `center_cell`
/// number them, row by row. Needs no scratch.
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
