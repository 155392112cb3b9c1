// SPDX-License-Identifier: Apache-2.0
#include <pluck/arithmetic.h>

#include "kernels/common/checks/data_roles.h"
#include "kernels/common/map_loop.h"
#include "kernels/elementwise/binary.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/arithmetic/basic_operations.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
using namespace detail;

Error add_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out) {
  return binary_widened_out(ctx, "add", kAnyNumber, a, b, *out,
                            PLUCK_FOR_ISA(ctx.isa(), add_loop)(a.dtype()));
}

Shape add_shape(const TensorView& a, const TensorView& b) { return binary_shape(kAnyNumber, a, b); }

ScratchSize add_scratch(const TensorView& a, const TensorView& b) {
  return no_scratch(add_shape(a, b));
}

Error sub_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out) {
  return binary_widened_out(ctx, "sub", kAnyNumber, a, b, *out,
                            PLUCK_FOR_ISA(ctx.isa(), sub_loop)(a.dtype()));
}

Shape sub_shape(const TensorView& a, const TensorView& b) { return binary_shape(kAnyNumber, a, b); }

ScratchSize sub_scratch(const TensorView& a, const TensorView& b) {
  return no_scratch(sub_shape(a, b));
}

Error mul_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out) {
  return binary_widened_out(ctx, "mul", kAnyNumber, a, b, *out,
                            PLUCK_FOR_ISA(ctx.isa(), mul_loop)(a.dtype()));
}

Shape mul_shape(const TensorView& a, const TensorView& b) { return binary_shape(kAnyNumber, a, b); }

ScratchSize mul_scratch(const TensorView& a, const TensorView& b) {
  return no_scratch(mul_shape(a, b));
}

Error div_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out) {
  return binary_widened_out(ctx, "div", kFloatData, a, b, *out,
                            PLUCK_FOR_ISA(ctx.isa(), div_loop)());
}

Shape div_shape(const TensorView& a, const TensorView& b) { return binary_shape(kFloatData, a, b); }

ScratchSize div_scratch(const TensorView& a, const TensorView& b) {
  return no_scratch(div_shape(a, b));
}

Error squared_difference_out(KernelContext& ctx, const TensorView& a, const TensorView& b,
                             Output out) {
  return binary_widened_out(ctx, "squared_difference", kFloatData, a, b, *out,
                            PLUCK_FOR_ISA(ctx.isa(), squared_difference_loop)());
}

Shape squared_difference_shape(const TensorView& a, const TensorView& b) {
  return binary_shape(kFloatData, a, b);
}

ScratchSize squared_difference_scratch(const TensorView& a, const TensorView& b) {
  return no_scratch(squared_difference_shape(a, b));
}

}  // namespace pluck
