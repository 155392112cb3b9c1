// SPDX-License-Identifier: Apache-2.0
// The arithmetic of the box codings that more than one head has.
#pragma once

#include <array>

#include "kernels/elementwise/loops/exponential.h"
#include "kernels/sorting/loops/suppression.h"

namespace pluck::detail {

inline Box box_around(float x, float y, float width, float height) {
  const float half_width = rounded(width / 2);
  const float half_height = rounded(height / 2);
  return {x - half_width, y - half_height, x + half_width, y + half_height};
}

// Along one axis of an anchor with this centre and size.
PLUCK_ALWAYS_INLINE float anchored_center(float offset, float scale, float center, float size) {
  return rounded(offset / scale * size) + rounded(center);
}

// Offsets and anchors both have y first: two fields for the centre, then two for the size.
PLUCK_FAST_INLINE Box ssd_box(const std::array<float, 4>& offset,
                              const std::array<float, 4>& anchor, float center_scale,
                              float size_scale) {
  const auto center = [&](std::size_t i) {
    return anchored_center(offset[i], center_scale, anchor[i], anchor[i + 2]);
  };
  const auto size = [&](std::size_t i) { return exponential(offset[i] / size_scale) * anchor[i]; };
  return box_around(center(1), center(0), size(3), size(2));
}

}  // namespace pluck::detail
