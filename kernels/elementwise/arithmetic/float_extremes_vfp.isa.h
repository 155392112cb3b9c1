// SPDX-License-Identifier: Apache-2.0
// See float_extremes.h. After a comparison, `mi` means less, `gt` greater, and `vs` unordered.

#define PLUCK_TAKE_IF(condition) \
  "vcmp.f32 %0, %1\n\tvmrs APSR_nzcv, fpscr\n\tit " condition "\n\tvmov" condition ".f32 %0, %1"

template <bool kGreater>
PLUCK_ALWAYS_INLINE Scalar<float> bounded(Scalar<float> x, Scalar<float> bound) {
  if constexpr (kGreater) __asm__(PLUCK_TAKE_IF("mi") : "+t"(x.raw) : "t"(bound.raw) : "cc");
  if constexpr (!kGreater) __asm__(PLUCK_TAKE_IF("gt") : "+t"(x.raw) : "t"(bound.raw) : "cc");
  return x;
}

#define PLUCK_SPREAD_NAN "\n\tit vs\n\tvaddvs.f32 %0, %0, %1"

template <bool kGreater>
PLUCK_ALWAYS_INLINE Scalar<float> extreme(Scalar<float> a, Scalar<float> b) {
  if constexpr (kGreater) {
    __asm__(PLUCK_TAKE_IF("mi") PLUCK_SPREAD_NAN : "+t"(a.raw) : "t"(b.raw) : "cc");
  } else {
    __asm__(PLUCK_TAKE_IF("gt") PLUCK_SPREAD_NAN : "+t"(a.raw) : "t"(b.raw) : "cc");
  }
  return a;
}

#undef PLUCK_SPREAD_NAN
#undef PLUCK_TAKE_IF
