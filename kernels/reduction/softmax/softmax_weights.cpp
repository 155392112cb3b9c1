// SPDX-License-Identifier: Apache-2.0
#include "kernels/reduction/softmax/softmax_weights.h"

#include "kernels/common/running_address.h"
#include "kernels/common/to_float.h"
#include "kernels/common/tuning.h"
#include "kernels/elementwise/loops/convert.h"
#include "kernels/elementwise/loops/exponential.h"
#include "kernels/reduction/float_peaks.h"
#include "kernels/reduction/kahan_sum.h"
#include "kernels/reduction/load_f32.h"
#include "platform/vector/float/float_ops.h"
#include "platform/vector/fours.h"

#define PLUCK_ISA_SOURCE "kernels/reduction/softmax/softmax_weights.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {
namespace {

float count_infinities(const KeyRun& run) {
  std::int32_t count = 0;
  for (std::ptrdiff_t i = 0; i < run.count; ++i) {
    count += bits_of(load_as_f32(run.at(i), run.dtype)) == kInfinityBits ? 1 : 0;
  }
  return to_float(count);
}

// Converts the block's data into its output, which is its data from then on.
void widen_into_output(Isa isa, Dtype dtype, LineBlock& block) {
  const bool are_rows = absolute(block.along.step[1]) < absolute(block.across.step[1]);
  Loop inner = are_rows || block.across.size == 1 ? block.along : block.across;
  Loop outer = are_rows || block.across.size == 1 ? block.across : block.along;
  if (outer.step[0] == inner.size * inner.step[0] && outer.step[1] == inner.size * inner.step[1]) {
    inner.size *= std::exchange(outer.size, 1);
  }
  MapBlock rows = one_row(inner.size, address_of(block.out[0]), inner.step[1],
                          address_of(block.data), inner.step[0]);
  rows.outer = {outer.size, {outer.step[1], outer.step[0], 0, 0}};
  const Conversion widening{to_f32_loop(isa, dtype), nullptr, dtype, Dtype::f32};
  widening.to_f32(rows, &widening);
  block.data = block.out[0];
  block.along.step[0] = block.along.step[1];
  block.across.step[0] = block.across.step[1];
}

}  // namespace

float logit_factor(float scale, float temperature) {
  return bit_cast<float>(
      greater(lesser(bits_of(scale / temperature), kInfinityBits - 1), std::int32_t{1}));
}

float total_weight(Isa isa, const KeyRun& run, float peak, float factor) {
  PLUCK_ASSERT(run.count > 0);
  if (!is_finite(peak)) return count_infinities(run);
  return PLUCK_FOR_ISA(isa, sum_weights)(isa, run, peak, factor);
}

void softmax_block(Isa isa, Dtype dtype, float factor, const LineBlock& block) {
  LineBlock rest = block;
  if (dtype != Dtype::f32) widen_into_output(isa, dtype, rest);
  PLUCK_FOR_ISA(isa, normalize_lines)(rest, factor);
}

}  // namespace pluck::detail
