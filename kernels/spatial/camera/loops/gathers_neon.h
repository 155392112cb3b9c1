// SPDX-License-Identifier: Apache-2.0
// See gathers.h, which includes this.
#pragma once

#include "kernels/spatial/camera/loops/window_shuffles.h"

namespace pluck::detail::baseline {

// The bytes of `window` at `indices`, or those of `others` where an index is beyond it.
PLUCK_ALWAYS_INLINE uint8x16_t look_up(uint8x16_t others, uint8x16_t window, uint8x16_t indices) {
#if defined(__aarch64__)
  return vqtbx1q_u8(others, window, indices);
#else
  const uint8x8x2_t table = {{vget_low_u8(window), vget_high_u8(window)}};
  return vcombine_u8(vtbx2_u8(vget_low_u8(others), table, vget_low_u8(indices)),
                     vtbx2_u8(vget_high_u8(others), table, vget_high_u8(indices)));
#endif
}

template <Element kElement, std::size_t kCount>
PLUCK_ALWAYS_INLINE void gather(const Byte* const (&rows)[2], const ColumnGroup& group, int windows,
                                const Gather (&from)[kCount], Halves (&to)[kCount]) {
  Vec<Byte> indices[kCount];
#pragma GCC unroll 8
  for (std::size_t i = 0; i < kCount; ++i) {
    indices[i] = byte_indices<kElement>(from[i]);
    to[i] = splat<std::uint16_t>(0);
  }
  std::ptrdiff_t at = group.window_starts[0];
  do {
    const uint8x16_t window[2] = {vld1q_u8(rows[0] + at), vld1q_u8(rows[1] + at)};
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kCount; ++i) {
      to[i] = from_native<std::uint16_t>(
          look_up(native<uint8x16_t>(to[i]), window[from[i].row], native<uint8x16_t>(indices[i])));
      indices[i] = indices[i] - kWindowBytes;
    }
    at += kWindowBytes;
  } while (--windows != 0);
}

PLUCK_ALWAYS_INLINE SignedHalves multiply_fraction(SignedHalves a, SignedHalves b) {
  return from_native<std::int16_t>(vqrdmulhq_s16(native<int16x8_t>(a), native<int16x8_t>(b)));
}

PLUCK_ALWAYS_INLINE SignedHalves plus_fraction(SignedHalves sum, SignedHalves v, int n) {
  return sum + multiply_fraction(v, splat(static_cast<std::int16_t>(n)));
}

PLUCK_ALWAYS_INLINE Halves weigh_level(Halves v, Halves weights) {
  return from_native<std::uint16_t>(vqdmulhq_s16(native<int16x8_t>(v), native<int16x8_t>(weights)));
}

class SpacedStore {
 public:
  SpacedStore(std::ptrdiff_t /*pixel_step*/, std::ptrdiff_t channel_step)
      : is_reversed_(channel_step < 0) {}

  PLUCK_ALWAYS_INLINE void operator()(Byte* red, const LevelLanes<3>& levels) const {
    const uint8x8_t reds = vmovn_u16(native<uint16x8_t>(levels.of[0]));
    const uint8x8_t greens = vmovn_u16(native<uint16x8_t>(levels.of[1]));
    const uint8x8_t blues = vmovn_u16(native<uint16x8_t>(levels.of[2]));
    if (is_reversed_) {
      vst3_u8(red - 2, uint8x8x3_t{{blues, greens, reds}});
    } else {
      vst3_u8(red, uint8x8x3_t{{reds, greens, blues}});
    }
  }

 private:
  bool is_reversed_;
};

}  // namespace pluck::detail::baseline
