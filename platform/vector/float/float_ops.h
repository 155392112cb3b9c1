// SPDX-License-Identifier: Apache-2.0
// The float operations of the arithmetic kernels, on `Vec<float>` (with kHasFloatVectors) and on
// `Scalar<float>`. None calls libm. Unlike those of vector.h, their last places may differ between
// instruction sets, and between a vector and a scalar.
//
//   vfma(a, b, c)                 a * b + c, rounded once if kFuses<V>; b or c may be a number
//   vpolynomial(x, c_n, ..., c_0) by Horner's rule, fused where that is faster
//   vquotient(a, b)               a / b within 3e-7, for b in [2^-125, 2^125]
//   vsqrt(v)                      correctly rounded; for vectors, needs kHasVectorDivision
//   vrsqrt(v)                     1 / sqrt(v) within 5e-7; a subnormal may count as zero
//   vfloor, vceil, vnearest       to whole floats; vnearest is half to even
//   vmagnitude(v)                 without the sign bit
//   vlimit(v, low, high)          clamped, for numbers low < 0 < high; a NaN stays
//   vlimit_above(v, high)         likewise, where v is a NaN or has no sign bit
//   select_by_sign(v, negative, positive)   by the sign bit of v
//   all_positive_normal(v)        whether no lane is negative, zero, subnormal, infinite or NaN
//   vopaque(v)                    v, which -ffast-math cannot regroup with what follows
#pragma once

#include "platform/vector/float/float_scalar.h"
#include "platform/vector/vector.h"

#if defined(PLUCK_USES_HELIUM) && (__ARM_FEATURE_MVE & 2)
#include "platform/vector/float/float_helium.h"
#elif defined(PLUCK_USES_NEON) && defined(__aarch64__)
#include "platform/vector/float/float_neon.h"
#elif defined(PLUCK_USES_SSE2)
#include "platform/vector/float/float_avx2.h"
#include "platform/vector/float/float_sse2.h"
#endif
