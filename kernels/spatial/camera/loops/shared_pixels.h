// SPDX-License-Identifier: Apache-2.0
// One slow and small `PixelLoop` for every format, filter and result. See `kSharesGeneralLoop`.
#pragma once

#include "kernels/spatial/camera/loops/pixel_rows.h"

namespace pluck::detail {

// It reads through `rows.read`, and writes through the tables. A gray's channel step is 0.
void shared_pixels(const PixelRows& rows, TapWalk& down, int count, Byte* to);

}  // namespace pluck::detail
