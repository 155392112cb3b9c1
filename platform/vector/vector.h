// SPDX-License-Identifier: Apache-2.0
// The vector layer: one set of names over Helium, NEON, SSE2 and AVX2. It lives in the namespace
// `baseline`, and on x86 again in `avx2`; each_isa.h compiles a micro-kernel in both.
//
// Lanes are integers of 8, 16 or 32 bits, or floats. scalar.h has the same names for one lane, and
// word.h serves cores without vectors. With PLUCK_HAS_VECTORS, each instruction set has:
//
//   kVectorBytes, kLanes<T>, Vec<T>, Mask<T>
//   vload<T>(p), vstore(p, v)     a whole vector, at an address aligned for T
//   vload_widened<T, From>(p)     kLanes<T> narrower integers, keeping their values
//   vstore_narrowed<To>(p, v)     the low bits of each lane
//   vstore_saturated<To>(p, v)    signed lanes, clamped to the range of the narrower To
//   vstore_saturated<To>(p, a, b, c, d)   i32 lanes to one vector of bytes; not on Helium
//   vload_interleaved<T, n>(p)    n = 2, 3 or 4 channels, as `Channels<T, n>`
//   vstore_interleaved(p, channels)
//   splat<T>(x), splat_like(v, x), iota<T>(), vcast<T>(v)
//   + - * & | ^ << >>             lane by lane, wrapping; the right side may be a number
//   vmax, vmin, vabs              vabs leaves the most negative value as it is
//   vmultiply_high(a, b)          a * b / 2^31 of i32 lanes, rounded half up and saturated
//   vgreater, vequal, vdiffer     give a Mask<T>, which has | and &
//   vselect(mask, yes, no), any(mask), reduce_max(v), reduce_sum(v) of i32 or floats
//   select_greater(a, b, yes, no), select_equal(a, b, yes, no)
//   mask_bits(mask)               a MaskBits with kMaskBitsPerByte bits for each byte, lowest first
//   first_lane<T>(bits), last_lane<T>(bits)
//
// With kHasFloatVectors, `Vec<float>` has + - *, which flush subnormals on Helium, and:
//
//   vfloat(v)                     from i32
//   vtruncate(v), vround(v)       to i32, saturating, with NaN as 0; vround is half to even
//   vtruncate_small(v)            likewise, but only for floats that fit
//   vdivide(a, b)                 correctly rounded under -ffast-math too; needs kHasVectorDivision
//
// Floats are compared by their bits, since compilers disagree on what Helium gives for a NaN.
#pragma once

#include <pluck/isa.h>

#include <type_traits>

#include "platform/compiler.h"
#include "platform/target.h"
#include "platform/vector/lane_types.h"

#if defined(__clang__)
#define PLUCK_BEGIN_AVX2 \
  _Pragma(               \
      "clang attribute push(__attribute__((target(\"avx2,fma,bmi,bmi2,popcnt\"))), \
apply_to = function)")
#define PLUCK_END_AVX2 _Pragma("clang attribute pop")
#else
#define PLUCK_BEGIN_AVX2 \
  _Pragma("GCC push_options") _Pragma("GCC target(\"avx2,fma,bmi,bmi2,popcnt\")")
#define PLUCK_END_AVX2 _Pragma("GCC pop_options")
#endif

#if defined(PLUCK_USES_HELIUM)
#include "platform/vector/helium.h"
#elif defined(PLUCK_USES_NEON)
#include "platform/vector/neon.h"
#elif defined(PLUCK_USES_SSE2)
#include "platform/vector/avx2.h"
#include "platform/vector/sse2.h"
#else
#include "platform/vector/no_vectors.h"
#endif

namespace pluck::detail {

// GCC 12 takes a Helium gather or scatter to touch only its base address, and would drop or reorder
// the stores around it. Put this before and after a loop of them.
PLUCK_ALWAYS_INLINE void gather_barrier() {
#if defined(PLUCK_USES_HELIUM)
  __asm__ volatile("" ::: "memory");
#endif
}

}  // namespace pluck::detail

// The function `name` of the instruction set `isa`, after each_isa.h has compiled it.
#if PLUCK_HAS_AVX2_PATH
#define PLUCK_FOR_ISA(isa, ...) ((isa) == Isa::avx2 ? avx2::__VA_ARGS__ : baseline::__VA_ARGS__)
#else
// The unary plus gives the name of a function template its type.
#define PLUCK_FOR_ISA(isa, ...) (*(static_cast<void>(isa), +&baseline::__VA_ARGS__))
#endif
