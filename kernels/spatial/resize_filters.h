// SPDX-License-Identifier: Apache-2.0
// The two ways to fill the result of `resize`.
#pragma once

#include <pluck/resize.h>

#include "kernels/spatial/images.h"

namespace pluck::detail {

void resize_nearest(const KernelContext& ctx, const Images& images, const ResizeOptions& options);
void resize_bilinear(const KernelContext& ctx, const Images& images, const ResizeOptions& options);

}  // namespace pluck::detail
