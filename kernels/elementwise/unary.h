// SPDX-License-Identifier: Apache-2.0
// The three functions of a kernel whose result has the shape and dtype of its one input.
#pragma once

#include "kernels/common/map.h"
#include "kernels/elementwise/loops/widened_loop.h"
#include "runtime/call.h"

namespace pluck::detail {

// `loop` suits the dtype of `data`, if that is a built one of `role`. `out` may be `data` itself.
Error unary_out(KernelContext& ctx, const char* kernel, Role role, const TensorView& data,
                Tensor& out, MapLoop loop, const void* parameters = nullptr);

// Likewise, but for f16 and bf16 `loop` is that of f32.
Error unary_widened_out(KernelContext& ctx, const char* kernel, Role role, const TensorView& data,
                        Tensor& out, MapLoop loop, const void* parameters = nullptr);

// What that does after its checks, for a kernel that has more to check.
void map_widened(const KernelContext& ctx, const Tensor& out, const TensorView& data, MapLoop loop,
                 const void* parameters = nullptr);

Shape unary_shape(Role role, const TensorView& data);

}  // namespace pluck::detail
