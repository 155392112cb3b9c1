// The weights e^((x - peak) * factor) of a line of logits, which softmax and the heads normalize.
#pragma once

#include "kernels/common/keys/key_run.h"
#include "kernels/common/reduce.h"

namespace pluck::detail {

// `scale / temperature`, kept finite and above 0.
float logit_factor(float scale, float temperature);

// The sum of the weights of a run that is not empty, and has no logit above `peak`. Beside a peak
// of +inf, its equals weigh 1 and the others nothing.
float total_weight(Isa isa, const KeyRun& run, float peak, float factor);

// Writes each weight over its line's total to the block's first output, which may be exactly its
// data. A line whose peak is not finite becomes NaN.
void softmax_block(Isa isa, Dtype dtype, float factor, const LineBlock& block);

}  // namespace pluck::detail
