// SPDX-License-Identifier: Apache-2.0
// The `MapLoop` of a functor over f32 lanes, for each instruction set:
//
//   float_loop<Op, float...>   for a short functor, with one `float` for each input
//   costly_loop<Op>            for a long one of one input. It has one copy of the functor, in a
//                              loop so plain that the registers are left for its constants.
//
// Vectors and scalars round differently, and which elements fill a vector depends on how threads
// split them. So where these loops use vectors, a lone element goes through one too.
#pragma once

#include "kernels/common/checks/data_roles.h"
#include "kernels/common/map_loop.h"
#include "kernels/elementwise/activations/loops/float_runs.h"
#include "platform/vector/float/float_ops.h"
#include "runtime/dtype_sets.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/activations/loops/float_loop.isa.h"
#include "platform/vector/each_isa.h"
