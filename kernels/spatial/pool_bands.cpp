#include "kernels/spatial/pool_bands.h"

#include "kernels/layout/loops/copy_block.h"

namespace pluck::detail {
namespace {

// From the data to the band, whose axes lie in the same order.
PLUCK_ALWAYS_INLINE ImageLoops loops_into(const Band& band, const PoolPass& pass) {
  const auto& [rows, columns, channels] = *pass.loops;
  const std::ptrdiff_t width = pass.width;
  const bool is_planar = channels.from_step != width;
  return {{band.rows, rows.from_step, band.length * channels.size * width},
          {band.length, columns.from_step, is_planar ? width : channels.size * width},
          {channels.size, channels.from_step, is_planar ? band.length * width : width}};
}

}  // namespace

void pool_separably(const PoolPass& pass, const ImageRows& image, const Band& band) {
  // Takes each element alone, along an axis of any length.
  static constexpr Slide kEach{PTRDIFF_MAX, 1, 1, 0};
  ImageLoops loops = loops_into(band, pass);
  PoolPass part = pass;
  part.loops = &loops;
  part.across = &kEach;
  pool_rows(part, {image.from, band.memory, image.begin, image.end});

  const auto onward = [](const ImageLoop& first, const ImageLoop& whole) {
    return ImageLoop{whole.size, first.to_step, whole.to_step};
  };
  loops.rows = onward(loops.rows, pass.loops->rows);
  loops.columns = onward(loops.columns, pass.loops->columns);
  loops.channels = onward(loops.channels, pass.loops->channels);
  part.down = &kEach;
  part.across = pass.across;
  pool_rows(part, {band.memory, image.to, 0, image.end - image.begin});
}

namespace {

// Apart, so that its block is not on the stack while the rows are pooled.
PLUCK_NOINLINE void keep_columns(const PoolPass& pass, const ImageRows& image, const Byte* band,
                                 const ImageLoops& filled) {
  const auto& [rows, columns, channels] = *pass.loops;
  const CopyBlock block{
      {columns.size, columns.to_step, pass.across->stride * filled.columns.to_step},
      {image.end - image.begin, rows.to_step, filled.rows.to_step},
      pass.width};
  for (std::ptrdiff_t c = 0; c < channels.size; ++c) {
    copy_in_order(image.to + c * channels.to_step, band + c * filled.channels.to_step, block);
  }
}

}  // namespace

void pool_every_column(const PoolPass& pass, const ImageRows& image, const Band& band) {
  const ImageLoops loops = loops_into(band, pass);
  Slide across = *pass.across;
  across.stride = 1;
  PoolPass part = pass;
  part.loops = &loops;
  part.across = &across;
  pool_rows(part, {image.from, band.memory, image.begin, image.end});
  keep_columns(pass, image, band.memory, loops);
}

}  // namespace pluck::detail
