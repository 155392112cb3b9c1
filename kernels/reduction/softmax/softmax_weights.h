// SPDX-License-Identifier: Apache-2.0
// The weights e^((x - peak) * factor) of a line of logits, which softmax and the heads normalize.
#pragma once

#include "kernels/common/float_bits.h"
#include "kernels/common/keys/key_run.h"
#include "kernels/common/reduce.h"

namespace pluck::detail {

// `scale / temperature`, kept finite and above 0.
float logit_factor(float scale, float temperature);

// The sum of the weights of a run that is not empty, and has no logit above `peak`. Beside a peak
// of +inf, its equals weigh 1 and the others nothing.
float total_weight(Isa isa, const KeyRun& run, float peak, float factor);

// The softmax of the run's greatest logit, `peak`, which weighs exactly 1. NaN unless it is finite.
PLUCK_ALWAYS_INLINE float peak_probability(Isa isa, const KeyRun& run, float peak, float factor) {
  return is_finite(peak) ? 1 / total_weight(isa, run, peak, factor) : bit_cast<float>(kNanBits);
}

// Writes each weight over its line's total to the block's first output, which may be exactly its
// data. A line whose peak is not finite becomes NaN.
void softmax_block(Isa isa, Dtype dtype, float factor, const LineBlock& block);

}  // namespace pluck::detail
