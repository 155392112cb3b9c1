// SPDX-License-Identifier: Apache-2.0
// `scaled_loop<Op, To, From...>` is a `map_loop` whose parameters are a `BinaryScaling`. Those of
// `Op` are made from it in the loop's own registers, which saves both time and stack.
#pragma once

#include "kernels/elementwise/quantized/binary_scaling.h"
#include "kernels/elementwise/quantized/loops/scaler.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/quantized/loops/scaled_loop.isa.h"
#include "platform/vector/each_isa.h"
