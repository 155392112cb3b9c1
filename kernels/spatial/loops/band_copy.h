// SPDX-License-Identifier: Apache-2.0
// Copying elements to or from a band of pooled rows. The general strided copy would take a third of
// a pooling kernel's flash.
#pragma once

#include <pluck/isa.h>

#include "kernels/spatial/loops/image_loop.h"

namespace pluck::detail {

// For elements of 1, 2 or 4 bytes, in a build with vectors.
void copy_band(Isa isa, const ImageBlock& block, std::ptrdiff_t width);

}  // namespace pluck::detail
