// The exponential of softmax and the heads, without libm. Results are the same on every path.
#pragma once

#include <pluck/isa.h>

#include "kernels/common/map.h"

namespace pluck::detail {

// e^-|x|, within 2e-7 + 1e-7 |x| relative; 0 from |x| = 66 on, and for NaN. It is exactly 1 at 0,
// and never rises with |x|, so a threshold can be moved through it exactly.
float decay(float x);

// e^((x - peak) * factor), where x does not exceed the finite `peak`, and `factor` is positive and
// finite. A NaN gives 0.
float weight_of(float x, float peak, float factor);

struct Weighing {
  float peak;
  float factor;
};

// `weight_of` as a loop from f32 to f32. Its parameters are a `Weighing` with this factor.
MapLoop weigh_loop(Isa isa, float factor);

// Multiplies such weights by the float that its parameters are.
MapLoop scale_weights_loop(Isa isa);

}  // namespace pluck::detail
