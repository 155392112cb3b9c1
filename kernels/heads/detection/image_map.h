// From a model's coordinates back to the image that was resized for it.
#pragma once

#include <pluck/heads/detect.h>

#include "runtime/call.h"

namespace pluck::detail {

// Checks `fit` and the four sizes.
bool check_image_options(Call& call, const DetectOptions& options);

class ImageMap {
 public:
  // The options have passed the check.
  explicit ImageMap(const DetectOptions& options)  // NOLINT(*-member-init)
      : is_used_(options.image_width != 0) {
    if (is_used_) fit(options);
  }

  // A coordinate along x (`axis` 0) or y (1), in the image and clipped to it.
  float operator()(float coordinate, int axis) const {
    return is_used_ ? to_pixel(coordinate, axis) : coordinate;
  }

 private:
  struct Axis {
    // The model's pixels in a unit of its boxes, and in a pixel of the image.
    float unit;
    float gain;
    float padding;
    float length;
  };

  void fit(const DetectOptions& options);
  float to_pixel(float coordinate, int axis) const;

  Axis axes_[2];
  bool is_used_;
};

}  // namespace pluck::detail
