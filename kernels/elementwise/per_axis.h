// What `quantize_per_axis` and `dequantize_per_axis` share: a scale and a zero point for each
// position along an axis.
#pragma once

#include "kernels/elementwise/loops/convert.h"
#include "runtime/call.h"

namespace pluck::detail {

// Checks the axis and the two lists against `data`, and sets `axis` to the non-negative axis.
bool plan_per_axis(Call& call, const TensorView& data, const AxisQuantization& along, int& axis);

// Checks the values in the lists, for integers of `dtype`.
bool check_entries(Call& call, const AxisQuantization& along, Dtype dtype);

// Runs `conversion` with the quantization of each position in turn.
void convert_per_axis(const KernelContext& ctx, const TensorView& data,
                      const AxisQuantization& along, int axis, const Conversion& conversion,
                      const Tensor& out);

}  // namespace pluck::detail
