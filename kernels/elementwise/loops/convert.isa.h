// The loops of convert.h. An operation maps lanes of integers, or of floats' bits, to the like.
#include "platform/vector/real_lanes.isa.h"

template <class From, class To, class Lanes = ManyLanes, class Operation>
PLUCK_ALWAYS_INLINE void map_line(const MapLine& line, const Operation operation) {
  Byte* to = line.to;
  const Byte* from = line.from;
  const std::ptrdiff_t to_step = line.to_step;
  const std::ptrdiff_t from_step = line.from_step;
  std::ptrdiff_t count = line.count;
  if constexpr (Lanes::kCount > 1 && !kPreferSize) {
    if (from_step == sizeof(From) && to_step == sizeof(To)) {
      for (; count >= Lanes::kCount; count -= Lanes::kCount) {
        Lanes::template narrow<To>(
            to, operation.template apply<Lanes>(Lanes::template widen<From>(from)));
        from += Lanes::kCount * sizeof(From);
        to += Lanes::kCount * sizeof(To);
      }
    }
  }
  if constexpr (Lanes::kCount == 1 && !kPreferSize && sizeof(From) == 1 && sizeof(To) == 4) {
    // Dequantizing bytes is so cheap that the loop itself would show.
    for (; count >= 4 && from_step == 1 && to_step == 4; count -= 4, from += 4, to += 16) {
      PLUCK_UNROLL(4)
      for (int i = 0; i < 4; ++i) {
        OneLane::narrow<To>(to + 4 * i,
                            operation.template apply<OneLane>(OneLane::widen<From>(from + i)));
      }
    }
  }
  PLUCK_NO_UNROLL
  for (; count != 0; --count, from += from_step, to += to_step) {
    OneLane::narrow<To>(to, operation.template apply<OneLane>(OneLane::widen<From>(from)));
  }
}

#define PLUCK_LANE_OPERATION \
  template <class L>         \
  PLUCK_ALWAYS_INLINE typename L::Ints apply(typename L::Ints v) const

struct Keep {
  PLUCK_LANE_OPERATION { return v; }
};

struct Dequantize {
  Quantization by;
  PLUCK_LANE_OPERATION { return L::bits(L::to_reals(v - by.zero_point) * by.scale); }
};

struct FromBool {
  PLUCK_LANE_OPERATION { return L::min(v, L::all(1)) * kOneBits; }
};

struct FromHalf {
  Dtype dtype;
  PLUCK_LANE_OPERATION {
    const auto half = static_cast<std::uint16_t>(v);
    return static_cast<std::int32_t>(dtype == Dtype::f16 ? f16_to_f32_bits(half)
                                                         : bf16_to_f32_bits(half));
  }
};

struct ToHalf {
  Dtype dtype;
  PLUCK_LANE_OPERATION {
    const auto single = static_cast<std::uint32_t>(v);
    return dtype == Dtype::f16 ? f32_to_f16_bits(single) : f32_to_bf16_bits(single);
  }
};

// The float `v` with its magnitude cut to that of the bits `most`; 0 for a NaN.
template <class L>
PLUCK_ALWAYS_INLINE typename L::Reals tame(typename L::Ints v, std::int32_t most) {
  const auto magnitude = v & INT32_MAX;
  const auto is_number = (magnitude - (kInfinityBits + 1)) >> 31;
  return L::from_bits((L::min(magnitude, L::all(most)) | (v ^ magnitude)) & is_number);
}

// The conversions of a 32-bit Arm FPU saturate and turn NaN into 0 by themselves.
#if defined(__arm__) && defined(__ARM_FP)
template <class L>
inline constexpr bool kFpuSaturates = L::kCount == 1;

template <bool kRounds>
PLUCK_ALWAYS_INLINE std::int32_t saturate_in_fpu(float value) {
  if (kRounds) __asm__("vcvtr.s32.f32 %0, %0" : "+t"(value));
  if (!kRounds) __asm__("vcvt.s32.f32 %0, %0" : "+t"(value));
  return bits_of(value);
}
#else
template <class L>
inline constexpr bool kFpuSaturates = false;

template <bool kRounds, class Reals>
std::int32_t saturate_in_fpu(Reals value);
#endif

struct Quantize {
  Quantization by;
  std::int32_t least;
  std::int32_t most;
  PLUCK_LANE_OPERATION {
    const auto ratio = L::from_bits(v) / by.scale;
    if constexpr (kFpuSaturates<L>) {
      v = saturate_in_fpu<true>(ratio);
    } else {
      // Near 1.5 * 2^23 floats are whole numbers, so adding it rounds, and leaves the result in
      // bits.
      constexpr float kRounder = 12582912;
      v = L::bits(tame<L>(L::bits(ratio), power_of_two_bits(20)) + kRounder) - bits_of(kRounder);
    }
    return L::min(L::max(v, L::all(least - by.zero_point)), L::all(most - by.zero_point)) +
           by.zero_point;
  }
};

struct TruncateShort {
  std::int32_t least;
  std::int32_t most;
  PLUCK_LANE_OPERATION {
    if constexpr (kFpuSaturates<L>) {
      v = saturate_in_fpu<false>(L::from_bits(v));
    } else {
      v = L::truncate(tame<L>(v, power_of_two_bits(20)));
    }
    return L::min(L::max(v, L::all(least)), L::all(most));
  }
};

struct TruncateWord {
  PLUCK_LANE_OPERATION {
    if constexpr (kFpuSaturates<L>) return saturate_in_fpu<false>(L::from_bits(v));
    constexpr std::int32_t kTooLarge = power_of_two_bits(31);
    const auto magnitude = v & INT32_MAX;
    const auto saturates = ((kTooLarge - 1 - magnitude) & (magnitude - (kInfinityBits + 1))) >> 31;
    return (L::truncate(tame<L>(v, kTooLarge - 1)) & ~saturates) |
           (((v >> 31) ^ INT32_MAX) & saturates);
  }
};

template <class L>
PLUCK_ALWAYS_INLINE typename L::Reals add_to_product(typename L::Reals product, float term) {
  PLUCK_ROUND_NOW(product);
  return L::plus(product, term);
}

// 2^n * 2^f, with f in (0, 1]. The polynomial has positive terms and is exactly 2 at 1, so the
// whole is monotonic. No step gives a subnormal that matters, even after division by 2^31.
template <class L>
PLUCK_ALWAYS_INLINE typename L::Reals decay_lanes(typename L::Reals x) {
  constexpr float kLog2E = 1.44269504F;
  constexpr float kUnit = 2147483648.0F;
  const auto t = L::from_bits(
      L::min(L::bits(L::times(x, kLog2E)) & INT32_MAX, L::all(bit_cast<std::int32_t>(95.0F))));
  const auto whole = L::truncate(t);
  const auto f = L::plus(L::to_reals(whole), 1) - t;
  auto power = add_to_product<L>(L::times(f, 0.0018793176F * kUnit), 0.008990997F * kUnit);
  power = add_to_product<L>(power * f, 0.055818673F * kUnit);
  power = add_to_product<L>(power * f, 0.24015927F * kUnit);
  power = add_to_product<L>(power * f, 0.6931517F * kUnit);
  power = add_to_product<L>(power * f, kUnit);
  return power * L::from_bits((95 - whole) << 23);
}

struct Weigh {
  float peak;
  float factor;
  PLUCK_LANE_OPERATION {
    return L::bits(decay_lanes<L>(L::times(L::plus(L::from_bits(v), -peak), factor)));
  }
};

struct Multiply {
  float factor;
  PLUCK_LANE_OPERATION { return L::bits(L::from_bits(v) * factor); }
};

#undef PLUCK_LANE_OPERATION

// Never true for a dtype that is not built, so that its loop takes no flash.
template <Dtype kDtype>
PLUCK_ALWAYS_INLINE bool is(Dtype dtype) {
  return is_built(kDtype) && dtype == kDtype;
}

void to_reals(const MapLine& line, Dtype from, Quantization quantization) {
  const Dequantize dequantize{quantization};
  if (is<Dtype::i8>(from)) return map_line<std::int8_t, Word>(line, dequantize);
  if (is<Dtype::u8>(from)) return map_line<std::uint8_t, Word>(line, dequantize);
  if (is<Dtype::i16>(from)) return map_line<std::int16_t, Word>(line, dequantize);
  if (is<Dtype::u16>(from)) return map_line<std::uint16_t, Word>(line, dequantize);
  if (is<Dtype::i32>(from)) return map_line<std::int32_t, Word>(line, dequantize);
  if (is<Dtype::boolean>(from)) return map_line<std::uint8_t, Word>(line, FromBool());
  if constexpr ((kHalfDtypes & kBuiltData) != 0) {
    map_line<std::uint16_t, Word, OneLane>(line, FromHalf{from});
  }
}

void quantize_reals(const MapLine& line, Dtype to, Quantization quantization) {
#if defined(PLUCK_USES_HELIUM)
  using Dividing = OneLane;
#else
  using Dividing = ManyLanes;
#endif
  const Quantize quantize{quantization, least_value(to), greatest_value(to)};
  if (dtype_size(to) == 1) return map_line<Word, std::uint8_t, Dividing>(line, quantize);
  map_line<Word, std::uint16_t, Dividing>(line, quantize);
}

void truncate_reals(const MapLine& line, Dtype to) {
  if (to == Dtype::i32) return map_line<Word, Word>(line, TruncateWord());
  const TruncateShort truncate{least_value(to), greatest_value(to)};
  if (dtype_size(to) == 1) return map_line<Word, std::uint8_t>(line, truncate);
  map_line<Word, std::uint16_t>(line, truncate);
}

template <class From>
PLUCK_ALWAYS_INLINE void resize_from(const MapLine& line, std::ptrdiff_t to_width) {
  if (sizeof(From) != 1 && to_width == 1) return map_line<From, std::uint8_t>(line, Keep());
  if (sizeof(From) != 2 && to_width == 2) return map_line<From, std::uint16_t>(line, Keep());
  if (to_width == 4) return map_line<From, Word>(line, Keep());
  if constexpr (kHasWidth<8>) map_line<From, std::int64_t, OneLane>(line, Keep());
}

void resize_integers(const MapLine& line, Dtype from, std::ptrdiff_t to_width) {
  if (is<Dtype::i8>(from)) return resize_from<std::int8_t>(line, to_width);
  if (is<Dtype::u8>(from)) return resize_from<std::uint8_t>(line, to_width);
  if (is<Dtype::i16>(from)) return resize_from<std::int16_t>(line, to_width);
  if (is<Dtype::u16>(from)) return resize_from<std::uint16_t>(line, to_width);
  // Of 64 bits, only the low word matters.
  resize_from<std::int32_t>(line, to_width);
}

void weigh_reals(const MapLine& line, float peak, float factor) {
  map_line<Word, Word>(line, Weigh{peak, factor});
}

void normalize_weights(const MapLine& line, float reciprocal) {
  map_line<Word, Word>(line, Multiply{reciprocal});
}
