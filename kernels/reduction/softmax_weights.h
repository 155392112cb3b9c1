// The weights e^((x - peak) * factor) of a line of logits, which softmax and the heads normalize.
#pragma once

#include "kernels/common/keys/key_run.h"

namespace pluck::detail {

// `scale / temperature`, kept finite and above 0.
float logit_factor(float scale, float temperature);

// The sum of the weights of a run that is not empty, and has no logit above `peak`. Beside a peak
// of +inf, its equals weigh 1 and the others nothing. Unless `weights` is null, the peak is finite
// and it gets each weight, `step` bytes apart; it may be the run itself.
float total_weight(Isa isa, const KeyRun& run, float peak, float factor, Byte* weights = nullptr,
                   std::ptrdiff_t step = sizeof(float));

}  // namespace pluck::detail
