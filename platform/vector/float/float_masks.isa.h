// SPDX-License-Identifier: Apache-2.0
// The part of float_ops.h that NEON, SSE2 and AVX2 share. They divide, and have registers enough to
// keep numbers in vectors.

PLUCK_ALWAYS_INLINE Vec<float> vfma(Vec<float> a, Vec<float> b, float c) {
  return vfma(a, b, splat(c));
}
PLUCK_ALWAYS_INLINE Vec<float> vfma(Vec<float> a, float b, Vec<float> c) {
  return vfma(a, splat(b), c);
}

PLUCK_ALWAYS_INLINE Vec<float> vquotient(Vec<float> a, Vec<float> b) { return vdivide(a, b); }

PLUCK_ALWAYS_INLINE Vec<float> vmagnitude(Vec<float> v) {
  return vcast<float>(vcast<int32_t>(v) & INT32_MAX);
}

PLUCK_ALWAYS_INLINE Vec<float> vlimit(Vec<float> v, float low, float high) {
  return vlimit_below(vlimit_above(v, high), low);
}

PLUCK_ALWAYS_INLINE Vec<float> select_by_sign(Vec<float> v, Vec<float> negative,
                                              Vec<float> positive) {
  return {vcast<int32_t>(v).raw < 0 ? negative.raw : positive.raw};
}
