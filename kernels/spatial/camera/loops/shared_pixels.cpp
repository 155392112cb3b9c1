// SPDX-License-Identifier: Apache-2.0
// Every filter is taken as the area filter, with its own weights and roundings.
#include "kernels/spatial/camera/loops/shared_pixels.h"

#include "runtime/dtype_sets.h"

namespace pluck::detail {
namespace {

constexpr AreaWeights kBlendWeights{kBlendBits, kFullWeight};

// Adds `weight` times the sum of the samples of row `y` that are under a result.
void add_row(const PixelRows& rows, int y, FrameColumn column, int weight, std::uint32_t* totals) {
  const bool is_area = rows.filter == FrameFilter::area;
  const AreaWeights across = is_area ? rows.across : kBlendWeights;
  const int dropped = is_area ? kAreaDropBits : kBlendBits - kSublevelBits;
  const std::uint32_t half = is_area ? 0 : 1U << (dropped - 1);
  std::uint32_t sums[3] = {half, half, half};
  std::uint32_t kept = is_area ? UINT32_MAX << dropped : UINT32_MAX;
  std::ptrdiff_t at = kWideRegisters ? column.at * rows.unit : column.at;
  int share = static_cast<int>(column.weights & 0xFFFF);
  for (int left = across.total; left != 0; at += rows.next) {
    std::uint32_t colors = rows.read(*rows.frame, rows.frame->line(y), at);
    for (std::uint32_t& sum : sums) {
      sum += (colors & 0xFF) * static_cast<std::uint32_t>(share) & kept;
      colors >>= 8;
    }
    kept = UINT32_MAX;
    left -= share;
    share = lesser(left, across.unit());
  }
  for (int c = 0; c < 3; ++c)
    totals[c] += (sums[c] >> dropped) * static_cast<std::uint32_t>(weight);
}

}  // namespace

PLUCK_COLD void shared_pixels(const PixelRows& rows, TapWalk& down, int count, Byte* to) {
  const bool is_area = rows.filter == FrameFilter::area;
  const AreaWeights weights = is_area ? down.area : kBlendWeights;
  const std::uint32_t reciprocal = is_area ? rows.reciprocal : 1U << (31 - kBlendBits);
  for (; count != 0; --count, to += rows.row_step) {
    const FrameTaps taps = down.next_out_of_line(rows.filter);
    Byte* pixel = to;
    for (const FrameColumn* column = rows.columns; column != rows.end; ++column) {
      std::uint32_t totals[3] = {};
      int weight = is_area ? taps.weight : kFullWeight - taps.weight;
      for (int y = taps.first, left = weights.total; left != 0; ++y) {
        add_row(rows, y, *column, weight, totals);
        left -= weight;
        weight = lesser(left, weights.unit());
      }
      for (int c = 0; c < 3; ++c) {
        const auto level = static_cast<std::size_t>(
            (std::uint64_t{totals[c]} * reciprocal + kMeanHalves) >> kMeanBits);
        Byte* const element = pixel + c * rows.channel_step;
        if (is_built(Dtype::f32) && rows.has_floats) {
          store(element, load<std::uint32_t>(rows.tables[c] + level * sizeof(float)));
        } else {
          *element = rows.tables[c][level];
        }
      }
      pixel += rows.pixel_step;
    }
  }
}

}  // namespace pluck::detail
