// SPDX-License-Identifier: Apache-2.0
// The colours of a vector of samples, for each kind of format, as pixel_readers.h has them for one.
//
// `locate` says which kParts elements to gather for the samples at `shift + offsets`. From those,
// `rgb<kShift>` gives levels shifted left, and `luma` a gray if the format holds one.
#pragma once

#include "kernels/spatial/camera/loops/gathers.h"

PLUCK_BEGIN_GATHERS

struct ByteLanes {
  static constexpr Element kElement = Element::byte;
  static constexpr bool kHasLuma = false;
  explicit ByteLanes(const FrameBytes& frame)
      : first(frame.origins[0]), second(frame.origins[1]), apart(static_cast<int>(frame.apart)) {}

  int first, second, apart;
};

struct GrayLanes : ByteLanes {
  static constexpr std::size_t kParts = 1;
  static constexpr bool kHasLuma = true;
  using ByteLanes::ByteLanes;

  PLUCK_ALWAYS_INLINE static void locate(Halves offsets, int shift, Gather* parts) {
    parts[0] = {0, shift, offsets};
  }
  PLUCK_ALWAYS_INLINE static Halves luma(const Halves* parts) { return parts[0]; }
  template <int kShift>
  PLUCK_ALWAYS_INLINE static LevelLanes<3> rgb(const Halves* parts) {
    return {{parts[0] << kShift, parts[0] << kShift, parts[0] << kShift}};
  }
};

struct RgbLanes : ByteLanes {
  static constexpr std::size_t kParts = 3;
  using ByteLanes::ByteLanes;

  PLUCK_ALWAYS_INLINE void locate(Halves offsets, int shift, Gather* parts) const {
    parts[0] = {0, shift + first, offsets};
    parts[1] = {0, shift + first + apart, offsets};
    parts[2] = {0, shift + first + 2 * apart, offsets};
  }
  template <int kShift>
  PLUCK_ALWAYS_INLINE static LevelLanes<3> rgb(const Halves* parts) {
    return {{parts[0] << kShift, parts[1] << kShift, parts[2] << kShift}};
  }
};

template <Element kOrder>
struct Rgb565Lanes : ByteLanes {
  static constexpr Element kElement = kOrder;
  static constexpr std::size_t kParts = 1;
  using ByteLanes::ByteLanes;

  PLUCK_ALWAYS_INLINE static void locate(Halves offsets, int shift, Gather* parts) {
    parts[0] = {0, shift, offsets};
  }
  template <int kShift>
  PLUCK_ALWAYS_INLINE static LevelLanes<3> rgb(const Halves* parts) {
    const Halves blue = high_byte<kShift>(repeat_top<5>(parts[0] << 11));
    const Halves green = high_byte<kShift>(repeat_top<6>(parts[0] << 5));
    return {{high_byte<kShift>(repeat_top<5>(parts[0])), green, blue}};
  }
};

using Rgb565LowFirstLanes = Rgb565Lanes<Element::low_byte_first>;
using Rgb565HighFirstLanes = Rgb565Lanes<Element::high_byte_first>;

struct BayerLanes : ByteLanes {
  static constexpr std::size_t kParts = 4;
  using ByteLanes::ByteLanes;

  PLUCK_ALWAYS_INLINE void locate(Halves offsets, int shift, Gather* parts) const {
    parts[0] = {0, shift + first, offsets};
    parts[1] = {0, shift + second, offsets};
    parts[2] = {1, shift + first, offsets};
    parts[3] = {1, shift + second, offsets};
  }
  template <int kShift>
  PLUCK_ALWAYS_INLINE static LevelLanes<3> rgb(const Halves* parts) {
    return {{parts[0] << kShift, plus(parts[1] + parts[2], 1) >> 1 << kShift, parts[3] << kShift}};
  }
};

// A sum of products that needs more than 16 bits, as those with the high bits of the gains and
// those with their low kLowBits.
template <int kLowBits>
struct SplitSum {
  static constexpr int kLowMask = (1 << kLowBits) - 1;

  PLUCK_ALWAYS_INLINE static SplitSum product(Halves v, int gain) {
    return {times(v, gain >> kLowBits), times(v, gain & kLowMask)};
  }
  PLUCK_ALWAYS_INLINE SplitSum with(Halves v, int gain) const {
    return {plus_product(high, v, gain >> kLowBits), plus_product(low, v, gain & kLowMask)};
  }
  // The sum without its low bits, where `low` is to be read as a T.
  template <class T>
  PLUCK_ALWAYS_INLINE Vec<T> total() const {
    return vcast<T>(high) + (vcast<T>(low) >> kLowBits);
  }

  Halves high;
  Halves low;
};

struct YuvLanes : ByteLanes {
  static constexpr std::size_t kParts = 3;
  static constexpr bool kHasLuma = true;
  PLUCK_ALWAYS_INLINE explicit YuvLanes(const FrameBytes& frame)
      : ByteLanes(frame),
        pair_mask(half_of(-static_cast<int>(frame.steps[1]))),
        matrix(frame.matrix) {}

  // The low sums reach 511 * 63, which just fits.
  static constexpr int kLowBits = 6;
  using Sum = SplitSum<kLowBits>;

  template <int kShift>
  PLUCK_ALWAYS_INLINE static Halves level_of(const Sum& sum) {
    return saturated_level<kYuvBits - kLowBits, kShift>(sum.total<std::int16_t>());
  }
  PLUCK_ALWAYS_INLINE Sum scaled_luma(Halves y) const {
    return Sum::product(excess(y, matrix.black), matrix.y);
  }

  PLUCK_ALWAYS_INLINE void locate(Halves offsets, int shift, Gather* parts) const {
    const Halves pairs = plus(offsets, shift) & pair_mask;
    parts[0] = {0, shift + first, offsets};
    parts[1] = {1, second, pairs};
    parts[2] = {1, second + apart, pairs};
  }
  PLUCK_ALWAYS_INLINE Halves luma(const Halves* parts) const {
    return level_of<0>(scaled_luma(parts[0]));
  }
  template <int kShift>
  PLUCK_ALWAYS_INLINE LevelLanes<3> rgb(const Halves* parts) const {
    const Sum y = scaled_luma(parts[0]);
    const Halves u = plus(parts[1], -128);
    const Halves v = plus(parts[2], -128);
    return {{level_of<kShift>(y.with(v, matrix.red_v)),
             level_of<kShift>(y.with(u, matrix.green_u).with(v, matrix.green_v)),
             level_of<kShift>(y.with(u, matrix.blue_u))}};
  }

  std::uint16_t pair_mask;
  YuvMatrix matrix;
};

template <int kChannels, int kShift, class Reader>
PLUCK_ALWAYS_INLINE LevelLanes<kChannels> read_lanes(const Reader& reader, const Halves* parts) {
  if constexpr (kChannels == 3) {
    return reader.template rgb<kShift>(parts);
  } else if constexpr (Reader::kHasLuma) {
    return {{reader.luma(parts) << kShift}};
  } else {
    const LevelLanes<3> rgb = reader.template rgb<0>(parts);
    const auto sum = SplitSum<kGrayBits - 8>::product(rgb.of[0], kGrayWeights[0])
                         .with(rgb.of[1], kGrayWeights[1])
                         .with(rgb.of[2], kGrayWeights[2]);
    return {{high_byte<kShift>(plus(sum.template total<std::uint16_t>(), 128))}};
  }
}

PLUCK_END_GATHERS
