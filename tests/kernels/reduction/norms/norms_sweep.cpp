// SPDX-License-Identifier: Apache-2.0
#include <algorithm>
#include <cmath>

#include "tests/bench/sweep/sweep.h"

namespace pluck::bench {
namespace {

template <const Draw& kDraw>
constexpr int kLinesOf = size(kDraw(1), {1, 3}, {32, 400}, {3, 31}, {8, 24});
template <const Draw& kDraw>
constexpr int kLengthOf = size(kDraw(2), {4, 12}, {2, 16}, {17, 199}, {128, 512});

// Whether the lines are the columns of a matrix, as the channels of NCHW are.
template <const Draw& kDraw>
constexpr bool kAreColumns = !kDraw.is(Kind::tiny) && between(kDraw(3), {0, 2}) == 0;

template <const Draw& kDraw>
void add_lines(Workload& row, bool are_columns, int factors) {
  const Int lines = kLinesOf<kDraw>, length = kLengthOf<kDraw>;
  row.activations(Type::f32, are_columns ? Ints{length, lines} : Ints{lines, length});
  for (int i = 0; i < factors; ++i) row.values(Type::f32, {length});
  row.output(Type::f32).has_rounding_rival = true;
}

PLUCK_SWEEP(layer_norm) {
  constexpr int kLength = kLengthOf<kDraw>;
  add_lines<kDraw>(row, false, 2);
  row.calling([](Arguments& a) { layer_norm_out(a.ctx, a.in[0], a.in[1], a.in[2], a.out[0]); });
  row.plain(loop([](In<float> x, In<float> weight, In<float> bias, Out<float> y) {
    for (int line = 0; line < kLinesOf<kDraw>; ++line, x += kLength, y += kLength) {
      float mean = 0, squares = 0;
      for (int i = 0; i < kLength; ++i) mean += x[i];
      mean *= 1.0F / kLength;
      for (int i = 0; i < kLength; ++i) squares += (x[i] - mean) * (x[i] - mean);
      const float scale = 1 / std::sqrt(squares * (1.0F / kLength) + 1e-5F);
      for (int i = 0; i < kLength; ++i) y[i] = (x[i] - mean) * scale * weight[i] + bias[i];
    }
  }));
}

PLUCK_SWEEP(rms_norm) {
  constexpr int kLength = kLengthOf<kDraw>;
  add_lines<kDraw>(row, false, 1);
  row.calling([](Arguments& a) { rms_norm_out(a.ctx, a.in[0], a.in[1], a.out[0]); });
  row.plain(loop([](In<float> x, In<float> weight, Out<float> y) {
    for (int line = 0; line < kLinesOf<kDraw>; ++line, x += kLength, y += kLength) {
      float squares = 0;
      for (int i = 0; i < kLength; ++i) squares += x[i] * x[i];
      const float scale = 1 / std::sqrt(squares * (1.0F / kLength) + 1e-6F);
      for (int i = 0; i < kLength; ++i) y[i] = x[i] * scale * weight[i];
    }
  }));
}

PLUCK_SWEEP(l2_normalize) {
  constexpr int kLength = kLengthOf<kDraw>, kLines = kLinesOf<kDraw>;
  constexpr int kStep = kAreColumns<kDraw> ? kLines : 1, kNext = kAreColumns<kDraw> ? 1 : kLength;
  add_lines<kDraw>(row, kAreColumns<kDraw>, 0);
  row.set("axis", kAreColumns<kDraw> ? 0 : 1).calling([](Arguments& a) {
    l2_normalize_out(a.ctx, a.in[0], a.out[0], L2NormalizeOptions().set_axis(a.number[0]));
  });
  row.plain(loop([](In<float> x, Out<float> y) {
    for (int line = 0; line < kLines; ++line, x += kNext, y += kNext) {
      float squares = 0;
      for (int i = 0; i < kLength; ++i) squares += x[i * kStep] * x[i * kStep];
      const float scale = 1 / std::max(std::sqrt(squares), 1e-12F);
      for (int i = 0; i < kLength; ++i) y[i * kStep] = x[i * kStep] * scale;
    }
  }));
}

PLUCK_SWEEP(log_softmax) {
  constexpr int kLength = kLengthOf<kDraw>, kLines = kLinesOf<kDraw>;
  constexpr int kStep = kAreColumns<kDraw> ? kLines : 1, kNext = kAreColumns<kDraw> ? 1 : kLength;
  add_lines<kDraw>(row, kAreColumns<kDraw>, 0);
  row.set("axis", kAreColumns<kDraw> ? 0 : 1).calling([](Arguments& a) {
    log_softmax_out(a.ctx, a.in[0], a.out[0], LogSoftmaxOptions().set_axis(a.number[0]));
  });
  row.plain(loop([](In<float> x, Out<float> y) {
    for (int line = 0; line < kLines; ++line, x += kNext, y += kNext) {
      float peak = x[0], total = 0;
      for (int i = 1; i < kLength; ++i) peak = std::max(peak, x[i * kStep]);
      for (int i = 0; i < kLength; ++i) total += std::exp(x[i * kStep] - peak);
      const float shift = peak + std::log(total);
      for (int i = 0; i < kLength; ++i) y[i * kStep] = x[i * kStep] - shift;
    }
  }));
}

}  // namespace
}  // namespace pluck::bench
