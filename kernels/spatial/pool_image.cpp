// SPDX-License-Identifier: Apache-2.0
#include "kernels/spatial/pool_image.h"

#include <utility>

#include "platform/vector/word.h"

namespace pluck::detail {
namespace {

// Neighbouring windows along an axis that have the same taps.
struct WindowRun {
  std::ptrdiff_t offset;
  std::ptrdiff_t taps;
  std::ptrdiff_t count;
  std::ptrdiff_t step;
};

// The run that starts at result `first`, and ends by `end`. A window that is cut is a run alone.
PLUCK_FAST_INLINE WindowRun run_at(const Slide& slide, std::ptrdiff_t step, std::ptrdiff_t first,
                                   std::ptrdiff_t end) {
  const std::ptrdiff_t start = first * slide.stride - slide.before;
  const std::ptrdiff_t spare = slide.length - slide.window - start;
  if (start < 0) return {0, lesser(slide.window + start, slide.length), 1, 0};
  if (spare < slide.stride) return {start * step, lesser(slide.window, slide.length - start), 1, 0};
  return {start * step, slide.window, lesser(spare / slide.stride + 1, end - first),
          slide.stride * step};
}

// One row, if the taps are evenly spaced.
PLUCK_FAST_INLINE Window window_of(Taps rows, Taps columns, Dtype dtype) {
  if (columns.count == 1) return {{1, 0}, rows, dtype};
  if (rows.count == 1 ||
      static_cast<std::size_t>(rows.step) ==
          static_cast<std::size_t>(columns.count) * static_cast<std::size_t>(columns.step)) {
    return {{1, 0}, {rows.count * columns.count, columns.step}, dtype};
  }
  return {rows, columns, dtype};
}

// Takes the loops over channels, columns and rows, and brings the best one for lanes to the front.
PLUCK_FAST_INLINE PoolKernel choose_lanes(const PoolPass& pass, const Window& window,
                                          ImageLoop (&loops)[3], std::uintptr_t address_bits) {
  auto& [lanes, across, rows] = loops;
  std::ptrdiff_t adjacent = 1;
  if (kPreferSize) return pass.choose(pass.isa, window, adjacent, 0);
  if (lanes.is_packed(pass.width)) {
    if (across.is_packed(lanes.size * pass.width))
      lanes.size *= std::exchange(across, {1, 0, 0}).size;
    adjacent = lanes.size;
  } else if (across.is_packed(pass.width)) {
    std::swap(lanes, across);
    adjacent = lanes.size;
  }
  // Only words need alignment.
  address_bits |= across.step_bits() | rows.step_bits() |
                  static_cast<std::uintptr_t>(window.rows.step | window.columns.step);
  return pass.choose(pass.isa, window, adjacent, PLUCK_HAS_WORDS ? address_bits : 0);
}

// If the lanes do not divide their loop, a last turn moves back to fit.
PLUCK_FAST_INLINE void pool_block(const PoolPass& pass, PoolBlock& block, const Byte* from,
                                  Byte* to, ImageLoop (&loops)[3]) {
  const PoolKernel kernel =
      choose_lanes(pass, block.window, loops, address_of(from) | address_of(to));
  ImageLoop& lanes = loops[0];
  std::ptrdiff_t last = 0;
  if (kernel.lanes > 1) {
    const std::ptrdiff_t turns = lanes.size / kernel.lanes, step = kernel.lanes * pass.width;
    if (turns * kernel.lanes != lanes.size) last = lanes.size * pass.width - step;
    lanes = {turns, step, step};
  }
  while (run_block(kernel.loop, block, from, to, loops, kernel.is_packed), last != 0) {
    from += last, to += last;
    lanes.size = 1, last = 0;
  }
}

}  // namespace

void pool_rows(const PoolPass& pass, const ImageRows& image) {
  const auto& [rows, columns, channels] = *pass.loops;
  for (std::ptrdiff_t y = image.begin; y != image.end;) {
    const WindowRun down = run_at(*pass.down, rows.from_step, y, image.end);
    for (std::ptrdiff_t x = 0; x != columns.size;) {
      const WindowRun across = run_at(*pass.across, columns.from_step, x, columns.size);
      PoolBlock block;
      block.window =
          window_of({down.taps, rows.from_step}, {across.taps, columns.from_step}, pass.dtype);
      ImageLoop loops[] = {channels,
                           {across.count, across.step, columns.to_step},
                           {down.count, down.step, rows.to_step}};
      Byte* const to = image.to + (y - image.begin) * rows.to_step + x * columns.to_step;
      x += across.count;
      pool_block(pass, block, image.from + down.offset + across.offset, to, loops);
    }
    y += down.count;
  }
}

}  // namespace pluck::detail
