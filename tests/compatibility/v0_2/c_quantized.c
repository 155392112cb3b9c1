// SPDX-License-Identifier: Apache-2.0
#include "c_calls.h"

// The inputs stand for (1, 2) and (3, -1), and a result x is stored as 2 x + 10.
static const int8_t kA[] = {2, 4};
static const int8_t kB[] = {12, -4};
static const pluck_quantization kOfA = {0.5F, 0};
static const pluck_quantization kOfB = {0.25F, 0};
static const pluck_quantization kOfOut = {0.5F, 10};

static void use_rounding(void) {
  const float halves[] = {0.5F, 1.5F, 2.5F};
  const float ones[] = {1, 1, 1};
  const pluck_view data = VECTOR(halves);
  const pluck_view scales = VECTOR(ones);
  const pluck_axis_quantization along = {0, &scales, NULL};
  const pluck_quantize_options even = PLUCK_QUANTIZE_OPTIONS_INIT;
  const pluck_rounding rounding = PLUCK_ROUNDING_HALF_AWAY;
  const pluck_quantize_options away = PLUCK_QUANTIZE_OPTIONS(.rounding = rounding);
  CHECK(even.rounding == PLUCK_ROUNDING_HALF_EVEN);
  GIVES_WITH(quantize_with_options, (&data, UNSCALED), bytes, &away, 1, 2, 3);
  GIVES_WITH(quantize_with_options, (&data, UNSCALED), bytes, &even, 0, 2, 2);
  GIVES_WITH(quantize_per_axis_with_options, (&data, along), bytes, &away, 1, 2, 3);
}

static void use_arithmetic(void) {
  const pluck_view a = VECTOR(kA);
  const pluck_view b = VECTOR(kB);
  const pluck_fused_clamp_options unclamped = PLUCK_FUSED_CLAMP_OPTIONS_INIT;
  const pluck_fused_clamp_options clamp = PLUCK_FUSED_CLAMP_OPTIONS(.low = 8, .high = 16);
  CHECK(clamp.has_low && clamp.has_high);
  GIVES_WITH(add_quantized, (&a, &b, kOfA, kOfB, kOfOut), signed_bytes, &unclamped, 18, 12);
  GIVES_WITH(sub_quantized, (&a, &b, kOfA, kOfB, kOfOut), signed_bytes, NULL, 6, 16);
  GIVES_WITH(mul_quantized, (&a, &b, kOfA, kOfB, kOfOut), signed_bytes, &clamp, 16, 8);
  GIVES(squared_difference_quantized, (&a, &b, kOfA, kOfB, kOfOut), signed_bytes, 18, 28);
  GIVES(prelu_quantized, (&b, &a, kOfB, kOfA, kOfOut), signed_bytes, 16, 6);
  GIVES(requantize, (&b, kOfB, kOfOut), signed_bytes, 16, 8);
}

static void use_prepared_arithmetic(void) {
  const pluck_view a = VECTOR(kA);
  const pluck_view b = VECTOR(kB);
  const pluck_fused_clamp_options clamp = PLUCK_FUSED_CLAMP_OPTIONS(.low = 8, .high = 16);
  pluck_context ctx = pluck_context_make(NULL, 0);

  pluck_prepared_add add;
  pluck_add_quantized_prepare(&ctx, PLUCK_I8, kOfA, kOfB, kOfOut, &add, &clamp);
  pluck_add_quantized_run(&ctx, &a, &b, &add, &signed_bytes);
  CHECK(HOLDS(signed_bytes, 16, 12) && PLUCK_LENGTH(add.words) == 12);

  pluck_prepared_sub sub;
  pluck_sub_quantized_prepare(&ctx, PLUCK_I8, kOfA, kOfB, kOfOut, &sub, &clamp);
  pluck_sub_quantized_run(&ctx, &a, &b, &sub, &signed_bytes);
  CHECK(HOLDS(signed_bytes, 8, 16) && PLUCK_LENGTH(sub.words) == 12);

  pluck_prepared_mul mul;
  pluck_mul_quantized_prepare(&ctx, PLUCK_I8, kOfA, kOfB, kOfOut, &mul, NULL);
  pluck_mul_quantized_run(&ctx, &a, &b, &mul, &signed_bytes);
  CHECK(HOLDS(signed_bytes, 16, 6) && PLUCK_LENGTH(mul.words) == 12);

  pluck_prepared_squared_difference square;
  pluck_squared_difference_quantized_prepare(&ctx, PLUCK_I8, kOfA, kOfB, kOfOut, &square);
  pluck_squared_difference_quantized_run(&ctx, &a, &b, &square, &signed_bytes);
  CHECK(HOLDS(signed_bytes, 18, 28) && PLUCK_LENGTH(square.words) == 12);

  pluck_prepared_prelu prelu;
  pluck_prelu_quantized_prepare(&ctx, PLUCK_I8, kOfB, kOfA, kOfOut, &prelu);
  pluck_prelu_quantized_run(&ctx, &b, &a, &prelu, &signed_bytes);
  CHECK(HOLDS(signed_bytes, 16, 6) && PLUCK_LENGTH(prelu.words) == 12);

  pluck_prepared_requantize rescale;
  pluck_requantize_prepare(&ctx, PLUCK_I8, PLUCK_U8, kOfB, kOfOut, &rescale);
  pluck_requantize_run(&ctx, &b, &rescale, &bytes);
  CHECK(HOLDS(bytes, 16, 8) && PLUCK_LENGTH(rescale.words) == 72);
  CHECK(pluck_context_error(&ctx) == PLUCK_OK);
}

static void use_softmax(void) {
  // Logits that differ by log 3 give 1/4 and 3/4.
  const int8_t values[] = {0, 1};
  const pluck_view logits = VECTOR(values);
  const pluck_view flipped = pluck_view_flip(&logits, 0);
  const pluck_softmax_quantized_options defaults = PLUCK_SOFTMAX_QUANTIZED_OPTIONS_INIT;
  const pluck_softmax_quantized_options options =
      PLUCK_SOFTMAX_QUANTIZED_OPTIONS(.beta = 1.098612F);
  CHECK(options.has_beta);
  GIVES_WITH(softmax_quantized, (&logits, UNSCALED), signed_bytes, &options, -64, 64);

  pluck_context ctx = pluck_context_make(NULL, 0);
  pluck_prepared_softmax prepared;
  pluck_softmax_quantized_prepare(&ctx, PLUCK_I8, PLUCK_QUANTIZATION(1.098612F, 0), &prepared,
                                  &defaults);
  CHECK(pluck_softmax_quantized_run(&ctx, &flipped, &prepared, &signed_bytes) == PLUCK_OK);
  CHECK(HOLDS(signed_bytes, 64, -64) && PLUCK_LENGTH(prepared.words) == 257);
}

// Checks the function's values at -2 and 1, in eighths.
static void use_table(pluck_table_function function, const pluck_activation_table_options* options,
                      double at_minus_two, double at_one) {
  const int8_t values[] = {-2, 1};
  const pluck_view data = VECTOR(values);
  const pluck_quantization eighths = {0.125F, 0};
  int8_t memory[256] = {0};
  pluck_tensor table = PLUCK_ROOM(memory);
  pluck_context ctx =
      context_for(pluck_activation_table_scratch(function, UNSCALED, eighths, options));
  CHECK(pluck_activation_table_out(&ctx, function, UNSCALED, eighths, &table, options) == PLUCK_OK);
  CHECK(has_shape(&table, pluck_activation_table_shape(function, UNSCALED, eighths, options)));
  GIVES(lookup, (&data, &table.view), signed_bytes, at_minus_two, at_one);
}

static void use_tables(void) {
  const pluck_activation_table_options defaults = PLUCK_ACTIVATION_TABLE_OPTIONS_INIT;
  const pluck_activation_table_options quarter = PLUCK_ACTIVATION_TABLE_OPTIONS(.alpha = 0.25F);
  CHECK(quarter.has_alpha);
  use_table(PLUCK_TABLE_FUNCTION_SIGMOID, NULL, 1, 6);
  use_table(PLUCK_TABLE_FUNCTION_TANH, NULL, -8, 6);
  use_table(PLUCK_TABLE_FUNCTION_SILU, NULL, -2, 6);
  use_table(PLUCK_TABLE_FUNCTION_GELU, NULL, 0, 7);
  use_table(PLUCK_TABLE_FUNCTION_HARD_SWISH, NULL, -3, 5);
  use_table(PLUCK_TABLE_FUNCTION_LEAKY_RELU, &defaults, 0, 8);
  use_table(PLUCK_TABLE_FUNCTION_LEAKY_RELU, &quarter, -4, 8);
  use_table(PLUCK_TABLE_FUNCTION_EXP, NULL, 1, 22);
}

void use_quantized(void) {
  use_rounding();
  use_arithmetic();
  use_prepared_arithmetic();
  use_softmax();
  use_tables();
}
