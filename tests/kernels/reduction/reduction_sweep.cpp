// SPDX-License-Identifier: Apache-2.0
#include <cmath>

#include "tests/bench/sweep/plain_loops.h"
#include "tests/bench/sweep/sweep.h"

namespace pluck::bench {
namespace {

// Classes of one sample, a few channels of many pixels, frames of logits, and a long row. Those
// with several lines may have the axis first, as planes.
template <const Draw& kDraw>
struct Lines {
  static constexpr int kLength = size(kDraw(1), {4, 16}, {2, 4}, {5, 91}, {256, 2048});
  static constexpr int kCount = size(kDraw(2), {1, 1}, {256, 2048}, {9, 199}, {1, 4});
  static constexpr bool kPlanes = kCount > 4 && between(kDraw(3), {0, 2}) == 0;
  static constexpr int kAxis = kPlanes ? 0 : 1;
  static constexpr int kStep = kPlanes ? kCount : 1, kLineStep = kPlanes ? 1 : kLength;
  static Ints shape() { return kPlanes ? Ints{kLength, kCount} : Ints{kCount, kLength}; }
};

template <const Draw& kDraw, bool kGreatest>
void sweep_position(Workload& row) {
  using L = Lines<kDraw>;
  using T = OneOf<kDraw(4), int8_t, int8_t, uint8_t, int16_t, float>;
  using I = IndexBelow<kDraw(5), L::kLength>;
  row.values(type_of<T>(), L::shape()).set("axis", L::kAxis).output(type_of<I>());
  row.calling([](Arguments& a) {
    (kGreatest ? argmax_out : argmin_out)(a.ctx, a.in[0], L::kAxis, a.out[0], {});
  });
  row.plain(loop([](In<T> x, Out<I> y) {
    for (int line = 0; line < L::kCount; ++line) {
      y[line] =
          static_cast<I>(plain_argmax<L::kLength, L::kStep, kGreatest>(x + line * L::kLineStep));
    }
  }));
}

template <const Draw& kDraw, bool kGreatest>
void sweep_extreme(Workload& row) {
  using L = Lines<kDraw>;
  using T = OneOf<kDraw(4), int8_t, int8_t, uint8_t, int16_t, float>;
  row.values(type_of<T>(), L::shape()).set("axis", L::kAxis).output(type_of<T>()).no_output();
  row.calling([](Arguments& a) {
    (kGreatest ? max_out : min_out)(a.ctx, a.in[0], L::kAxis, a.out[0], none, {});
  });
  row.plain(loop([](In<T> x, Out<T> y) {
    for (int line = 0; line < L::kCount; ++line, x += L::kLineStep) {
      T best = x[0];
      for (int i = 1; i < L::kLength; ++i) {
        best = kGreatest ? std::max(best, x[i * L::kStep]) : std::min(best, x[i * L::kStep]);
      }
      y[line] = best;
    }
  }));
}

PLUCK_SWEEP(argmax) { sweep_position<kDraw, true>(row); }
PLUCK_SWEEP(argmin) { sweep_position<kDraw, false>(row); }
PLUCK_SWEEP(max) { sweep_extreme<kDraw, true>(row); }
PLUCK_SWEEP(min) { sweep_extreme<kDraw, false>(row); }

PLUCK_SWEEP(cumsum) {
  using L = Lines<kDraw>;
  using T = OneOf<kDraw(4), uint8_t, int16_t, int32_t, float>;
  using Sum = std::conditional_t<std::is_same_v<T, float>, float, int32_t>;
  row.values(type_of<T>(), L::shape()).set("axis", L::kAxis).output(type_of<Sum>());
  row.calling([](Arguments& a) { cumsum_out(a.ctx, a.in[0], L::kAxis, a.out[0]); });
  row.plain(loop([](In<T> x, Out<Sum> y) {
    for (int line = 0; line < L::kCount; ++line, x += L::kLineStep, y += L::kLineStep) {
      Sum sum = 0;
      for (int i = 0; i < L::kLength; ++i) y[i * L::kStep] = sum += x[i * L::kStep];
    }
  }));
}

PLUCK_SWEEP(softmax) {
  using L = Lines<kDraw>;
  using T = OneOf<kDraw(4), int8_t, int8_t, float>;
  row.values(type_of<T>(), L::shape()).set("axis", L::kAxis).output(Type::f32);
  set_quantization(row, kQuantized<T>);
  row.has_rounding_rival = true;
  row.calling([](Arguments& a) {
    softmax_out(a.ctx, a.in[0], kQuantized<T>, a.out[0], SoftmaxOptions().set_axis(L::kAxis));
  });
  row.plain(loop([](In<T> x, Out<float> y) {
    for (int line = 0; line < L::kCount; ++line, x += L::kLineStep, y += L::kLineStep) {
      T peak = x[0];
      for (int i = 1; i < L::kLength; ++i) peak = std::max(peak, x[i * L::kStep]);
      float sum = 0;
      for (int i = 0; i < L::kLength; ++i) {
        const auto gap = static_cast<float>(x[i * L::kStep] - peak);
        sum += y[i * L::kStep] = std::exp(gap * kQuantized<T>.scale);
      }
      const float reciprocal = 1 / sum;
      for (int i = 0; i < L::kLength; ++i) y[i * L::kStep] *= reciprocal;
    }
  }));
}

}  // namespace
}  // namespace pluck::bench
