// The geometry that the fit and sizes of `DetectOptions` stand for.
#pragma once

#include <pluck/heads/detect.h>

#include "kernels/spatial/camera/coordinate_map.h"

namespace pluck::detail {

// Checks `fit` and the four sizes.
bool check_image_options(Call& call, const DetectOptions& options);

inline ImageGeometry geometry_of(const DetectOptions& options) {
  return ImageGeometry()
      .set_frame_size(options.image_width, options.image_height)
      .set_model_size(options.model_width, options.model_height)
      .set_fit(options.fit);
}

}  // namespace pluck::detail
