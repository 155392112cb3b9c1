// SPDX-License-Identifier: Apache-2.0
/// @file
/// Describes how a camera frame maps to a model's input.
///
/// Pass the same `ImageGeometry` to the kernel that makes the model's input and to the decoder that
/// reads its output. The decoder then undoes exactly the transform that was applied.
///
/// Coordinates are continuous: pixel (0, 0) covers [0, 1) x [0, 1), and y points down.
#pragma once

#include <cstdint>

namespace pluck {

/// How the image is resized to the model's input. If the aspect ratio is kept, the side that is
/// padded or cropped is rounded to whole pixels, with ties to even, and is at least 1.
enum class ImageFit : std::uint8_t {
  letterbox,    ///< Keeps the aspect ratio and pads both sides. An odd pixel of padding goes on the
                ///< right or at the bottom.
  corner,       ///< Keeps the aspect ratio and pads on the right or at the bottom.
  stretch,      ///< Scales each axis separately to fill the input.
  center_crop,  ///< Crops both sides to the input's aspect ratio. An odd pixel is cropped on the
                ///< right or at the bottom.
};

/// The transform from a frame to a model's input. The frame is cropped, rotated, mirrored and
/// fitted to the input, in that order.
///
/// The frame's and the model's sizes must each be in [1, 65535]. Decoders, and the functions that
/// map coordinates, also accept an unset geometry, with no sizes, crop, rotation or mirroring. They
/// then leave coordinates unchanged.
struct ImageGeometry {
  /// The width of the whole frame, in pixels.
  int frame_width = 0;
  /// The height of the whole frame, in pixels.
  int frame_height = 0;
  /// The width of the model's input, in pixels.
  int model_width = 0;
  /// The height of the model's input, in pixels.
  int model_height = 0;
  /// How the image is resized to the model's input.
  ImageFit fit = ImageFit::letterbox;
  /// The left edge of the part of the frame to use. That part must lie inside the frame.
  int crop_x = 0;
  /// The top edge of the part of the frame to use.
  int crop_y = 0;
  /// The width of that part. 0 extends it to the frame's right edge.
  int crop_width = 0;
  /// The height of that part. 0 extends it to the frame's bottom edge.
  int crop_height = 0;
  /// The clockwise rotation in steps of 90 degrees, in [0, 3].
  int quarter_turns = 0;
  /// If true, left and right are swapped after the rotation.
  bool mirror = false;

  /// Sets `frame_width` and `frame_height`.
  constexpr ImageGeometry& set_frame_size(int width, int height) {
    frame_width = width;
    frame_height = height;
    return *this;
  }
  /// Sets `model_width` and `model_height`.
  constexpr ImageGeometry& set_model_size(int width, int height) {
    model_width = width;
    model_height = height;
    return *this;
  }
  constexpr ImageGeometry& set_fit(ImageFit value) {
    fit = value;
    return *this;
  }
  /// Sets the four `crop_` fields.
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

/// A point, in pixels.
struct ImagePoint {
  float x = 0;
  float y = 0;
};

/// A box, in pixels, with its top left corner at (x1, y1) and its bottom right corner at (x2, y2).
struct ImageBox {
  float x1 = 0;
  float y1 = 0;
  float x2 = 0;
  float y2 = 0;
};

/// Maps a point from the model's input to the frame. The result is not clipped, and is NaN if the
/// geometry is not valid.
/// @in_c
ImagePoint point_to_frame(const ImageGeometry& geometry, ImagePoint point);
/// Maps a point from the frame to the model's input. The result is not clipped, and is NaN if the
/// geometry is not valid.
/// @in_c
ImagePoint point_to_model(const ImageGeometry& geometry, ImagePoint point);

/// Maps a box from the model's input to the frame, as `point_to_frame` maps a point. The corners
/// keep their order (top left first) under rotation and mirroring.
/// @in_c
ImageBox box_to_frame(const ImageGeometry& geometry, ImageBox box);
/// Maps a box from the frame to the model's input, as `point_to_model` maps a point. The corners
/// keep their order (top left first) under rotation and mirroring.
/// @in_c
ImageBox box_to_model(const ImageGeometry& geometry, ImageBox box);

}  // namespace pluck
