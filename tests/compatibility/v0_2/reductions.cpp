// SPDX-License-Identifier: Apache-2.0
#include "calls.h"

static_assert(!ReduceOptions().axes && !ReduceOptions().keepdims);
static_assert(LayerNormOptions().epsilon == 1e-5F && RmsNormOptions().epsilon == 1e-6F);
static_assert(L2NormalizeOptions().axis == -1 && L2NormalizeOptions().epsilon == 1e-12F);
static_assert(LogSoftmaxOptions().axis == -1);

namespace {

void use_sums_and_extremes() {
  const float values[] = {1, 2, 3, 4};
  const TensorView data(values, {2, 2});
  const auto rows = ReduceOptions().set_axes({1});
  Result<float> out;
  GIVES(sum, (data), out, 10);
  GIVES_WITH(sum, (data), out, rows, 3, 7);
  GIVES_WITH(prod, (data), out, rows, 2, 12);
  GIVES_WITH(amax, (data), out, rows, 2, 4);
  GIVES_WITH(amin, (data), out, rows, 1, 3);
  GIVES_WITH(mean, (data), out, ReduceOptions(rows).set_axes(all_axes), 2.5);
  GIVES_WITH(mean, (data), out, ReduceOptions().set_axes({}), 1, 2, 3, 4);
  GIVES_WITH(mean, (data), out, ReduceOptions().set_axes({0}).set_keepdims(true), 2, 3);
  CHECK(out.shape() == Shape(1, 2));

  const bool mask[] = {false, true, true, true};
  Result<bool> truth;
  GIVES_WITH(any, (TensorView(mask, {2, 2})), truth, rows, 1, 1);
  GIVES_WITH(all, (TensorView(mask, {2, 2})), truth, rows, 0, 1);

  // The same values in quarters. A result x is stored as 2 x + 10.
  const std::int8_t quarters[] = {4, 8, 12, 16};
  const TensorView stored(quarters, {2, 2});
  Result<std::int8_t> bytes;
  GIVES_WITH(mean_quantized, (stored, {0.25F, 0}, {0.5F, 10}), bytes, rows, 13, 17);
  GIVES_WITH(sum_quantized, (stored, {0.25F, 0}, {0.5F, 10}), bytes, rows, 16, 24);
}

void use_norms() {
  // The mean is 4, the variance 9 and the mean square 25.
  const float values[] = {1, 7};
  const float tens[] = {10, 10};
  const float bias[] = {1, 2};
  const TensorView data = vector_of(values);
  const TensorView weight = vector_of(tens);
  Result<float> out;
  GIVES(layer_norm, (data, none, none), out, -1, 1);
  GIVES_WITH(layer_norm, (data, weight, vector_of(bias)), out, LayerNormOptions().set_epsilon(16),
             -5, 8);
  GIVES(rms_norm, (data, none), out, 0.2, 1.4);
  GIVES_WITH(rms_norm, (data, weight), out, RmsNormOptions().set_epsilon(75), 1, 7);

  const float sides[] = {3, 4};
  const TensorView column(sides, {2, 1});
  GIVES_WITH(l2_normalize, (column), out, L2NormalizeOptions().set_axis(0), 0.6, 0.8);
  GIVES_WITH(l2_normalize, (column), out, L2NormalizeOptions().set_epsilon(10), 0.3, 0.4);
  GIVES_WITH(log_softmax, (weight.unsqueeze(1)), out, LogSoftmaxOptions().set_axis(0), -0.69315,
             -0.69315);
}

}  // namespace

void use_reductions() {
  use_sums_and_extremes();
  use_norms();
}
