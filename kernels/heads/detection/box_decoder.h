// SPDX-License-Identifier: Apache-2.0
// What stands behind a `BoxCoding`.
#pragma once

#include "kernels/heads/detection/model_layout.h"
#include "kernels/sorting/loops/suppression.h"

// Outside the namespace, since C names the codings by the addresses of these.
struct pluck_detail_box_decoder {  // NOLINT(readability-identifier-naming)
  // Both give the model's coordinates. `point` takes the two channels of a keypoint, and is null if
  // they are those already.
  pluck::detail::Box (*box)(const pluck::detail::Anchor& anchor);
  pluck::ImagePoint (*point)(const pluck::detail::Anchor& anchor, float first, float second);
  bool has_grid;
  bool has_bins;
  // The channels of a stored anchor: 4 for each of the N, or 2 for each slot of the levels' cells.
  std::uint8_t anchor_channels;
};

namespace pluck::detail {

using BoxDecoder = pluck_detail_box_decoder;

// That of the null `BoxCoding`.
extern const BoxDecoder kCenterSizeDecoder;

// The slots for which `BoxCoding::grid_sigmoids` has sizes of its own.
inline constexpr std::int32_t kCocoAnchors = 9;

}  // namespace pluck::detail
