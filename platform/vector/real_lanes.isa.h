// Lanes of 32 bits for arithmetic on floats, and for changing the width of elements. Include it in
// a file that each_isa.h compiles. Code written over `OneLane` and `ManyLanes` uses the language's
// own operators, `?:` too, and gives the same bits with both, but for this: on Helium, vector
// arithmetic flushes subnormals, and there is no vector division.

struct OneLane {
  using Ints = std::int32_t;
  using Reals = float;
  static constexpr std::ptrdiff_t kCount = 1;

  template <class T>
  static PLUCK_ALWAYS_INLINE Ints widen(const Byte* from) {
    return static_cast<Ints>(load<T>(from));
  }
  // Keeps the low bits.
  template <class T>
  static PLUCK_ALWAYS_INLINE void narrow(Byte* to, Ints v) {
    store(to, static_cast<T>(v));
  }
  static PLUCK_ALWAYS_INLINE Ints all(std::int32_t value) { return value; }
  static PLUCK_ALWAYS_INLINE Ints min(Ints a, Ints b) { return lesser(a, b); }
  static PLUCK_ALWAYS_INLINE Ints max(Ints a, Ints b) { return greater(a, b); }
  static PLUCK_ALWAYS_INLINE Ints bits(Reals v) { return bit_cast<Ints>(v); }
  static PLUCK_ALWAYS_INLINE Reals from_bits(Ints v) { return bit_cast<Reals>(v); }
  static PLUCK_ALWAYS_INLINE Reals to_reals(Ints v) { return static_cast<Reals>(v); }
  static PLUCK_ALWAYS_INLINE Reals plus(Reals v, float x) { return v + x; }
  static PLUCK_ALWAYS_INLINE Reals times(Reals v, float x) { return v * x; }
  // The value must fit.
  static PLUCK_ALWAYS_INLINE Ints truncate(Reals v) { return static_cast<Ints>(v); }
};

#if defined(PLUCK_USES_SSE2) || (defined(PLUCK_USES_NEON) && defined(__aarch64__)) || \
    (defined(PLUCK_USES_HELIUM) && (__ARM_FEATURE_MVE & 2) != 0)

struct ManyLanes {
  using Ints = Vec<std::int32_t>::Raw;
  using Reals = Vec<float>::Raw;
  static constexpr std::ptrdiff_t kCount = kLanes<float>;

  template <class T>
  static PLUCK_ALWAYS_INLINE Ints widen(const Byte* from) {
    if constexpr (sizeof(T) == 4) {
      return vload<std::int32_t>(from).raw;
    } else {
      [[maybe_unused]] constexpr bool kSigned = std::is_signed_v<T>;
#if defined(PLUCK_USES_HELIUM)
      const auto* elements = reinterpret_cast<const T*>(from);
      if constexpr (sizeof(T) == 1 && kSigned) return ints(vldrbq_s32(elements));
      if constexpr (sizeof(T) == 1 && !kSigned) return ints(vldrbq_u32(elements));
      if constexpr (sizeof(T) == 2 && kSigned) return ints(vldrhq_s32(elements));
      if constexpr (sizeof(T) == 2 && !kSigned) return ints(vldrhq_u32(elements));
#elif defined(PLUCK_USES_NEON)
      std::uint64_t packed = 0;
      __builtin_memcpy(&packed, from, kCount * sizeof(T));
      if constexpr (sizeof(T) == 1) {
        return ints(
            vmovl_s16(vget_low_s16(kSigned ? vmovl_s8(vcreate_s8(packed))
                                           : vreinterpretq_s16_u16(vmovl_u8(vcreate_u8(packed))))));
      }
      return kSigned ? ints(vmovl_s16(vcreate_s16(packed))) : ints(vmovl_u16(vcreate_u16(packed)));
#elif PLUCK_NOW_AVX2
      const auto* packed = reinterpret_cast<const __m128i*>(from);
      const __m128i v = sizeof(T) == 1 ? _mm_loadl_epi64(packed) : _mm_loadu_si128(packed);
      if (sizeof(T) == 1) return ints(kSigned ? _mm256_cvtepi8_epi32(v) : _mm256_cvtepu8_epi32(v));
      return ints(kSigned ? _mm256_cvtepi16_epi32(v) : _mm256_cvtepu16_epi32(v));
#else
      long long packed = 0;
      __builtin_memcpy(&packed, from, kCount * sizeof(T));
      __m128i v = _mm_set_epi64x(0, packed);
      if (sizeof(T) == 1) v = _mm_unpacklo_epi8(v, v);
      v = _mm_unpacklo_epi16(v, v);
      constexpr int kSpare = 32 - 8 * sizeof(T);
      return ints(kSigned ? _mm_srai_epi32(v, kSpare) : _mm_srli_epi32(v, kSpare));
#endif
    }
  }

  template <class T>
  static PLUCK_ALWAYS_INLINE void narrow(Byte* to, Ints v) {
    if constexpr (sizeof(T) == 4) {
      vstore(to, Vec<std::int32_t>{v});
    } else {
#if defined(PLUCK_USES_HELIUM)
      const auto lanes = reinterpret_cast<int32x4_t>(v);
      if (sizeof(T) == 1) vstrbq_s32(reinterpret_cast<std::int8_t*>(to), lanes);
      if (sizeof(T) == 2) vstrhq_s32(reinterpret_cast<std::int16_t*>(to), lanes);
#elif defined(PLUCK_USES_NEON)
      const int16x4_t halves = vmovn_s32(reinterpret_cast<int32x4_t>(v));
      const int8x8_t packed =
          sizeof(T) == 1 ? vmovn_s16(vcombine_s16(halves, halves)) : vreinterpret_s8_s16(halves);
      __builtin_memcpy(to, &packed, kCount * sizeof(T));
#else
      // The packing instructions saturate, so the low bits are sign-extended first.
      constexpr int kSpare = 32 - 8 * sizeof(T);
      const auto lanes = native((Vec<std::int32_t>{v} << kSpare) >> kSpare);
#if PLUCK_NOW_AVX2
      __m128i packed =
          _mm_packs_epi32(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1));
#else
      __m128i packed = _mm_packs_epi32(lanes, lanes);
#endif
      if (sizeof(T) == 1) packed = _mm_packs_epi16(packed, packed);
      __builtin_memcpy(to, &packed, kCount * sizeof(T));
#endif
    }
  }

  static PLUCK_ALWAYS_INLINE Ints all(std::int32_t value) { return Ints{} + value; }
  static PLUCK_ALWAYS_INLINE Ints min(Ints a, Ints b) { return vmin<std::int32_t>({a}, {b}).raw; }
  static PLUCK_ALWAYS_INLINE Ints max(Ints a, Ints b) { return vmax<std::int32_t>({a}, {b}).raw; }
  static PLUCK_ALWAYS_INLINE Ints bits(Reals v) { return ints(v); }
  static PLUCK_ALWAYS_INLINE Reals from_bits(Ints v) { return reinterpret_cast<Reals>(v); }
#if defined(PLUCK_USES_HELIUM)
  static PLUCK_ALWAYS_INLINE Reals to_reals(Ints v) {
    return reinterpret_cast<Reals>(vcvtq_f32_s32(reinterpret_cast<int32x4_t>(v)));
  }
  static PLUCK_ALWAYS_INLINE Ints truncate(Reals v) {
    return ints(vcvtq_s32_f32(reinterpret_cast<float32x4_t>(v)));
  }
  // These forms take the number from a core register, and so spare the eight vector registers.
  static PLUCK_ALWAYS_INLINE Reals plus(Reals v, float x) {
    return reinterpret_cast<Reals>(vaddq_n_f32(reinterpret_cast<float32x4_t>(v), x));
  }
  static PLUCK_ALWAYS_INLINE Reals times(Reals v, float x) {
    return reinterpret_cast<Reals>(vmulq_n_f32(reinterpret_cast<float32x4_t>(v), x));
  }
#else
  static PLUCK_ALWAYS_INLINE Reals plus(Reals v, float x) { return v + x; }
  static PLUCK_ALWAYS_INLINE Reals times(Reals v, float x) { return v * x; }
  static PLUCK_ALWAYS_INLINE Reals to_reals(Ints v) { return __builtin_convertvector(v, Reals); }
  static PLUCK_ALWAYS_INLINE Ints truncate(Reals v) { return __builtin_convertvector(v, Ints); }
#endif

 private:
  template <class Native>
  static PLUCK_ALWAYS_INLINE Ints ints(Native v) {
    return reinterpret_cast<Ints>(v);
  }
};

#else
using ManyLanes = OneLane;
#endif
