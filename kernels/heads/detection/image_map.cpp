#include "kernels/heads/detection/image_map.h"

#include "kernels/heads/attributes.h"

namespace pluck::detail {
namespace {

bool check_side(Call& call, int side, Name name) {
  return check_at_least(call, side, 1, name) && check_at_most(call, side, UINT16_MAX, name);
}

}  // namespace

bool check_image_options(Call& call, const DetectOptions& options) {
  if (!check_enum(call, options.fit, ImageFit::center_crop, "fit")) return false;
  return (options.model_width | options.model_height | options.image_width |
          options.image_height) == 0 ||
         (check_side(call, options.model_width, "model_width") &&
          check_side(call, options.model_height, "model_height") &&
          check_side(call, options.image_width, "image_width") &&
          check_side(call, options.image_height, "image_height"));
}

}  // namespace pluck::detail
