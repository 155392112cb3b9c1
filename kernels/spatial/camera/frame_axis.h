// SPDX-License-Identifier: Apache-2.0
// One axis of a frame, and the part of a band that shows it.
#pragma once

#include "kernels/spatial/camera/loops/tap_walk.h"
#include "kernels/spatial/camera/placement.h"

namespace pluck::detail {

class FrameAxis {
 public:
  FrameAxis() = default;
  // `band` is a part of the model's axis. Samples are 2^`cell_bits` pixels long, and are counted
  // from pixel `origin`, at which one begins.
  FrameAxis(const AxisPlacement& placement, PixelRange band, int cell_bits, int origin);

  // The band's results that are not padding, counted from its start.
  PixelRange picture() const { return picture_; }
  // Whether the first of them shows the frame's last.
  bool is_reversed() const { return is_reversed_; }
  // The samples under each result if they are whole, else 0.
  int whole_ratio() const;
  // Whether the area filter's weights fit.
  bool can_average() const { return source_.count / size_ < 2 * kFullWeight; }
  AreaWeights area() const;
  int last_sample() const { return (source_.first + source_.count - 1) >> cell_bits_; }
  bool has_two_samples() const { return source_.first >> cell_bits_ != last_sample(); }

  // Goes through the picture's results in the frame's order, from number `i` in that order.
  TapWalk walk(FrameFilter filter, int i = 0) const;
  // The samples that have a weight in any of them.
  PixelRange samples_needed(FrameFilter filter) const;

 private:
  PixelRange source_;
  PixelRange picture_;
  // The results of the whole axis, and those that the frame's order has before the picture's.
  int size_;
  int skipped_;
  std::uint8_t cell_bits_;
  bool is_reversed_;
};

}  // namespace pluck::detail
