// SPDX-License-Identifier: Apache-2.0
#include "kernels/spatial/camera/frame_axis.h"

namespace pluck::detail {

FrameAxis::FrameAxis(const AxisPlacement& placement, PixelRange band, int cell_bits, int origin)
    : source_{placement.source.first - origin, placement.source.count},
      size_(placement.target.count),
      cell_bits_(static_cast<std::uint8_t>(cell_bits)),
      is_reversed_(placement.is_reversed) {
  const int first = placement.target.first;
  const int begin = greater(first, band.first);
  const int end = lesser(first + size_, band.first + band.count);
  picture_ = {lesser(begin - band.first, band.count), greater(end - begin, 0)};
  skipped_ = is_reversed_ ? first + size_ - end : begin - first;
}

int FrameAxis::whole_ratio() const {
  const int length = size_ << cell_bits_;
  return source_.count % length == 0 && (source_.first & cell_bits_) == 0 ? source_.count / length
                                                                          : 0;
}

// The finest unit that keeps the total below 2^15. A result within one sample gets one unit.
AreaWeights FrameAxis::area() const {
  AreaWeights weights{kBlendBits,
                      (source_.count << kBlendBits) / lesser(source_.count, size_ << cell_bits_)};
  for (; weights.total >= 2 * kFullWeight; weights.total /= 2) --weights.unit_bits;
  return weights;
}

PLUCK_COLD TapWalk FrameAxis::walk(FrameFilter filter, int i) const {
  const auto size = static_cast<std::uint32_t>(size_);
  const auto count = static_cast<std::uint32_t>(source_.count);
  const std::uint32_t begin = static_cast<std::uint32_t>(skipped_ + i) * count;
  const int pixel = source_.first + static_cast<int>(begin / size);
  // Lengths are in 1 / (2 size) of a pixel, so that a result's is twice `count`.
  const std::uint32_t length = 2 * size << cell_bits_;
  std::uint32_t rest = 2 * (static_cast<std::uint32_t>(pixel & cell_bits_) * size + begin % size);
  int sample = pixel >> cell_bits_;
  // A centre between two samples takes the one that comes later in the result.
  if (filter == FrameFilter::nearest) rest += count - (is_reversed_ ? 1 : 0);
  if (filter == FrameFilter::bilinear) rest += count + length / 2, --sample;
  return {sample + static_cast<int>(rest / length),
          rest % length,
          length,
          static_cast<int>(2 * count / length),
          2 * count % length,
          source_.first >> cell_bits_,
          last_sample(),
          lesser(length, 2 * count),
          filter == FrameFilter::area ? area() : AreaWeights{}};
}

PixelRange FrameAxis::samples_needed(FrameFilter filter) const {
  const int first = walk(filter).next_out_of_line(filter).first;
  TapWalk end = walk(filter, picture_.count - 1);
  const FrameTaps last = end.next_out_of_line(filter);
  const int count = filter == FrameFilter::area ? end.area.count(last) : (last.weight != 0 ? 2 : 1);
  return {first, last.first + count - first};
}

}  // namespace pluck::detail
