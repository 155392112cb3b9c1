// SPDX-License-Identifier: Apache-2.0
// NEON's part of transpose_vectors.isa.h.

inline Bytes load_parts(const Byte* from, std::ptrdiff_t /*apart*/) { return vload<Byte>(from); }
inline void store_parts(Byte* to, std::ptrdiff_t /*apart*/, Bytes v) { vstore(to, v); }

template <class T>
PLUCK_ALWAYS_INLINE void zip(Bytes a, Bytes b, Bytes& first, Bytes& second) {
  const auto give = [&](auto pair) {
    first = from_native<std::uint8_t>(pair.val[0]);
    second = from_native<std::uint8_t>(pair.val[1]);
  };
  const auto x = native<uint8x16_t>(a), y = native<uint8x16_t>(b);
  if constexpr (sizeof(T) == 1) give(vzipq_u8(x, y));
  if constexpr (sizeof(T) == 2) give(vzipq_u16(native<uint16x8_t>(a), native<uint16x8_t>(b)));
  if constexpr (sizeof(T) == 4) give(vzipq_u32(native<uint32x4_t>(a), native<uint32x4_t>(b)));
  if constexpr (sizeof(T) == 8) {
    give(uint8x16x2_t{{vcombine_u8(vget_low_u8(x), vget_low_u8(y)),
                       vcombine_u8(vget_high_u8(x), vget_high_u8(y))}});
  }
}
