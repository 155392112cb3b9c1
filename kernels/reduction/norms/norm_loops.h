// SPDX-License-Identifier: Apache-2.0
// Makes a `NormLoop` for each instruction set, as `normalize_block<Norm>`, from a struct with:
//
//   Centering                   a fold that finds each line's center, or void
//   center(sums, parameters)    that center, from the fold's result
//   Spread                      a fold of the line about its center
//   scaling(center, sums, parameters)   what the results need, as a `LineScaling`
//   apply(x, scaling)           the result for one element
//   kTakesWeights, kTakesBiases
//
// Its functions take a `Vec<float>` or a `Scalar<float>`. norm_folds.isa.h has the folds.
#pragma once

#include "kernels/common/float_bits.h"
#include "kernels/common/half_arithmetic.h"
#include "kernels/common/tuning.h"
#include "kernels/elementwise/loops/half_lanes_arm.h"
#include "kernels/reduction/float_peaks.h"
#include "kernels/reduction/norms/normalize.h"
#include "platform/vector/float/float_ops.h"
#include "platform/vector/fours.h"
#include "runtime/call.h"

#define PLUCK_ISA_SOURCE "kernels/reduction/norms/norm_loops.isa.h"
#include "platform/vector/each_isa.h"
