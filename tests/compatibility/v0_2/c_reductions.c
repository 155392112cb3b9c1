// SPDX-License-Identifier: Apache-2.0
#include "c_calls.h"

static void use_sums_and_extremes(void) {
  const float values[] = {1, 2, 3, 4};
  const pluck_view data = PLUCK_VIEW(values, PLUCK_SHAPE(2, 2));
  const pluck_reduce_options everything = PLUCK_REDUCE_OPTIONS_INIT;
  const pluck_reduce_options rows = PLUCK_REDUCE_OPTIONS(.axes = PLUCK_LIST(1), .keepdims = true);
  CHECK(rows.has_axes);
  GIVES_WITH(sum, (&data), floats, &everything, 10);
  GIVES_WITH(prod, (&data), floats, &rows, 2, 12);
  GIVES_WITH(mean, (&data), floats, &rows, 1.5, 3.5);
  GIVES_WITH(amax, (&data), floats, &rows, 2, 4);
  GIVES_WITH(amin, (&data), floats, &rows, 1, 3);
  CHECK(has_shape(&floats, PLUCK_SHAPE(2, 1)));

  const uint8_t truths[] = {0, 1, 1, 1};
  const pluck_view mask = PLUCK_VIEW(truths, PLUCK_SHAPE(2, 2));
  GIVES_WITH(any, (&mask), bytes, &rows, 1, 1);
  GIVES_WITH(all, (&mask), bytes, &rows, 0, 1);

  // The same values in quarters. A result x is stored as 2 x + 10.
  const int8_t quarters[] = {4, 8, 12, 16};
  const pluck_view stored = PLUCK_VIEW(quarters, PLUCK_SHAPE(2, 2));
  const pluck_quantization of_data = {0.25F, 0};
  const pluck_quantization of_out = {0.5F, 10};
  GIVES_WITH(mean_quantized, (&stored, of_data, of_out), signed_bytes, &rows, 13, 17);
  GIVES_WITH(sum_quantized, (&stored, of_data, of_out), signed_bytes, &rows, 16, 24);
}

static void use_norms(void) {
  // The data's mean is 4, its variance 9 and its mean square 25.
  const float values[4][2] = {{1, 7}, {10, 10}, {1, 2}, {3, 4}};
  const pluck_view data = VECTOR(values[0]);
  const pluck_view weight = VECTOR(values[1]);
  const pluck_view bias = VECTOR(values[2]);
  const pluck_view sides = VECTOR(values[3]);

  pluck_layer_norm_options layer = PLUCK_LAYER_NORM_OPTIONS_INIT;
  GIVES_WITH(layer_norm, (&data, NULL, NULL), floats, &layer, -1, 1);
  layer = PLUCK_LAYER_NORM_OPTIONS(.epsilon = 16);
  GIVES_WITH(layer_norm, (&data, &weight, &bias), floats, &layer, -5, 8);

  pluck_rms_norm_options rms = PLUCK_RMS_NORM_OPTIONS_INIT;
  GIVES_WITH(rms_norm, (&data, NULL), floats, &rms, 0.2, 1.4);
  rms = PLUCK_RMS_NORM_OPTIONS(.epsilon = 75);
  GIVES_WITH(rms_norm, (&data, &weight), floats, &rms, 1, 7);

  pluck_l2_normalize_options l2 = PLUCK_L2_NORMALIZE_OPTIONS_INIT;
  GIVES_WITH(l2_normalize, (&sides), floats, &l2, 0.6, 0.8);
  l2 = PLUCK_L2_NORMALIZE_OPTIONS(.axis = 0, .epsilon = 10);
  GIVES_WITH(l2_normalize, (&sides), floats, &l2, 0.3, 0.4);

  const pluck_view column = pluck_view_unsqueeze(&weight, 1);
  pluck_log_softmax_options along = PLUCK_LOG_SOFTMAX_OPTIONS_INIT;
  GIVES_WITH(log_softmax, (&column), floats, &along, 0, 0);
  along = PLUCK_LOG_SOFTMAX_OPTIONS(.axis = 0);
  GIVES_WITH(log_softmax, (&column), floats, &along, -0.69315, -0.69315);
  CHECK(layer.has_epsilon && rms.has_epsilon && l2.has_epsilon && l2.has_axis && along.has_axis);
}

void use_reductions(void) {
  use_sums_and_extremes();
  use_norms();
}
