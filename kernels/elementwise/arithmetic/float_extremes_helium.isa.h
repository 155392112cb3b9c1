// See float_extremes.h. Helium's instructions drop a NaN, so they run only on the lanes that equal
// themselves.

// The compilers have different names for the predicate register.
#if defined(__clang__)
#define PLUCK_PREDICATE "vpr"
#else
#define PLUCK_PREDICATE "p0"
#endif

#define PLUCK_IF_NUMBER(name)                                   \
  __asm__("vpt.f32 eq, %q0, %q0\n\t" name "t.f32 %q0, %q0, %q1" \
          : "+w"(x.raw)                                         \
          : "w"(bound.raw)                                      \
          : PLUCK_PREDICATE)

template <bool kGreater>
PLUCK_ALWAYS_INLINE Vec<float> bounded(Vec<float> x, Vec<float> bound) {
  if constexpr (kGreater) PLUCK_IF_NUMBER("vmaxnm");
  if constexpr (!kGreater) PLUCK_IF_NUMBER("vminnm");
  return x;
}

template <bool kGreater>
PLUCK_ALWAYS_INLINE Vec<float> extreme(Vec<float> a, Vec<float> b) {
  a = bounded<kGreater>(a, b);
  __asm__("vcmp.f32 eq, %q1, %q1\n\tvpsel %q0, %q0, %q1"
          : "+w"(a.raw)
          : "w"(b.raw)
          : PLUCK_PREDICATE);
  return a;
}

#undef PLUCK_IF_NUMBER
#undef PLUCK_PREDICATE
