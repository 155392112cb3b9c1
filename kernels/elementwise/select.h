// Choosing between two strided views by a mask.
#pragma once

#include <pluck/context.h>
#include <pluck/tensor.h>

namespace pluck::detail {

// Writes `yes` where `mask` is not zero, and `no` elsewhere. `out` has its shape already, and may
// be empty; the inputs broadcast to it. Each is exactly `out` or shares no byte with it.
void select_views(const KernelContext& ctx, const TensorView& mask, const TensorView& yes,
                  const TensorView& no, const Tensor& out);

}  // namespace pluck::detail
