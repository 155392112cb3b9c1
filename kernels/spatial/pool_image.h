// SPDX-License-Identifier: Apache-2.0
// Pooling some rows of one image: cuts them into blocks of like windows, and finds each its lanes.
#pragma once

#include "kernels/spatial/images.h"
#include "kernels/spatial/loops/pool_block.h"

namespace pluck::detail {

// How windows slide along an axis of `length` elements.
struct Slide {
  std::ptrdiff_t length;
  std::ptrdiff_t window;
  std::ptrdiff_t stride;
  std::ptrdiff_t before;
};

struct PoolPass {
  ChoosePoolKernel choose;
  Isa isa;
  Dtype dtype;
  std::uint8_t width;
  const ImageLoops* loops;
  const Slide* down;
  const Slide* across;
};

// `image.to` is the place of row `image.begin`.
void pool_rows(const PoolPass& pass, const ImageRows& image);

}  // namespace pluck::detail
