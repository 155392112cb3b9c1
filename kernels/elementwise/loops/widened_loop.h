// SPDX-License-Identifier: Apache-2.0
// Runs an f32 loop on f16 or bf16 tensors, so that no kernel needs loops of its own for those.
// Kernels get here by `map_widened`, of unary.h or binary.h.
#pragma once

#include "kernels/common/map.h"
#include "runtime/dtype_sets.h"

namespace pluck::detail {

// `map` for halves: widens `a`, and `b` unless it is null, into a tile on the stack, runs the f32
// `loop` there, in place, and rounds each result once. It is a driver of its own, since a tile on
// top of the frames of `map` would not fit the stack's ceiling.
void map_halves(const KernelContext& ctx, const Tensor& out, const TensorView& a,
                const TensorView* b, MapLoop loop, const void* parameters);

// Whether a kernel that widens needs its f32 loop for `dtype`.
constexpr bool is_built_as_f32(Dtype dtype) { return is_built_among<kSingleDtypes>(dtype); }

}  // namespace pluck::detail
