// SPDX-License-Identifier: Apache-2.0
#include "kernels/spatial/pool_bands.h"

#include "kernels/spatial/loops/band_copy.h"

namespace pluck::detail {
namespace {

// From the data to the band, whose axes lie in the same order.
PLUCK_ALWAYS_INLINE ImageLoops loops_into(const Band& band, const PoolPass& pass,
                                          const ImageRows& image) {
  const auto& [rows, columns, channels] = *pass.loops;
  const std::ptrdiff_t width = pass.width;
  const bool is_planar = channels.from_step != width;
  return {{image.end - image.begin, rows.from_step, band.length * channels.size * width},
          {band.length, columns.from_step, is_planar ? width : channels.size * width},
          {channels.size, channels.from_step, is_planar ? band.length * width : width}};
}

// Gives `count` columns of the band the least value, which no maximum notices.
PLUCK_NOINLINE void fill_margin(const PoolPass& pass, Byte* to, std::ptrdiff_t count,
                                const ImageLoops& band) {
  const std::uint32_t least = pass.width == 1            ? 0x80
                              : pass.width == 4          ? 0xFF800000
                              : pass.dtype == Dtype::f16 ? 0xFC00
                                                         : 0xFF80;
  // Within a row of the band, a channel's plane is a line of its own.
  const bool is_planar = band.channels.to_step != pass.width;
  const std::ptrdiff_t lines = band.rows.size * (is_planar ? band.channels.size : 1);
  const ImageLoop down{lines, 0, is_planar ? band.channels.to_step : band.rows.to_step};
  const ImageLoop across{count * (is_planar ? 1 : band.channels.size), 0, pass.width};
  copy_band(pass.isa, {reinterpret_cast<const Byte*>(&least), to, &down, &across}, pass.width);
}

// Not inlined, so that its block is not on the stack while the rows are pooled.
PLUCK_NOINLINE void keep_columns(const PoolPass& pass, const ImageRows& image, const Byte* band,
                                 const ImageLoops& filled) {
  const auto& [rows, columns, channels] = *pass.loops;
  const ImageLoop across{columns.size, pass.across->stride * filled.columns.to_step,
                         columns.to_step};
  const ImageLoop down{image.end - image.begin, filled.rows.to_step, rows.to_step};
  for (std::ptrdiff_t c = 0; c < channels.size; ++c) {
    copy_band(pass.isa,
              {band + c * filled.channels.to_step, image.to + c * channels.to_step, &across, &down},
              pass.width);
  }
}

}  // namespace

void pool_separably(const PoolPass& pass, const ImageRows& image, const Band& band) {
  // Takes each element alone, along an axis of any length.
  static constexpr Slide kEach{PTRDIFF_MAX, 1, 1, 0};
  ImageLoops loops = loops_into(band, pass, image);
  Slide across = *pass.across;
  Byte* first = band.memory;
  loops.columns.size = across.length;
  if (PLUCK_HAS_VECTORS && band.length != across.length) {
    const std::ptrdiff_t after = band.length - across.before - across.length;
    first += across.before * loops.columns.to_step;
    if (across.before != 0) fill_margin(pass, band.memory, across.before, loops);
    if (after != 0) fill_margin(pass, first + across.length * loops.columns.to_step, after, loops);
    across.length = band.length, across.before = 0;
  }
  PoolPass part = pass;
  part.loops = &loops;
  part.across = &kEach;
  pool_rows(part, {image.from, first, image.begin, image.end});

  const auto onward = [](const ImageLoop& filled, const ImageLoop& whole) {
    return ImageLoop{whole.size, filled.to_step, whole.to_step};
  };
  loops.rows = onward(loops.rows, pass.loops->rows);
  loops.columns = onward(loops.columns, pass.loops->columns);
  loops.channels = onward(loops.channels, pass.loops->channels);
  part.down = &kEach;
  part.across = &across;
  pool_rows(part, {band.memory, image.to, 0, image.end - image.begin});
}

void pool_every_column(const PoolPass& pass, const ImageRows& image, const Band& band) {
  const ImageLoops loops = loops_into(band, pass, image);
  Slide across = *pass.across;
  across.stride = 1;
  PoolPass part = pass;
  part.loops = &loops;
  part.across = &across;
  pool_rows(part, {image.from, band.memory, image.begin, image.end});
  keep_columns(pass, image, band.memory, loops);
}

}  // namespace pluck::detail
