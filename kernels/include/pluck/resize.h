// Resizing images of shape [..., H, W, C]. For NCHW data, pass permuted views of the data and of a
// fixed output.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

namespace pluck {

enum class ResizeFilter : std::uint8_t {
  bilinear,  ///< Weighs the four nearest pixels, with no antialiasing. For floats and i8.
  nearest,   ///< Copies the nearest pixel. For any dtype.
};

struct ResizeOptions {
  ResizeFilter filter = ResizeFilter::bilinear;
  /// Whether pixel i lies at i + 0.5, so that the edges of the two images meet.
  bool half_pixel = true;
  /// Whether the centres of their corner pixels meet instead. `half_pixel` must then be false.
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

/// Each image at `height` by `width` pixels, by a bilinear or nearest-neighbour filter. H and W are
/// not 0. A position past the edge takes the edge.
///
/// Positions are those of TensorFlow Lite Micro: in f32, but for bilinear i8 in steps of 1/1024 of
/// a pixel, which gives its bytes. `out` has the quantization of `data`. Bilinear floats are within
/// 1e-5 times the largest size in the data for sides up to 32, and in proportion beyond. Needs no
/// scratch.
/// @size height
/// @size width
Error resize_out(KernelContext& ctx, const TensorView& data, std::ptrdiff_t height,
                 std::ptrdiff_t width, Output out, const ResizeOptions& options = {});
Shape resize_shape(const TensorView& data, std::ptrdiff_t height, std::ptrdiff_t width,
                   const ResizeOptions& options = {});
ScratchSize resize_scratch(const TensorView& data, std::ptrdiff_t height, std::ptrdiff_t width,
                           const ResizeOptions& options = {});

}  // namespace pluck
