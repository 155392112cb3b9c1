// SPDX-License-Identifier: Apache-2.0
#include <pluck/arithmetic.h>

#include "kernels/common/map_loop.h"
#include "kernels/elementwise/binary.h"
#include "kernels/elementwise/unary.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/arithmetic/logical.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
using namespace detail;

Error logical_and_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out) {
  return binary_out(ctx, "logical_and", kMask, a, b, *out, PLUCK_FOR_ISA(ctx.isa(), kAndLoop));
}

Shape logical_and_shape(const TensorView& a, const TensorView& b) {
  return binary_shape(kMask, a, b);
}

ScratchSize logical_and_scratch(const TensorView& a, const TensorView& b) {
  return no_scratch(logical_and_shape(a, b));
}

Error logical_or_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out) {
  return binary_out(ctx, "logical_or", kMask, a, b, *out, PLUCK_FOR_ISA(ctx.isa(), kOrLoop));
}

Shape logical_or_shape(const TensorView& a, const TensorView& b) {
  return binary_shape(kMask, a, b);
}

ScratchSize logical_or_scratch(const TensorView& a, const TensorView& b) {
  return no_scratch(logical_or_shape(a, b));
}

Error logical_not_out(KernelContext& ctx, const TensorView& data, Output out) {
  return unary_out(ctx, "logical_not", kMask, data, *out, PLUCK_FOR_ISA(ctx.isa(), kNotLoop));
}

Shape logical_not_shape(const TensorView& data) { return unary_shape(kMask, data); }

ScratchSize logical_not_scratch(const TensorView& data) {
  return no_scratch(logical_not_shape(data));
}

}  // namespace pluck
