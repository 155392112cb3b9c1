#include "kernels/heads/image_map.h"

#include "kernels/common/real_bits.h"
#include "kernels/common/to_float.h"

namespace pluck::detail {
namespace {

bool check_side(Call& call, int side, Name name) {
  if (side < 1) return call.fail(Error::invalid_argument, name, side, 1);
  return side <= UINT16_MAX || call.fail(Error::invalid_argument, name, side, UINT16_MAX);
}

}  // namespace

bool check_image_options(Call& call, const DetectOptions& options) {
  if (options.fit > ImageFit::stretch) {
    return call.fail(Error::invalid_argument, "fit", static_cast<std::ptrdiff_t>(options.fit));
  }
  return (options.model_width | options.model_height | options.image_width |
          options.image_height) == 0 ||
         (check_side(call, options.model_width, "model_width") &&
          check_side(call, options.model_height, "model_height") &&
          check_side(call, options.image_width, "image_width") &&
          check_side(call, options.image_height, "image_height"));
}

ImageMap::ImageMap(const DetectOptions& options) : is_used_(options.image_width != 0) {
  if (!is_used_) return;
  const std::uint32_t model[2] = {static_cast<std::uint32_t>(options.model_width),
                                  static_cast<std::uint32_t>(options.model_height)};
  const std::uint32_t image[2] = {static_cast<std::uint32_t>(options.image_width),
                                  static_cast<std::uint32_t>(options.image_height)};
  const int tighter = model[0] * image[1] <= model[1] * image[0] ? 0 : 1;
  for (int axis = 0; axis < 2; ++axis) {
    const int filled = options.fit == ImageFit::stretch ? axis : tighter;
    // The resized image has whole pixels, and an odd pixel of padding goes after it.
    const std::uint32_t resized = (image[axis] * model[filled] + image[filled] / 2) / image[filled];
    const std::uint32_t padding =
        options.fit == ImageFit::letterbox ? (model[axis] - resized) / 2 : 0;
    axes_[axis] = {options.normalized ? to_float(model[axis]) : 1,
                   to_float(model[filled]) / to_float(image[filled]), to_float(padding),
                   to_float(image[axis])};
  }
}

float ImageMap::operator()(float coordinate, int which) const {
  if (!is_used_) return coordinate;
  const Axis& axis = axes_[which % 2];
  const float pixel = (rounded(coordinate * axis.unit) - axis.padding) / axis.gain;
  return is_nan(pixel) || pixel <= 0 ? 0 : lesser(pixel, axis.length);
}

}  // namespace pluck::detail
