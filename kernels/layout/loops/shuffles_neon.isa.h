// NEON's part of transpose_vectors.isa.h.

inline Bytes load_parts(const Byte* from, std::ptrdiff_t /*apart*/) { return vload<Byte>(from); }
inline void store_parts(Byte* to, std::ptrdiff_t /*apart*/, Bytes v) { vstore(to, v); }

#define PLUCK_SHUFFLE(name, intrinsic)                                           \
  template <class T>                                                             \
  PLUCK_ALWAYS_INLINE void name(Bytes a, Bytes b, Bytes& first, Bytes& second) { \
    const auto give = [&](auto pair) {                                           \
      first = from_native<std::uint8_t>(pair.val[0]);                            \
      second = from_native<std::uint8_t>(pair.val[1]);                           \
    };                                                                           \
    if constexpr (sizeof(T) == 1) {                                              \
      give(intrinsic##_u8(native<uint8x16_t>(a), native<uint8x16_t>(b)));        \
    } else if constexpr (sizeof(T) == 2) {                                       \
      give(intrinsic##_u16(native<uint16x8_t>(a), native<uint16x8_t>(b)));       \
    } else if constexpr (sizeof(T) == 4) {                                       \
      give(intrinsic##_u32(native<uint32x4_t>(a), native<uint32x4_t>(b)));       \
    } else {                                                                     \
      const auto x = native<uint8x16_t>(a);                                      \
      const auto y = native<uint8x16_t>(b);                                      \
      give(uint8x16x2_t{{vcombine_u8(vget_low_u8(x), vget_low_u8(y)),            \
                         vcombine_u8(vget_high_u8(x), vget_high_u8(y))}});       \
    }                                                                            \
  }
PLUCK_SHUFFLE(zip, vzipq)
PLUCK_SHUFFLE(unzip, vuzpq)
#undef PLUCK_SHUFFLE
