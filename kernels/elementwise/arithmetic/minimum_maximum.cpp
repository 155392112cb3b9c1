// SPDX-License-Identifier: Apache-2.0
#include <pluck/arithmetic.h>

#include "kernels/common/checks/data_roles.h"
#include "kernels/elementwise/arithmetic/float_extremes.h"
#include "kernels/elementwise/arithmetic/typed_loops.h"
#include "kernels/elementwise/binary.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/arithmetic/minimum_maximum.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
using namespace detail;

Error minimum_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out) {
  return binary_widened_out(ctx, "minimum", kAnyNumber, a, b, *out,
                            PLUCK_FOR_ISA(ctx.isa(), extreme_loop<false>)(a.dtype()));
}

Shape minimum_shape(const TensorView& a, const TensorView& b) {
  return binary_shape(kAnyNumber, a, b);
}

ScratchSize minimum_scratch(const TensorView& a, const TensorView& b) {
  return no_scratch(minimum_shape(a, b));
}

Error maximum_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out) {
  return binary_widened_out(ctx, "maximum", kAnyNumber, a, b, *out,
                            PLUCK_FOR_ISA(ctx.isa(), extreme_loop<true>)(a.dtype()));
}

Shape maximum_shape(const TensorView& a, const TensorView& b) {
  return binary_shape(kAnyNumber, a, b);
}

ScratchSize maximum_scratch(const TensorView& a, const TensorView& b) {
  return no_scratch(maximum_shape(a, b));
}

}  // namespace pluck
