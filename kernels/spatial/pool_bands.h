// SPDX-License-Identifier: Apache-2.0
// Two ways to pool in two passes, with a band of rows in scratch between them.
#pragma once

#include "kernels/spatial/pool_image.h"

namespace pluck::detail {

// Aligned room for `rows` rows of `length` pixels.
struct Band {
  Byte* memory;
  std::ptrdiff_t rows;
  std::ptrdiff_t length;
};

// Like `pool_rows`, for at most the band's rows.
using PoolBand = void (*)(const PoolPass& pass, const ImageRows& image, const Band& band);

// For a maximum: first down the columns, then along the rows. The band is as long as the data, or
// as the padded data: then no window is cut, and none loses its lanes.
void pool_separably(const PoolPass& pass, const ImageRows& image, const Band& band);

// Channels that are few or apart give no lanes, but at a stride of 1 the rows do. So this pools at
// every column up to the last that is wanted, which is the band's length, and keeps some of them.
void pool_every_column(const PoolPass& pass, const ImageRows& image, const Band& band);

}  // namespace pluck::detail
