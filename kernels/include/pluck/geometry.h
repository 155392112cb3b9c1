// Where a model's input lies in a camera's frame. The call that makes the input and the heads that
// read the output take the same value, so what is undone is exactly what was done.
//
// Coordinates are continuous: pixel (0, 0) covers [0, 1) x [0, 1), and y points down.
#pragma once

#include <cstdint>

namespace pluck {

/// How the image was resized to the model's input. In proportion, the side that does not fill the
/// input, or that is cut, has whole pixels: rounded half to even, and at least 1.
enum class ImageFit : std::uint8_t {
  letterbox,    ///< In proportion, and centred; an odd pixel of padding is on the right or below.
  corner,       ///< In proportion, and padded on the right or below.
  stretch,      ///< Each axis to its full length.
  center_crop,  ///< Cut to the input's proportions; an odd pixel is cut on the right or below.
};

/// The frame is cropped, turned, mirrored and fitted to the model's input, in that order.
struct ImageGeometry {
  /// The four sizes are each in [1, 65535]. Heads and the functions that map coordinates also take
  /// a geometry with no size, crop, turn or mirror, and then leave coordinates as they are.
  int frame_width = 0;
  int frame_height = 0;
  int model_width = 0;
  int model_height = 0;
  ImageFit fit = ImageFit::letterbox;
  /// The part of the frame to use, which must lie within it. A size of 0 reaches the frame's edge.
  int crop_x = 0;
  int crop_y = 0;
  int crop_width = 0;
  int crop_height = 0;
  /// Clockwise, in [0, 3].
  int quarter_turns = 0;
  /// Whether left and right are swapped, after the turn.
  bool mirror = false;

  constexpr ImageGeometry& set_frame_size(int width, int height) {
    frame_width = width;
    frame_height = height;
    return *this;
  }
  constexpr ImageGeometry& set_model_size(int width, int height) {
    model_width = width;
    model_height = height;
    return *this;
  }
  constexpr ImageGeometry& set_fit(ImageFit value) {
    fit = value;
    return *this;
  }
  constexpr ImageGeometry& set_crop(int x, int y, int width, int height) {
    crop_x = x;
    crop_y = y;
    crop_width = width;
    crop_height = height;
    return *this;
  }
  constexpr ImageGeometry& set_quarter_turns(int value) {
    quarter_turns = value;
    return *this;
  }
  constexpr ImageGeometry& set_mirror(bool value) {
    mirror = value;
    return *this;
  }
};

struct ImagePoint {
  float x = 0;
  float y = 0;
};

/// The top left and bottom right corners.
struct ImageBox {
  float x1 = 0;
  float y1 = 0;
  float x2 = 0;
  float y2 = 0;
};

/// From pixels of the model's input to pixels of the frame, and back. Nothing is clipped. A
/// geometry that is not valid gives NaN.
/// @in_c
ImagePoint point_to_frame(const ImageGeometry& geometry, ImagePoint point);
/// @in_c
ImagePoint point_to_model(const ImageGeometry& geometry, ImagePoint point);

/// Likewise for a box. Its corners stay in order under turns and mirroring.
/// @in_c
ImageBox box_to_frame(const ImageGeometry& geometry, ImageBox box);
/// @in_c
ImageBox box_to_model(const ImageGeometry& geometry, ImageBox box);

}  // namespace pluck
