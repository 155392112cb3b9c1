// SPDX-License-Identifier: Apache-2.0
/// @file
/// Resizes images with shape [..., H, W, C].
///
/// For NCHW data, pass permuted views of the input and of an output with a fixed shape.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

namespace pluck {

/// How `resize_out` computes each pixel.
enum class ResizeFilter : std::uint8_t {
  bilinear,  ///< Interpolates between four pixels, without antialiasing. For floats and i8.
  nearest,   ///< Copies the nearest pixel. For any dtype.
};

/// Options for `resize_out`.
struct ResizeOptions {
  /// How each pixel is computed.
  ResizeFilter filter = ResizeFilter::bilinear;
  /// If true, the center of pixel i is at i + 0.5, so that the edges of the two images are aligned.
  bool half_pixel = true;
  /// If true, the centers of the corner pixels are aligned instead. `half_pixel` must then be
  /// false.
  bool align_corners = false;

  constexpr ResizeOptions& set_filter(ResizeFilter value) {
    filter = value;
    return *this;
  }
  constexpr ResizeOptions& set_half_pixel(bool value) {
    half_pixel = value;
    return *this;
  }
  constexpr ResizeOptions& set_align_corners(bool value) {
    align_corners = value;
    return *this;
  }
};

/// Resizes each image to `height` by `width` pixels, with a bilinear or nearest-neighbor filter. H
/// and W must not be 0. A sample position beyond the edge takes the edge pixel. `out` has the dtype
/// and the quantization of `data`.
///
/// Sample positions are computed as in TensorFlow Lite Micro. They are f32, except for bilinear i8,
/// which uses steps of 1/1024 pixel and gives bit-exact results. For bilinear floats, the error is
/// at most 1e-5 times the largest magnitude in the data if no side exceeds 32, and grows in
/// proportion for longer sides.
///
/// Needs no scratch memory.
/// @size height
/// @size width
Error resize_out(KernelContext& ctx, const TensorView& data, std::ptrdiff_t height,
                 std::ptrdiff_t width, Output out, const ResizeOptions& options = {});
Shape resize_shape(const TensorView& data, std::ptrdiff_t height, std::ptrdiff_t width,
                   const ResizeOptions& options = {});
ScratchSize resize_scratch(const TensorView& data, std::ptrdiff_t height, std::ptrdiff_t width,
                           const ResizeOptions& options = {});

}  // namespace pluck
