// SPDX-License-Identifier: Apache-2.0
// The quickest maximum of floats, for callers that find a NaN in another way. Beside a NaN it may
// be either, and a subnormal may count as zero.
//
//   larger(a, b)      of two `Vec<float>` or two `Scalar<float>`
//   largest_lane(v)   of a `Vec<float>`
#pragma once

#include "platform/vector/vector.h"

#if defined(PLUCK_USES_HELIUM) && (__ARM_FEATURE_MVE & 2)
#include "kernels/reduction/float_peaks_helium.h"
#endif

#define PLUCK_ISA_SOURCE "kernels/reduction/float_peaks.isa.h"
#include "platform/vector/each_isa.h"
