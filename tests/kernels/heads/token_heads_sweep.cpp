#include <cmath>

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

PLUCK_SWEEP(sample) {
  using T = Score<kDraw(1)>;
  constexpr int kTokens = size(kDraw(2), {8, 40}, {64, 256}, {257, 2047}, {4096, 32000});
  static constexpr int kK = size(kDraw(3), {1, 5}, {5, 20}, {9, 39}, {40, 50});
  constexpr float kRandom = 0.37F, kTemperature = 0.8F;
  row.values(type_of<T>(), {kTokens}).set("top_k", kK).output(Type::i32).no_output();
  set_quantization(row.set("random", "0.37").set("temperature", "0.8"), kQuantized<T>);
  row.scratch(ample_scratch).calling([](Arguments& a) {
    sample_out(a.ctx, a.in[0], kQuantized<T>, kRandom, a.out[0], none,
               SampleOptions().set_top_k(kK).set_temperature(kTemperature));
  });
  row.plain(loop([](In<T> x, Out<int32_t> token) {
    PlainTopk<T, kK> best;
    for (int i = 0; i < kTokens; ++i) best.offer(x[i], i);
    float weights[test::to_size(kK)], target = 0;
    for (int i = 0; i < kK; ++i) {
      const auto gap = static_cast<float>(best.values[i] - best.values[0]);
      target += weights[i] = std::exp(gap * (kQuantized<T>.scale / kTemperature));
    }
    target *= kRandom;
    int drawn = 0;
    while (drawn + 1 < kK && (target -= weights[drawn]) >= 0) ++drawn;
    *token = best.positions[drawn];
  }));
}

}  // namespace
}  // namespace pluck::bench
