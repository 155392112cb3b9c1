// The vector loops of compare.h, for a dense `a` and mask, and a `b` that is dense or one element.
// Each returns how many elements it has done.
#include "platform/vector/real_lanes.isa.h"

#if PLUCK_HAS_VECTORS

// One comparison and its choice at a time, since Helium has a single predicate register.
template <class T>
PLUCK_ALWAYS_INLINE Vec<T> verdict_of(Vec<T> a, Vec<T> b, Vec<T> if_less, Vec<T> if_equal,
                                      Vec<T> if_greater) {
  const Vec<T> unless_greater = vselect(vgreater(b, a), if_less, if_equal);
  return vselect(vgreater(a, b), if_greater, unless_greater);
}

std::ptrdiff_t compare_bytes(const CompareLine& line, Dtype dtype, Verdicts verdicts) {
  using T = std::int8_t;
  const Vec<T> flip = splat<T>(dtype == Dtype::u8 ? INT8_MIN : 0);
  const Vec<T> if_less = splat(static_cast<T>(verdicts.if_less));
  const Vec<T> if_equal = splat(static_cast<T>(verdicts.if_equal));
  const Vec<T> if_greater = splat(static_cast<T>(verdicts.if_greater));
  const CompareLine at = line;
  const std::ptrdiff_t end = at.count & -kVectorBytes;
  Vec<T> b = splat(load<T>(at.b)) ^ flip;
  for (std::ptrdiff_t i = 0; i != end; i += kVectorBytes) {
    const Vec<T> a = vload<T>(at.a + i) ^ flip;
    if (at.b_step != 0) b = vload<T>(at.b + i) ^ flip;
    vstore(at.mask + i, verdict_of(a, b, if_less, if_equal, if_greater));
  }
  return end;
}

// Signed numbers in the order of the elements. Of a float, it is the magnitude with its sign.
template <bool kFloat>
PLUCK_ALWAYS_INLINE Vec<std::int32_t> ranks_of(Vec<std::int32_t> v, Vec<std::int32_t> pattern) {
  if constexpr (kFloat) return ((v & pattern) ^ (v >> 31)) - (v >> 31);
  return v ^ pattern;
}

template <class T, bool kFloat, class Lanes = ManyLanes>
std::ptrdiff_t compare_wide(const CompareLine& line, Dtype dtype, Verdicts verdicts) {
  using V = Vec<std::int32_t>;
  constexpr std::ptrdiff_t kWidth = sizeof(T);
  constexpr std::int32_t kMagnitude = sizeof(T) == 2 ? INT16_MAX : INT32_MAX;
  const V pattern =
      splat<std::int32_t>(kFloat ? kMagnitude : (is_signed_integer(dtype) ? 0 : INT32_MIN));
  const V infinity =
      splat(static_cast<std::int32_t>(infinity_bits<std::make_unsigned_t<T>>(dtype)));
  const V if_less = splat<std::int32_t>(verdicts.if_less);
  const V if_equal = splat<std::int32_t>(verdicts.if_equal);
  const V if_greater = splat<std::int32_t>(verdicts.if_greater);
  const CompareLine at = line;
  const std::ptrdiff_t end = at.count & -Lanes::kCount;
  V b = ranks_of<kFloat>(splat<std::int32_t>(load<T>(at.b)), pattern);
  for (std::ptrdiff_t i = 0; i != end; i += Lanes::kCount) {
    const V a = ranks_of<kFloat>({Lanes::template widen<T>(at.a + i * kWidth)}, pattern);
    if (at.b_step != 0) {
      b = ranks_of<kFloat>({Lanes::template widen<T>(at.b + i * kWidth)}, pattern);
    }
    V verdict = verdict_of(a, b, if_less, if_equal, if_greater);
    if constexpr (kFloat) {
      verdict = vselect(vgreater(vmax(vabs(a), vabs(b)), infinity),
                        splat<std::int32_t>(verdicts.if_nan), verdict);
    }
    Lanes::template narrow<Byte>(at.mask + i, verdict.raw);
  }
  return end;
}

[[maybe_unused]] std::ptrdiff_t compare_dense(const CompareLine& line, Dtype dtype,
                                              Verdicts verdicts) {
  const auto is = [dtype](DtypeSet set) { return (bit_of(dtype) & set & kBuiltData) != 0; };
  if (is(PLUCK_BUILD_I8 | PLUCK_BUILD_U8)) return compare_bytes(line, dtype, verdicts);
  if constexpr (ManyLanes::kCount > 1) {
    if (is(PLUCK_BUILD_F32)) return compare_wide<std::int32_t, true>(line, dtype, verdicts);
    if (is(PLUCK_BUILD_F16 | PLUCK_BUILD_BF16)) {
      return compare_wide<std::int16_t, true>(line, dtype, verdicts);
    }
    if (is(PLUCK_BUILD_I16 | PLUCK_BUILD_U16)) {
      return compare_wide<std::int16_t, false>(line, dtype, verdicts);
    }
    if (is(PLUCK_BUILD_I32 | PLUCK_BUILD_U32)) {
      return compare_wide<std::int32_t, false>(line, dtype, verdicts);
    }
  }
  return 0;
}

#elif defined(PLUCK_USES_DSP)

// These cores load words from any address unless told to trap, which a library cannot rule out.
[[maybe_unused]] std::ptrdiff_t compare_dense(const CompareLine& line, Dtype dtype,
                                              Verdicts verdicts) {
  const CompareLine at = line;
  const std::uintptr_t addresses =
      address_of(at.mask) | address_of(at.a) | (at.b_step != 0 ? address_of(at.b) : 0);
  if ((dtype != Dtype::i8 && dtype != Dtype::u8) || addresses % sizeof(Word) != 0) return 0;
  const Word flip = dtype == Dtype::i8 ? kTopBits<Byte> : 0;
  const Word if_less = repeat<Byte>(verdicts.if_less);
  const Word if_equal = repeat<Byte>(verdicts.if_equal);
  const Word if_greater = repeat<Byte>(verdicts.if_greater);
  const std::ptrdiff_t end = at.count & -kWordBytes;
  Word b = repeat<Byte>(*at.b) ^ flip;
  for (std::ptrdiff_t i = 0; i != end; i += kWordBytes) {
    const Word a = load<Word>(at.a + i) ^ flip;
    if (at.b_step != 0) b = load<Word>(at.b + i) ^ flip;
    store(at.mask + i,
          select_at_least<Byte>(a, b, select_at_least<Byte>(b, a, if_equal, if_greater), if_less));
  }
  return end;
}

#else

[[maybe_unused]] std::ptrdiff_t compare_dense(const CompareLine& /*line*/, Dtype /*dtype*/,
                                              Verdicts /*verdicts*/) {
  return 0;
}

#endif
