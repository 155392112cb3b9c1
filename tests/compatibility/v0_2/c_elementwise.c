// SPDX-License-Identifier: Apache-2.0
#include "c_calls.h"

static void use_arithmetic(void) {
  const float left[] = {6, -7};
  const float right[] = {2, 2};
  const pluck_view a = VECTOR(left);
  const pluck_view b = VECTOR(right);
  GIVES(add, (&a, &b), floats, 8, -5);
  GIVES(sub, (&a, &b), floats, 4, -9);
  GIVES(mul, (&a, &b), floats, 12, -14);
  GIVES(div, (&a, &b), floats, 3, -3.5);
  GIVES(squared_difference, (&a, &b), floats, 16, 81);
  GIVES(minimum, (&a, &b), floats, 2, -7);
  GIVES(maximum, (&a, &b), floats, 6, 2);
  GIVES(pow, (&a, &b), floats, 36, 49);
  GIVES(prelu, (&a, &b), floats, 6, -14);
  GIVES(neg, (&a), floats, -6, 7);
  GIVES(abs, (&a), floats, 6, 7);

  pluck_clamp_options clamp = PLUCK_CLAMP_OPTIONS_INIT;
  GIVES_WITH(clamp, (&a), floats, &clamp, 6, -7);
  clamp = PLUCK_CLAMP_OPTIONS(.low = 0, .high = 5);
  CHECK(clamp.has_low && clamp.has_high);
  GIVES_WITH(clamp, (&a), floats, &clamp, 5, 0);

  pluck_leaky_relu_options leaky = PLUCK_LEAKY_RELU_OPTIONS_INIT;
  GIVES_WITH(leaky_relu, (&a), floats, &leaky, 6, -0.07);
  leaky.has_alpha = true;
  GIVES_WITH(leaky_relu, (&a), floats, &leaky, 6, 0);
  GIVES_WITH(leaky_relu, (&a), floats, &PLUCK_LEAKY_RELU_OPTIONS(.alpha = 0.5F), 6, -3.5);
}

static void use_integers(void) {
  const int8_t left[] = {-7, 0};
  const int8_t right[] = {4, 4};
  const pluck_view a = VECTOR(left);
  const pluck_view b = VECTOR(right);
  GIVES(floor_div, (&a, &b), signed_bytes, -2, 0);
  GIVES(floor_mod, (&a, &b), signed_bytes, 1, 0);
  GIVES(logical_or, (&a, &b), signed_bytes, 1, 1);
  GIVES(logical_and, (&a, &b), signed_bytes, 1, 0);
  GIVES(logical_not, (&a), signed_bytes, 0, 1);
}

static void use_functions(void) {
  const float values[3][2] = {{1.5F, 2.5F}, {1, 4}, {0, 1}};
  const pluck_view halves = VECTOR(values[0]);
  const pluck_view squares = VECTOR(values[1]);
  const pluck_view x = VECTOR(values[2]);
  const pluck_gelu_options exact = PLUCK_GELU_OPTIONS_INIT;
  GIVES(floor, (&halves), floats, 1, 2);
  GIVES(ceil, (&halves), floats, 2, 3);
  GIVES(round, (&halves), floats, 2, 2);
  GIVES(sqrt, (&squares), floats, 1, 2);
  GIVES(rsqrt, (&squares), floats, 1, 0.5);
  GIVES(log, (&squares), floats, 0, 1.38629);
  GIVES(exp, (&x), floats, 1, 2.71828);
  GIVES(sigmoid, (&x), floats, 0.5, 0.73106);
  GIVES(tanh, (&x), floats, 0, 0.76159);
  GIVES(silu, (&x), floats, 0, 0.73106);
  GIVES(hard_swish, (&x), floats, 0, 4.0 / 6);
  GIVES_WITH(gelu, (&x), floats, &exact, 0, 0.84134);
  GIVES_WITH(gelu, (&x), floats, &PLUCK_GELU_OPTIONS(.approximate = true), 0, 0.84119);
}

void use_elementwise(void) {
  use_arithmetic();
  use_integers();
  use_functions();
}
