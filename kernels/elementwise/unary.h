// The three functions of a kernel whose result has the shape and dtype of its one input.
#pragma once

#include "kernels/common/map.h"
#include "runtime/call.h"

namespace pluck::detail {

// `loop` suits the dtype of `data`, if that is a built one of `role`. `out` may be `data` itself.
Error unary_out(KernelContext& ctx, const char* kernel, Role role, const TensorView& data,
                Tensor& out, MapLoop loop);

Shape unary_shape(Role role, const TensorView& data);

}  // namespace pluck::detail
