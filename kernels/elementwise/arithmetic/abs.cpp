// SPDX-License-Identifier: Apache-2.0
#include <pluck/arithmetic.h>

#include "kernels/common/checks/data_roles.h"
#include "kernels/common/map_loop.h"
#include "kernels/elementwise/unary.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/arithmetic/abs.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
using namespace detail;

Error abs_out(KernelContext& ctx, const TensorView& data, Output out) {
  return unary_out(ctx, "abs", kSignedNumber, data, *out,
                   PLUCK_FOR_ISA(ctx.isa(), abs_loop)(data.dtype()));
}

Shape abs_shape(const TensorView& data) { return unary_shape(kSignedNumber, data); }

ScratchSize abs_scratch(const TensorView& data) { return no_scratch(abs_shape(data)); }

}  // namespace pluck
