// SPDX-License-Identifier: Apache-2.0
// The greater or the lesser of two floats, where a NaN spreads. Each instruction set has these, for
// a `Scalar<float>` and for any `Vec<float>`:
//
//   extreme<kGreater>(a, b)       NaN if either is
//   bounded<kGreater>(x, bound)   likewise, but cheaper, for a bound that is no NaN
//
// They are written in assembly or on bits, since -ffast-math would drop a test for NaN.
#pragma once

#include "kernels/common/float_bits.h"
#include "platform/vector/scalar.h"
#include "platform/vector/vector.h"

#if defined(PLUCK_USES_SSE2)
#define PLUCK_ISA_SOURCE "kernels/elementwise/arithmetic/float_extremes_x86.isa.h"
#elif defined(PLUCK_USES_NEON) && defined(__aarch64__)
#define PLUCK_ISA_SOURCE "kernels/elementwise/arithmetic/float_extremes_neon.isa.h"
#elif defined(PLUCK_USES_HELIUM) && (__ARM_FEATURE_MVE & 2) != 0
#define PLUCK_ISA_SOURCE "kernels/elementwise/arithmetic/float_extremes_helium.isa.h"
#elif PLUCK_HAS_FPU_ORDER && !defined(__ARM_FEATURE_MVE)
#define PLUCK_ISA_SOURCE "kernels/elementwise/arithmetic/float_extremes_vfp.isa.h"
#else
#define PLUCK_ISA_SOURCE "kernels/elementwise/arithmetic/float_extremes_bits.isa.h"
#endif
#include "platform/vector/each_isa.h"

#if PLUCK_HAS_VECTORS
#define PLUCK_ISA_SOURCE "kernels/elementwise/arithmetic/float_extremes.isa.h"
#include "platform/vector/each_isa.h"
#endif
