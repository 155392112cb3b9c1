#include "kernels/heads/detection/image_map.h"

#include "kernels/common/to_float.h"
#include "kernels/heads/attributes.h"

namespace pluck::detail {
namespace {

bool check_side(Call& call, int side, Name name) {
  return check_at_least(call, side, 1, name) && check_at_most(call, side, UINT16_MAX, name);
}

// The quotient, rounded half to even.
std::uint32_t divide_rounding(std::uint32_t dividend, std::uint32_t divisor) {
  const std::uint32_t quotient = dividend / divisor;
  return quotient + (2 * (dividend % divisor) + quotient % 2 > divisor ? 1 : 0);
}

}  // namespace

bool check_image_options(Call& call, const DetectOptions& options) {
  if (!check_enum(call, options.fit, ImageFit::stretch, "fit")) return false;
  return (options.model_width | options.model_height | options.image_width |
          options.image_height) == 0 ||
         (check_side(call, options.model_width, "model_width") &&
          check_side(call, options.model_height, "model_height") &&
          check_side(call, options.image_width, "image_width") &&
          check_side(call, options.image_height, "image_height"));
}

void ImageMap::fit(const DetectOptions& options) {
  const std::uint32_t model[2] = {static_cast<std::uint32_t>(options.model_width),
                                  static_cast<std::uint32_t>(options.model_height)};
  const std::uint32_t image[2] = {static_cast<std::uint32_t>(options.image_width),
                                  static_cast<std::uint32_t>(options.image_height)};
  const int tighter = model[0] * image[1] <= model[1] * image[0] ? 0 : 1;
  for (int axis = 0; axis < 2; ++axis) {
    const int filled = options.fit == ImageFit::stretch ? axis : tighter;
    // The resized image has whole pixels, so each axis has a gain of its own. An odd pixel of
    // padding goes after it.
    const std::uint32_t resized =
        greater<std::uint32_t>(divide_rounding(image[axis] * model[filled], image[filled]), 1);
    const std::uint32_t padding =
        options.fit == ImageFit::letterbox ? (model[axis] - resized) / 2 : 0;
    axes_[axis] = {options.normalized ? to_float(model[axis]) : 1,
                   to_float(resized) / to_float(image[axis]), to_float(padding),
                   to_float(image[axis])};
  }
}

float ImageMap::to_pixel(float coordinate, int axis) const {
  const auto [unit, gain, padding, length] = axes_[axis];
  const float pixel = (rounded(coordinate * unit) - padding) / gain;
  return is_nan(pixel) || pixel <= 0 ? 0 : lesser(pixel, length);
}

}  // namespace pluck::detail
