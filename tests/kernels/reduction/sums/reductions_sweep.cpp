// SPDX-License-Identifier: Apache-2.0
#include <algorithm>
#include <cmath>
#include <functional>

#include "tests/bench/sweep/sweep.h"

namespace pluck::bench {
namespace {

// The features of one sample, a few channels of many pixels, frames of scores, and a long row.
// Those with several lines may have the axis first, as in a global pooling.
template <const Draw& kDraw>
struct Terms {
  static constexpr int kLength = size(kDraw(1), {4, 16}, {2, 4}, {5, 91}, {256, 2048});
  static constexpr int kCount = size(kDraw(2), {1, 1}, {256, 2048}, {9, 199}, {1, 4});
  static constexpr bool kPlanes = kCount > 4 && between(kDraw(3), {0, 2}) == 0;
  static constexpr int kAxis = kPlanes ? 0 : 1;
  static constexpr ReduceOptions kOptions = ReduceOptions().set_axes({kAxis});
  static Ints shape() { return kPlanes ? Ints{kLength, kCount} : Ints{kCount, kLength}; }

  template <auto kKernel>
  static void call(Arguments& a) {
    kKernel(a.ctx, a.in[0], a.out[0], kOptions);
  }

  // The plain loop, which keeps a `Total` for each line.
  template <class Total, class T, class Result, class Combine, class Finish>
  __attribute__((always_inline)) static void fold(In<T> x, Out<Result> y, Combine combine,
                                                  Finish finish) {
    for (int line = 0; line < kCount; ++line, x += kPlanes ? 1 : kLength) {
      Total total = x[0];
      for (int i = 1; i < kLength; ++i)
        total = combine(total, Total{x[i * (kPlanes ? kCount : 1)]});
      y[line] = static_cast<Result>(finish(total));
    }
  }
};

constexpr auto kAsItIs = [](auto total) { return total; };

// Integers that never wrap to 0, and floats whose product stays in range.
void make_factors(Array& data) {
  for (Int i = 0; i < data.count(); ++i) {
    data.set(i,
             is_float(data.type) ? from_real(data.type, 1 + data.real(i) / 64) : data.get(i) | 1);
  }
}

// Without cancellation, sums in any order agree in all but their last places.
void make_positive(Array& data) {
  for (Int i = is_float(data.type) ? data.count() : 0; i-- > 0;) {
    data.set(i, from_real(data.type, std::fabs(data.real(i))));
  }
}

PLUCK_SWEEP(sum) {
  using L = Terms<kDraw>;
  using T = OneOf<kDraw(4), int8_t, uint8_t, int16_t, int32_t, float, float>;
  using Sum = std::conditional_t<std::is_same_v<T, float>, float, int32_t>;
  row.values(type_of<T>(), L::shape()).edit(0, make_positive).set("axes", L::kAxis);
  row.output(type_of<Sum>()).calling(L::template call<sum_out>).has_rounding_rival = true;
  row.plain(loop([](In<T> x, Out<Sum> y) { L::template fold<Sum>(x, y, std::plus<>(), kAsItIs); }));
}

PLUCK_SWEEP(prod) {
  using L = Terms<kDraw>;
  using T = OneOf<kDraw(4), std::uint32_t, float, float>;
  row.values(type_of<T>(), L::shape()).edit(0, make_factors).set("axes", L::kAxis);
  row.output(type_of<T>()).calling(L::template call<prod_out>).has_rounding_rival = true;
  row.plain(
      loop([](In<T> x, Out<T> y) { L::template fold<T>(x, y, std::multiplies<>(), kAsItIs); }));
}

PLUCK_SWEEP(mean) {
  using L = Terms<kDraw>;
  row.values(Type::f32, L::shape()).edit(0, make_positive).set("axes", L::kAxis);
  row.output(Type::f32).calling(L::template call<mean_out>).has_rounding_rival = true;
  row.plain(loop([](In<float> x, Out<float> y) {
    L::template fold<float>(x, y, std::plus<>(),
                            [](float sum) { return sum * (1.0F / L::kLength); });
  }));
}

template <const Draw& kDraw, bool kGreatest>
void sweep_extreme(Workload& row) {
  using L = Terms<kDraw>;
  using T = OneOf<kDraw(4), int8_t, int8_t, uint8_t, int16_t, float>;
  row.values(type_of<T>(), L::shape()).set("axes", L::kAxis).output(type_of<T>());
  row.calling(L::template call<(kGreatest ? amax_out : amin_out)>);
  row.plain(loop([](In<T> x, Out<T> y) {
    const auto better = [](T a, T b) { return kGreatest ? std::max(a, b) : std::min(a, b); };
    L::template fold<T>(x, y, better, kAsItIs);
  }));
}

PLUCK_SWEEP(amax) { sweep_extreme<kDraw, true>(row); }
PLUCK_SWEEP(amin) { sweep_extreme<kDraw, false>(row); }

// Most lines must be read to their end, so the plain loop has no early exit. It knows that its
// bools are 0 or 1.
template <const Draw& kDraw, bool kAll>
void sweep_mask(Workload& row) {
  using L = Terms<kDraw>;
  const Int odd_percent = 30 / L::kLength;
  row.mask(Type::boolean, L::shape(), kAll ? 100 - odd_percent : odd_percent).set("axes", L::kAxis);
  row.output(Type::boolean).calling(L::template call<(kAll ? all_out : any_out)>);
  row.plain(loop([](In<uint8_t> x, Out<uint8_t> y) {
    L::template fold<int>(
        x, y, [](int a, int b) { return kAll ? a & b : a | b; }, kAsItIs);
  }));
}

PLUCK_SWEEP(any) { sweep_mask<kDraw, false>(row); }
PLUCK_SWEEP(all) { sweep_mask<kDraw, true>(row); }

// The plain loop rounds twice, as TFLM does, by a multiplier that it knows.
template <const Draw& kDraw, bool kIsMean>
void sweep_quantized(Workload& row) {
  using L = Terms<kDraw>;
  static constexpr int kBits = 31 - __builtin_clz(L::kLength);
  // The ratio of the scales is 0.625, and for a sum 2^kBits less.
  static constexpr Quantization kData{0.078125F, -3},
      kOut{kIsMean ? 0.125F : 0.125F * (1 << kBits), 1};
  static constexpr std::int64_t kRatio = std::int64_t{5} << 28;
  static constexpr auto kFraction =
      static_cast<int32_t>(kIsMean ? (kRatio << kBits) / L::kLength : kRatio);
  row.values(Type::i8, L::shape()).set("axes", L::kAxis).output(Type::i8);
  set_quantization(row, kData, "data_");
  set_quantization(row, kOut, "out_");
  row.calling([](Arguments& a) {
    (kIsMean ? mean_quantized_out : sum_quantized_out)(a.ctx, a.in[0], kData, kOut, a.out[0],
                                                       L::kOptions);
  });
  row.plain(loop([](In<int8_t> x, Out<int8_t> y) {
    L::template fold<int32_t>(x, y, std::plus<>(), [](int32_t sum) {
      const std::int64_t product = std::int64_t{sum - kData.zero_point * L::kLength} * kFraction;
      const auto high = static_cast<int32_t>((product + (1 << 30)) >> 31);
      const int32_t scaled = (high + (1 << (kBits - 1)) + (high >> 31)) >> kBits;
      return std::clamp<int32_t>(scaled + kOut.zero_point, -128, 127);
    });
  }));
}

PLUCK_SWEEP(mean_quantized) { sweep_quantized<kDraw, true>(row); }
PLUCK_SWEEP(sum_quantized) { sweep_quantized<kDraw, false>(row); }

}  // namespace
}  // namespace pluck::bench
