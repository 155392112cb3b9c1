// SPDX-License-Identifier: Apache-2.0
// See gathers.h, which includes this.
#pragma once

namespace pluck::detail::baseline {

// Halves must be aligned.
template <Element kElement, std::size_t kCount>
PLUCK_ALWAYS_INLINE void gather(const Byte* const (&rows)[2], const ColumnGroup& /*group*/,
                                int /*windows*/, const Gather (&from)[kCount],
                                Halves (&to)[kCount]) {
#pragma GCC unroll 8
  for (std::size_t i = 0; i < kCount; ++i) {
    const Byte* const base = rows[from[i].row] + from[i].shift;
    const uint16x8_t offsets = native(from[i].offsets);
    if constexpr (kElement == Element::byte) {
      to[i] = from_native<std::uint16_t>(vldrbq_gather_offset_u16(base, offsets));
    } else {
      const auto* const halves = static_cast<const std::uint16_t*>(static_cast<const void*>(base));
      to[i] = from_native<std::uint16_t>(vldrhq_gather_offset_u16(halves, offsets));
    }
    if constexpr (kElement == Element::high_byte_first) {
      to[i] = from_native<std::uint16_t>(vrev16q_u8(native(vcast<Byte>(to[i]))));
    }
  }
}

PLUCK_ALWAYS_INLINE SignedHalves multiply_fraction(SignedHalves a, SignedHalves b) {
  return from_native<std::int16_t>(vqrdmulhq_s16(native(a), native(b)));
}

PLUCK_ALWAYS_INLINE SignedHalves plus_fraction(SignedHalves sum, SignedHalves v, int n) {
  return from_native<std::int16_t>(
      vqrdmlahq_n_s16(native(sum), native(v), static_cast<std::int16_t>(n)));
}

PLUCK_ALWAYS_INLINE Halves weigh_level(Halves v, Halves weights) {
  return from_native<std::uint16_t>(
      vqdmulhq_s16(native(vcast<std::int16_t>(v)), native(vcast<std::int16_t>(weights))));
}

PLUCK_ALWAYS_INLINE Halves plus_product(Halves sum, Halves v, int n) {
  return from_native<std::uint16_t>(vmlaq_n_u16(native(sum), native(v), half_of(n)));
}
PLUCK_ALWAYS_INLINE Halves times(Halves v, int n) {
  return from_native<std::uint16_t>(vmulq_n_u16(native(v), half_of(n)));
}
PLUCK_ALWAYS_INLINE Halves plus(Halves v, int n) {
  return from_native<std::uint16_t>(vaddq_n_u16(native(v), half_of(n)));
}
PLUCK_ALWAYS_INLINE Halves excess(Halves v, int n) {
  return from_native<std::uint16_t>(vqsubq_n_u16(native(v), half_of(n)));
}

// The intrinsic would copy its operand first.
template <int kBits>
PLUCK_ALWAYS_INLINE Halves repeat_top(Halves v) {
  __asm__("vsri.16 %q0, %q0, %1" : "+w"(v.raw) : "n"(kBits));
  return v;
}

template <int kShift>
PLUCK_ALWAYS_INLINE Halves high_byte(Halves v) {
  if constexpr (kShift == 0) {
    return v >> 8;
  } else {
    return from_native<std::uint16_t>(vshlltq_n_u8(native(vcast<Byte>(v)), kShift));
  }
}

// It must be the one that rounds: GNU as 2.40 encodes vqshrunt as this too.
template <int kDrop, int kShift>
PLUCK_ALWAYS_INLINE Halves saturated_level(SignedHalves v) {
  __asm__("vqrshrunt.s16 %q0, %q0, %1" : "+w"(v.raw) : "n"(kDrop));
  return high_byte<kShift>(vcast<std::uint16_t>(v));
}

constexpr bool can_store_spaced(std::ptrdiff_t pixel_step, std::ptrdiff_t /*channel_step*/,
                                int /*channels*/) {
  return pixel_step > 0 && pixel_step <= UINT16_MAX / (kGroupColumns - 1);
}

class SpacedStore {
 public:
  PLUCK_ALWAYS_INLINE SpacedStore(std::ptrdiff_t pixel_step, std::ptrdiff_t channel_step)
      : offsets_(vmulq_n_u16(vidupq_n_u16(0, 1), static_cast<std::uint16_t>(pixel_step))),
        channel_step_(channel_step) {}

  template <std::size_t kChannels>
  PLUCK_ALWAYS_INLINE void operator()(Byte* red,
                                      const Channels<std::uint16_t, kChannels>& levels) const {
#pragma GCC unroll 3
    for (std::size_t c = 0; c < kChannels; ++c) {
      vstrbq_scatter_offset_u16(red + static_cast<std::ptrdiff_t>(c) * channel_step_, offsets_,
                                native(levels.of[c]));
    }
  }

 private:
  uint16x8_t offsets_;
  std::ptrdiff_t channel_step_;
};

}  // namespace pluck::detail::baseline
