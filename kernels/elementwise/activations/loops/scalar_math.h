// SPDX-License-Identifier: Apache-2.0
// Elementary functions of one f32, out of line, for kernels that need one now and then. Each
// covers the whole range, with the special values of its namesake in C.
#pragma once

namespace pluck::detail {

// Within 1e-6 of the result's size. A subnormal result may be 0.
float scalar_exp(float x);

// Correctly rounded.
float scalar_sqrt(float x);

}  // namespace pluck::detail
