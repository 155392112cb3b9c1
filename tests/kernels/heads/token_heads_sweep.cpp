// SPDX-License-Identifier: Apache-2.0
#include <array>
#include <cmath>
#include <limits>

#include "tests/bench/sweep/plain_loops.h"
#include "tests/bench/sweep/sweep.h"

namespace pluck::bench {
namespace {

template <std::uint32_t kDraw>
using Score = OneOf<kDraw, int8_t, int8_t, uint8_t, float>;

PLUCK_SWEEP(classify) {
  using T = Score<kDraw(1)>;
  constexpr int kClasses = size(kDraw(2), {2, 12}, {13, 40}, {41, 199}, {256, 1008});
  constexpr int kK = std::min(kClasses, size(kDraw(3), {1, 3}, {1, 3}, {1, 5}, {5, 5}));
  constexpr bool kSoftmax = between(kDraw(4), {0, 2}) != 0;
  row.values(type_of<T>(), {1, kClasses}).set("k", kK).output(Type::i32).output(Type::f32);
  set_quantization(row.set("activation", kSoftmax ? "softmax" : "identity"), kQuantized<T>);
  row.scratch(ample_scratch).has_rounding_rival = true;
  row.calling([](Arguments& a) {
    classify_out(a.ctx, a.in[0], kQuantized<T>, kK, a.out[0], a.out[1],
                 {kSoftmax ? Activation::softmax : Activation::identity});
  });
  row.plain(loop([](In<T> x, Out<int32_t> labels, Out<float> probabilities) {
    PlainTopk<T, kK> best;
    for (int i = 0; i < kClasses; ++i) best.offer(x[i], i);
    const auto weight = [&](T logit) {
      return std::exp(static_cast<float>(logit - best.values[0]) * kQuantized<T>.scale);
    };
    float total = 0;
    for (int i = 0; kSoftmax && i < kClasses; ++i) total += weight(x[i]);
    for (int i = 0; i < kK; ++i) {
      labels[i] = best.positions[i];
      probabilities[i] = kSoftmax
                             ? weight(best.values[i]) / total
                             : (static_cast<float>(best.values[i]) - kQuantized<T>.zero_point) *
                                   kQuantized<T>.scale;
    }
  }));
}

PLUCK_SWEEP(segment) {
  using T = Score<kDraw(1)>;
  constexpr int kSide = size(kDraw(2), {3, 6}, {24, 64}, {9, 33}, {32, 48});
  constexpr int kClasses = size(kDraw(3), {2, 4}, {2, 4}, {5, 21}, {19, 21});
  constexpr bool kPlanes = between(kDraw(4), {0, 2}) == 0;
  row.values(type_of<T>(), kPlanes ? Ints{kClasses, kSide, kSide} : Ints{kSide, kSide, kClasses});
  row.set("axis", kPlanes ? 0 : 2).output(Type::u8).no_output();
  row.calling([](Arguments& a) { segment_out(a.ctx, a.in[0], kPlanes ? 0 : 2, a.out[0]); });
  row.plain(loop([](In<T> x, Out<uint8_t> labels) {
    constexpr int kStep = kPlanes ? kSide * kSide : 1;
    for (int i = 0; i < kSide * kSide; ++i) {
      labels[i] =
          static_cast<uint8_t>(plain_argmax<kClasses, kStep>(x + (kPlanes ? i : i * kClasses)));
    }
  }));
}

// The two cells around pixel `i`, and the share of the second in 1/1024.
template <int kCells, int kGain>
inline std::array<int, 3> plain_neighbours(int i) {
  const int position = std::clamp((2 * i + 1) * (512 / kGain) - 512, 0, (kCells - 1) * 1024);
  return {position >> 10, std::min((position >> 10) + 1, kCells - 1), position & 1023};
}

PLUCK_SWEEP(segment_resized) {
  using T = Score<kDraw(1)>;
  using Sum = decltype(T() * 1);
  constexpr int kCells = size(kDraw(2), {2, 4}, {8, 16}, {5, 15}, {12, 16});
  constexpr int kClasses = size(kDraw(3), {2, 4}, {2, 4}, {5, 21}, {19, 21});
  constexpr int kGain = one_of(kDraw(4), {2, 4, 8}), kSide = kCells * kGain;
  row.values(type_of<T>(), {kCells, kCells, kClasses}).set("height", kSide).set("width", kSide);
  row.output(Type::u8).no_output().scratch(ample_scratch);
  row.calling([](Arguments& a) { segment_resized_out(a.ctx, a.in[0], kSide, kSide, a.out[0]); });
  row.plain(loop([](In<T> scores, Out<uint8_t> labels) {
    for (int y = 0; y < kSide; ++y) {
      const auto [top, bottom, down] = plain_neighbours<kCells, kGain>(y);
      for (int x = 0; x < kSide; ++x) {
        const auto [left, right, across] = plain_neighbours<kCells, kGain>(x);
        const T* const a = scores + (top * kCells + left) * kClasses;
        const T* const b = scores + (top * kCells + right) * kClasses;
        const T* const c = scores + (bottom * kCells + left) * kClasses;
        const T* const d = scores + (bottom * kCells + right) * kClasses;
        const auto wa = static_cast<Sum>((1024 - down) * (1024 - across));
        const auto wb = static_cast<Sum>((1024 - down) * across);
        const auto wc = static_cast<Sum>(down * (1024 - across));
        const auto wd = static_cast<Sum>(down * across);
        Sum best = std::numeric_limits<Sum>::lowest();
        int label = 0;
        for (int i = 0; i < kClasses; ++i) {
          const Sum sum = a[i] * wa + b[i] * wb + c[i] * wc + d[i] * wd;
          if (sum > best) best = sum, label = i;
        }
        *labels++ = static_cast<uint8_t>(label);
      }
    }
  }));
}

PLUCK_SWEEP(ctc) {
  using T = Score<kDraw(1)>;
  constexpr int kFrames = size(kDraw(2), {1, 4}, {32, 200}, {17, 149}, {32, 64});
  constexpr int kTokens = size(kDraw(3), {5, 30}, {3, 12}, {27, 97}, {128, 1024});
  row.values(type_of<T>(), {kFrames, kTokens}).output(Type::i32).no_output().no_output();
  row.calling([](Arguments& a) { ctc_out(a.ctx, a.in[0], none, a.out[0]); });
  row.plain(loop([](In<T> x, Out<int32_t> tokens) {
    for (int frame = 0, last = 0; frame < kFrames; ++frame) {
      const int token = plain_argmax<kTokens>(x + frame * kTokens);
      if (token != last && token != 0) *tokens++ = token;
      last = token;
    }
  }));
}

PLUCK_SWEEP(ctc_confidence) {
  using T = Score<kDraw(1)>;
  constexpr int kFrames = size(kDraw(2), {2, 4}, {32, 200}, {17, 149}, {32, 64});
  constexpr int kTokens = size(kDraw(3), {5, 30}, {3, 12}, {27, 97}, {128, 1024});
  constexpr int kFound = kFrames / 3 + 1;
  row.table(type_of<T>(), {kFrames, kTokens}).indices({kFound}, kFrames).type(1, Type::i32);
  set_quantization(row.output(Type::f32), kQuantized<T>);
  row.has_rounding_rival = true;
  row.calling(
      [](Arguments& a) { ctc_confidence_out(a.ctx, a.in[0], a.in[1], kQuantized<T>, a.out[0]); });
  row.plain(loop([](In<T> x, In<int32_t> frames, Out<float> confidences) {
    for (int i = 0; i < kFound && is_below<kFrames>(frames[i]); ++i) {
      const T* const logits = x + frames[i] * kTokens;
      const T peak = *std::max_element(logits, logits + kTokens);
      float total = 0;
      for (int token = 0; token < kTokens; ++token) {
        total += std::exp(static_cast<float>(logits[token] - peak) * kQuantized<T>.scale);
      }
      confidences[i] = 1 / total;
    }
  }));
}

constexpr float kRandom = 0.37F, kTemperature = 0.8F;

template <int kTokens, int kK, class T>
inline int plain_sample(const T* x, float scale) {
  PlainTopk<T, kK> best;
  for (int i = 0; i < kTokens; ++i) best.offer(x[i], i);
  float weights[test::to_size(kK)], target = 0;
  for (int i = 0; i < kK; ++i) {
    const auto gap = static_cast<float>(best.values[i] - best.values[0]);
    target += weights[i] = std::exp(gap * (scale / kTemperature));
  }
  target *= kRandom;
  int drawn = 0;
  while (drawn + 1 < kK && (target -= weights[drawn]) >= 0) ++drawn;
  return best.positions[drawn];
}

PLUCK_SWEEP(sample) {
  using T = Score<kDraw(1)>;
  constexpr int kTokens = size(kDraw(2), {8, 40}, {64, 256}, {257, 2047}, {4096, 32000});
  static constexpr int kK = size(kDraw(3), {1, 5}, {5, 20}, {9, 39}, {40, 50});
  row.values(type_of<T>(), {kTokens}).set("top_k", kK).output(Type::i32).no_output();
  set_quantization(row.set("random", "0.37").set("temperature", "0.8"), kQuantized<T>);
  row.scratch(ample_scratch).calling([](Arguments& a) {
    sample_out(a.ctx, a.in[0], kQuantized<T>, kRandom, a.out[0], none,
               SampleOptions().set_top_k(kK).set_temperature(kTemperature));
  });
  row.plain(loop([](In<T> x, Out<int32_t> token) {
    *token = plain_sample<kTokens, kK>(x, kQuantized<T>.scale);
  }));
}

PLUCK_SWEEP(sample_penalized) {
  using T = Score<kDraw(1)>;
  static constexpr int kTokens = size(kDraw(2), {8, 40}, {64, 256}, {257, 2047}, {4096, 32000});
  static constexpr int kK = size(kDraw(3), {1, 5}, {5, 20}, {9, 39}, {40, 50});
  constexpr int kHistory = size(kDraw(4), {1, 4}, {4, 16}, {9, 63}, {64, 256});
  static constexpr SamplePenalties kPenalties = {1.25F, 0.5F, 0.25F};
  row.values(type_of<T>(), {kTokens}).indices({kHistory}, kTokens).type(1, Type::i32);
  row.set("repetition_penalty", "1.25").set("frequency_penalty", "0.5");
  row.set("presence_penalty", "0.25").set("top_k", kK).output(Type::i32).no_output();
  set_quantization(row.set("random", "0.37").set("temperature", "0.8"), kQuantized<T>);
  row.scratch(ample_scratch).calling([](Arguments& a) {
    sample_penalized_out(a.ctx, a.in[0], a.in[1], kQuantized<T>, kRandom, kPenalties, a.out[0],
                         none, SampleOptions().set_top_k(kK).set_temperature(kTemperature));
  });
  row.plain(loop([](In<T> x, In<int32_t> history, Out<int32_t> token) {
    static float logits[test::to_size(kTokens)];
    static uint16_t counts[test::to_size(kTokens)];
    for (int i = 0; i < kTokens; ++i) {
      logits[i] = (static_cast<float>(x[i]) - kQuantized<T>.zero_point) * kQuantized<T>.scale;
    }
    for (int i = 0; i < kHistory && is_below<kTokens>(history[i]); ++i) ++counts[history[i]];
    for (int i = 0; i < kHistory && is_below<kTokens>(history[i]); ++i) {
      const int times = std::exchange(counts[history[i]], uint16_t{0});
      if (times == 0) continue;
      float& logit = logits[history[i]];
      logit =
          logit > 0 ? logit / kPenalties.repetition_penalty : logit * kPenalties.repetition_penalty;
      logit -=
          static_cast<float>(times) * kPenalties.frequency_penalty + kPenalties.presence_penalty;
    }
    *token = plain_sample<kTokens, kK>(logits, 1);
  }));
}

}  // namespace
}  // namespace pluck::bench
