// SPDX-License-Identifier: Apache-2.0
// A transformer's decode step. Only the matrix products are written here; pluck does the rest.
// `./dev test frameworks` compares what it prints with the same model in PyTorch.
#include <pluck/pluck.h>

#include <cmath>
#include <cstdint>
#include <cstdio>

#include "../report.h"
#include "model.h"

namespace {

using pluck::KernelContext;
using pluck::Tensor;
using pluck::TensorView;

float key_cache[kLayers][kContext * kWidth], value_cache[kLayers][kContext * kWidth];
float cosines[kContext * kHeadWidth / 2], sines[kContext * kHeadWidth];
bool visible[kContext];
float state[kWidth], normed[kWidth], query[kWidth], key[kWidth], value[kWidth], spare[kWidth];
float attention[kHeads * kContext], gate[kHidden], up[kHidden], logits[kVocabulary];
unsigned char scratch[256];

template <int kCount>
Tensor vector(float (&values)[kCount]) {
  return Tensor::fixed(values, {kCount});
}

float dot(const float* a, const float* b, int count, int b_stride = 1) {
  float sum = 0;
  for (int i = 0; i < count; ++i, b += b_stride) sum += a[i] * *b;
  return sum;
}

template <int kIn, int kOut>
void multiply(const Weights<kIn * kOut>& matrix, const float (&in)[kIn], float (&out)[kOut]) {
  const float* row = matrix.values;
  for (int i = 0; i < kOut; ++i, row += kIn) out[i] = dot(row, in, kIn);
}

// The sines are [position, half, angle], and negative for the first half.
void fill_rotary_tables() {
  constexpr int kAngles = kHeadWidth / 2;
  for (int position = 0; position < kContext; ++position) {
    for (int i = 0; i < kAngles; ++i) {
      const float angle =
          static_cast<float>(position) * std::pow(1e4F, static_cast<float>(-i) / kAngles);
      cosines[position * kAngles + i] = std::cos(angle);
      sines[position * kHeadWidth + i] = -std::sin(angle);
      sines[position * kHeadWidth + kAngles + i] = std::sin(angle);
    }
  }
}

// Rotary positions. Swapping the halves of each head is a view, and moves nothing.
void rotate(KernelContext& ctx, float (&heads)[kWidth], int position) {
  Tensor x = Tensor::fixed(heads, {kHeads, 2, kHeadWidth / 2});
  Tensor swapped = Tensor::fixed(spare, x.shape());
  const TensorView sine = TensorView(sines, {kContext, 2, kHeadWidth / 2}).select(0, position);
  const TensorView cosine = TensorView(cosines, {kContext, kHeadWidth / 2}).select(0, position);
  pluck::mul_out(ctx, x.flip(1), sine, swapped);
  pluck::mul_out(ctx, x, cosine, x);
  pluck::add_out(ctx, x, swapped, x);
}

void normalize(KernelContext& ctx, const Weights<kWidth>& weight) {
  pluck::rms_norm_out(ctx, vector(state), TensorView(weight.values, {kWidth}), vector(normed));
}

void attend(KernelContext& ctx, int number, int position) {
  const Layer& layer = kModel.layers[number];
  normalize(ctx, layer.attention_norm);
  multiply(layer.query, normed, query);
  multiply(layer.key, normed, key);
  multiply(layer.value, normed, value);
  rotate(ctx, query, position);
  rotate(ctx, key, position);

  // A position past the cache's end is refused.
  const auto row_of = [&](auto& cache) {
    return Tensor::fixed(cache[number], {kContext, kWidth}).narrow(0, position, 1).squeeze(0);
  };
  pluck::copy_out(ctx, vector(key), row_of(key_cache));
  pluck::copy_out(ctx, vector(value), row_of(value_cache));

  for (int i = 0; i < kHeads * kContext; ++i) {
    const int start = i / kContext * kHeadWidth;
    attention[i] =
        dot(&query[start], &key_cache[number][i % kContext * kWidth + start], kHeadWidth);
  }
  Tensor scores = Tensor::fixed(attention, {kHeads, kContext});
  const float hidden[] = {-INFINITY};
  pluck::where_out(ctx, TensorView(visible, {kContext}), scores, TensorView(hidden, {}), scores);
  pluck::softmax_out(ctx, scores, {}, scores,
                     pluck::SoftmaxOptions().set_temperature(std::sqrt(float{kHeadWidth})));
  for (int i = 0; i < kWidth; ++i) {
    const int start = i / kHeadWidth * kContext;
    value[i] = dot(&attention[start], &value_cache[number][i], kContext, kWidth);
  }
  multiply(layer.output, value, spare);
  pluck::add_out(ctx, vector(state), vector(spare), vector(state));
}

void feed_forward(KernelContext& ctx, const Layer& layer) {
  normalize(ctx, layer.feed_forward_norm);
  multiply(layer.gate, normed, gate);
  multiply(layer.up, normed, up);
  pluck::silu_out(ctx, vector(gate), vector(gate));
  pluck::mul_out(ctx, vector(gate), vector(up), vector(gate));
  multiply(layer.down, gate, spare);
  pluck::add_out(ctx, vector(state), vector(spare), vector(state));
}

// Replaces `token`, which is at `position`, with the next. `random` is in [0, 1].
void decode(KernelContext& ctx, std::int32_t (&token)[1], int position, float random) {
  const TensorView embedding(kModel.embedding.values, {kVocabulary, kWidth});
  pluck::gather_out(ctx, embedding, TensorView(token, {}), 0, vector(state));
  visible[position] = true;
  for (int number = 0; number < kLayers; ++number) {
    attend(ctx, number, position);
    feed_forward(ctx, kModel.layers[number]);
  }
  normalize(ctx, kModel.norm);
  multiply(kModel.embedding, normed, logits);
  pluck::sample_out(ctx, vector(logits), {}, random, Tensor::fixed(token, {}), pluck::none,
                    pluck::SampleOptions().set_top_k(8));
}

}  // namespace

int main() {
  // Firmware would take these from its random number generator.
  constexpr float kRandom[kContext] = {0.1F, 0.8F, 0.4F, 0.95F, 0.6F,  0.2F,
                                       0.7F, 0.3F, 0.9F, 0.5F,  0.05F, 0.85F};
  constexpr std::int32_t kTokensOfPyTorch[kContext] = {6, 55, 39, 56, 17, 17, 46, 24, 6, 29, 33, 0};

  fill_rotary_tables();
  KernelContext ctx(scratch, sizeof scratch);
  std::int32_t token[] = {1};
  bool agrees = true;
  for (int position = 0; position < kContext; ++position) {
    if (!report("step", ctx, [&] { decode(ctx, token, position, kRandom[position]); })) return 1;
    std::printf("  random %d%%, token %d, logit %ld millionths\n", percent(kRandom[position]),
                static_cast<int>(token[0]), std::lround(logits[token[0]] * 1e6F));
    agrees = agrees && token[0] == kTokensOfPyTorch[position];
  }
  return agrees ? 0 : 1;
}
