// SPDX-License-Identifier: Apache-2.0
// Along one axis of a frame: the samples that each result in turn is made from.
#pragma once

#include <pluck/camera.h>

#include "kernels/spatial/camera/loops/frame_row.h"

namespace pluck::detail {

// The first sample of a result. The weight is the next sample's for the bilinear filter, and this
// one's for the area filter.
struct FrameTaps {
  int first;
  int weight;
};

// The samples under a result share `total`. Each but the first gets `unit()`, or what is left.
struct AreaWeights {
  int unit() const { return 1 << unit_bits; }
  int count(FrameTaps taps) const { return 1 + ((total - taps.weight + unit() - 1) >> unit_bits); }

  int unit_bits;
  int total;
};

// Positions are exact fractions, so a band's results are those of the whole.
struct TapWalk {
  // `filter` is the one that the walk was made for. A bilinear weight is 0 at the last sample.
  PLUCK_ALWAYS_INLINE FrameTaps next(FrameFilter filter) {
    const FrameTaps taps = current(filter);
    sample += sample_step;
    rest += rest_step;
    if (rest >= length) rest -= length, ++sample;
    return taps;
  }

  // The same where speed matters less than flash.
  PLUCK_NOINLINE FrameTaps next_out_of_line(FrameFilter filter) { return next(filter); }

  // Likewise, but a bilinear result at the last sample starts from the one before, if there is one.
  PLUCK_ALWAYS_INLINE FrameTaps next_pair(FrameFilter filter) {
    const FrameTaps taps = kSuperscalar ? next(filter) : next_out_of_line(filter);
    const bool moves = taps.first == last && filter == FrameFilter::bilinear && first != last;
    return moves ? FrameTaps{last - 1, kFullWeight} : taps;
  }

  PLUCK_ALWAYS_INLINE FrameTaps current(FrameFilter filter) const {
    if (filter == FrameFilter::nearest) return {sample, 0};
    if (filter == FrameFilter::bilinear) {
      if (sample < first || sample >= last) return {greater(sample, first), 0};
      return {sample, static_cast<int>((rest << kBlendBits) / length)};
    }
    // Rounding the first weight up keeps the others from reaching past the result.
    const std::uint32_t covered = lesser(length - rest, area_scale) << area.unit_bits;
    return {sample, static_cast<int>((covered + area_scale - 1) / area_scale)};
  }

  // The position is `rest / length` into `sample`, and `length` is below 2^18. It is where the
  // result begins for the area filter, its centre for the nearest, and half a sample before that
  // for the bilinear.
  int sample;
  std::uint32_t rest;
  std::uint32_t length;
  int sample_step;
  std::uint32_t rest_step;
  // The samples of the crop.
  int first;
  int last;
  // The length that gets a unit of weight: a sample's, or a result's if that is less.
  std::uint32_t area_scale;
  AreaWeights area;
};

}  // namespace pluck::detail
