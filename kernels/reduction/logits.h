// What softmax and the heads share: single elements as f32, and the weights of a line of logits.
#pragma once

#include "kernels/common/keys/key_run.h"
#include "kernels/common/real_bits.h"
#include "kernels/elementwise/loops/convert.h"
#include "kernels/elementwise/loops/exponential.h"

namespace pluck::detail {

// A sum whose error does not grow with the number of terms (Kahan's).
class CarefulSum {
 public:
  void add(float term) {
    const float corrected = term - surplus_;
    const float sum = value_ + corrected;
    surplus_ = (sum - value_) - corrected;
    value_ = sum;
  }
  float value() const { return value_; }

 private:
  float value_ = 0;
  float surplus_ = 0;
};

// An element of a short integer dtype, f16, bf16 or f32, exactly.
float real_at(const Byte* element, Dtype dtype);

// `scale / temperature`, kept finite and above 0.
float logit_factor(float scale, float temperature);

// The sum of the weights e^((x - peak) * factor) of a run that is not empty; see `weight_of`.
// Unless `weights` is null, it gets each of them, `step` bytes apart; it may be the run itself.
float total_weight(Isa isa, const KeyRun& run, float peak, float factor, Byte* weights = nullptr,
                   std::ptrdiff_t step = sizeof(float));

// Both are monotonic, and keep a NaN.
float exponential(float x);
float sigmoid(float x);

}  // namespace pluck::detail
