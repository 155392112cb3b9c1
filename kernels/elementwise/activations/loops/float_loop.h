// `float_loop<Op, float...>`, for each instruction set: the `MapLoop` of a functor over f32 lanes,
// with one `float` for each input.
//
// Vectors and scalars round differently, and which elements fill a vector depends on how threads
// split them. So where this loop uses vectors, a lone element goes through one too.
#pragma once

#include "kernels/common/map_loop.h"
#include "platform/vector/float/float_ops.h"
#include "runtime/dtype_sets.h"

namespace pluck::detail {

inline constexpr Role kFloatData = make_role(kSingleDtypes, kBuiltData);

}  // namespace pluck::detail

#define PLUCK_ISA_SOURCE "kernels/elementwise/activations/loops/float_loop.isa.h"
#include "platform/vector/each_isa.h"
