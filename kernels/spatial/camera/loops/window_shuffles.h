// SPDX-License-Identifier: Apache-2.0
// What the instruction sets that gather by shuffling windows share. See gathers.h.
#pragma once

PLUCK_BEGIN_GATHERS

// The index of each byte of the result, from the first window. An unused byte's is 255.
template <Element kElement>
PLUCK_ALWAYS_INLINE Vec<Byte> byte_indices(const Gather& from) {
  const auto shift = static_cast<std::uint16_t>(from.shift);
  if constexpr (kElement == Element::byte) {
    return vcast<Byte>(from.offsets + static_cast<std::uint16_t>(shift + 0xFF00));
  } else {
    constexpr int kSecond = kElement == Element::low_byte_first ? 0x0100 : 0x0001;
    return vcast<Byte>((from.offsets | from.offsets << 8) + half_of(shift * 0x0101 + kSecond));
  }
}

PLUCK_ALWAYS_INLINE Halves plus_product(Halves sum, Halves v, int n) {
  return sum + v * half_of(n);
}
PLUCK_ALWAYS_INLINE Halves times(Halves v, int n) { return v * half_of(n); }
PLUCK_ALWAYS_INLINE Halves plus(Halves v, int n) { return v + half_of(n); }
PLUCK_ALWAYS_INLINE Halves excess(Halves v, int n) {
  return vmax(v, splat(half_of(n))) - half_of(n);
}

template <int kDrop, int kShift>
PLUCK_ALWAYS_INLINE Halves saturated_level(SignedHalves v) {
  return vcast<std::uint16_t>(
             vmin(vmax((v + (1 << (kDrop - 1))) >> kDrop, splat_like(v, 0)), splat_like(v, 255)))
         << kShift;
}

template <int kBits>
PLUCK_ALWAYS_INLINE Halves repeat_top(Halves v) {
  return (v & static_cast<std::uint16_t>(0xFFFF << (16 - kBits))) | v >> kBits;
}

template <int kShift>
PLUCK_ALWAYS_INLINE Halves high_byte(Halves v) {
  return v >> 8 << kShift;
}

// Only pixels of three adjacent bytes.
constexpr bool can_store_spaced(std::ptrdiff_t pixel_step, std::ptrdiff_t channel_step,
                                int channels) {
  return channels == 3 && pixel_step == 3 && absolute(channel_step) == 1;
}

PLUCK_END_GATHERS
