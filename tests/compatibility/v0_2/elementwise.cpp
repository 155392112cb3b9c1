// SPDX-License-Identifier: Apache-2.0
#include "calls.h"

static_assert(!ClampOptions().low && !ClampOptions().high);
static_assert(!GeluOptions().approximate && LeakyReluOptions().alpha == 0.01F);

namespace {

void use_arithmetic() {
  const float left[] = {6, -7};
  const float right[] = {2, 2};
  const TensorView a = vector_of(left);
  const TensorView b = vector_of(right);
  Result<float> out;
  GIVES(add, (a, b), out, 8, -5);
  GIVES(sub, (a, b), out, 4, -9);
  GIVES(mul, (a, b), out, 12, -14);
  GIVES(div, (a, b), out, 3, -3.5);
  GIVES(squared_difference, (a, b), out, 16, 81);
  GIVES(minimum, (a, b), out, 2, -7);
  GIVES(maximum, (a, b), out, 6, 2);
  GIVES(pow, (a, b), out, 36, 49);
  GIVES(prelu, (a, b), out, 6, -14);
  GIVES(neg, (a), out, -6, 7);
  GIVES(abs, (a), out, 6, 7);
  GIVES_WITH(clamp, (a), out, ClampOptions().set_low(-1).set_high(5), 5, -1);
  GIVES_WITH(clamp, (a), out, ClampOptions().set_low(0).set_high(none), 6, 0);
  GIVES_WITH(leaky_relu, (a), out, LeakyReluOptions().set_alpha(0.5F), 6, -3.5);

  const std::int32_t dividends[] = {7, -7};
  const std::int32_t divisor[] = {4};
  Result<std::int32_t> whole;
  GIVES(floor_div, (vector_of(dividends), vector_of(divisor)), whole, 1, -2);
  GIVES(floor_mod, (vector_of(dividends), vector_of(divisor)), whole, 3, 1);
}

void use_logic() {
  const bool left[] = {false, false, true, true};
  const bool right[] = {false, true, false, true};
  Result<bool> out;
  GIVES(logical_and, (vector_of(left), vector_of(right)), out, 0, 0, 0, 1);
  GIVES(logical_or, (vector_of(left), vector_of(right)), out, 0, 1, 1, 1);
  GIVES(logical_not, (vector_of(left)), out, 1, 1, 0, 0);
}

void use_functions() {
  const float halves[] = {1.5F, 2.5F};
  const float squares[] = {1, 4};
  const float zero_and_one[] = {0, 1};
  const TensorView x = vector_of(zero_and_one);
  Result<float> out;
  GIVES(floor, (vector_of(halves)), out, 1, 2);
  GIVES(ceil, (vector_of(halves)), out, 2, 3);
  GIVES(round, (vector_of(halves)), out, 2, 2);
  GIVES(sqrt, (vector_of(squares)), out, 1, 2);
  GIVES(rsqrt, (vector_of(squares)), out, 1, 0.5);
  GIVES(log, (vector_of(squares)), out, 0, 1.38629);
  GIVES(exp, (x), out, 1, 2.71828);
  GIVES(sigmoid, (x), out, 0.5, 0.73106);
  GIVES(tanh, (x), out, 0, 0.76159);
  GIVES(silu, (x), out, 0, 0.73106);
  GIVES(hard_swish, (x), out, 0, 4.0 / 6);
  GIVES(gelu, (x), out, 0, 0.84134);
  GIVES_WITH(gelu, (x), out, GeluOptions().set_approximate(true), 0, 0.84119);
}

}  // namespace

void use_elementwise() {
  use_arithmetic();
  use_logic();
  use_functions();
}
