// SPDX-License-Identifier: Apache-2.0
#include <algorithm>
#include <limits>

#include "tests/bench/sweep/sweep.h"

namespace pluck::bench {
namespace {

// The plain loops have their multipliers worked out when they are compiled.
struct Multiplier {
  constexpr explicit Multiplier(double real) {
    for (; real >= 1; real /= 2) ++shift;
    for (; real < 0.5; real *= 2) --shift;
    fraction = static_cast<int32_t>(static_cast<std::int64_t>(real * 0x1p32 + 1) / 2);
  }

  __attribute__((always_inline)) int32_t operator()(int32_t x) const {
    const int32_t shifted = shift > 0 ? x * (1 << shift) : x;
    const auto high = static_cast<int32_t>((std::int64_t{shifted} * fraction + (1 << 30)) >> 31);
    return shift >= 0 ? high : (high + (1 << (-shift - 1)) + (high >> 31)) >> -shift;
  }

  int32_t fraction = 0;
  int shift = 0;
};

template <class T, int kLow = std::numeric_limits<T>::min()>
T saturated(int32_t value) {
  return static_cast<T>(std::clamp<int32_t>(value, kLow, std::numeric_limits<T>::max()));
}

// A scale of one to three times `least`.
template <class T>
constexpr Quantization drawn(std::uint32_t draw, float least) {
  const int offset = between(scramble(draw), {-100, 100}) + (std::is_unsigned_v<T> ? 128 : 0);
  return {least * static_cast<float>(between(draw, {1000, 2999})) / 1000,
          sizeof(T) == 1 ? offset : 0};
}

// The second input is as large as the first, or has one element for each channel or each row.
template <const Draw& kDraw, class T>
struct Operands {
  static constexpr int kRows = size(kDraw(1), {1, 1}, {64, 1024}, {5, 49}, {64, 256});
  static constexpr int kColumns = size(kDraw(2), {4, 32}, {2, 4}, {9, 63}, {32, 96});
  static constexpr int kForm = between(kDraw(3), {0, 3});
  static constexpr bool kPerChannel = kForm == 0, kPerRow = kForm == 1;
  static constexpr Quantization kA = drawn<T>(kDraw(4), 0.02F);
  static constexpr Quantization kB = drawn<T>(kDraw(5), 0.02F);

  static void describe(Workload& row, Quantization out, const char* a = "a_",
                       const char* b = "b_") {
    row.activations(type_of<T>(), {kRows, kColumns}).output(type_of<T>());
    row.activations(type_of<T>(), {kPerChannel ? 1 : kRows, kPerRow ? 1 : kColumns});
    set_quantization(row, kA, a);
    set_quantization(row, kB, b);
    set_quantization(row, out, "out_");
  }

  // `result` takes the inputs without their zero points.
  template <class Result>
  __attribute__((always_inline)) static void each(In<T> a, In<T> b, Out<T> out, Result result) {
    constexpr int kInner = kPerChannel || kPerRow ? kColumns : kRows * kColumns;
    for (int r = 0; r < kRows * kColumns / kInner; ++r) {
      for (int c = 0; c < kInner; ++c) {
        const int i = r * kInner + c;
        out[i] = result(a[i] - kA.zero_point, b[kPerRow ? r : c] - kB.zero_point);
      }
    }
  }
};

template <const Draw& kDraw, bool kSubtracts>
void sweep_sum(Workload& row) {
  using T = OneOf<kDraw(6), int8_t, int8_t, int8_t, int16_t>;
  using Call = Operands<kDraw, T>;
  using Real = std::conditional_t<kSubtracts, float, double>;
  static constexpr Quantization kOut = drawn<T>(kDraw(7), 0.04F);
  static constexpr bool kRelu = between(kDraw(8), {0, 3}) == 0;
  static constexpr int kLow = kRelu ? kOut.zero_point : std::numeric_limits<T>::min();
  Call::describe(row, kOut);
  if (kRelu) row.set("low", kLow);
  row.calling([](Arguments& a) {
    constexpr auto kOptions = kRelu ? FusedClampOptions{kLow, none} : FusedClampOptions();
    constexpr auto kKernel = kSubtracts ? sub_quantized_out : add_quantized_out;
    kKernel(a.ctx, a.in[0], a.in[1], Call::kA, Call::kB, kOut, a.out[0], kOptions);
  });
  row.plain(loop([](In<T> a, In<T> b, Out<T> out) {
    Call::each(a, b, out, [](int x, int y) {
      constexpr int kUnit = sizeof(T) == 1 ? 1 << 20 : 1 << 15;
      constexpr Real kCommon = 2 * Real{std::max(Call::kA.scale, Call::kB.scale)};
      constexpr Multiplier kX(Call::kA.scale / kCommon), kY(Call::kB.scale / kCommon);
      constexpr Multiplier kSum(kCommon / (kUnit * kOut.scale));
      const int32_t sum = kX(x * kUnit) + (kSubtracts ? -kY(y * kUnit) : kY(y * kUnit));
      return saturated<T, kLow>(kSum(sum) + kOut.zero_point);
    });
  }));
}

PLUCK_SWEEP(add_quantized) { sweep_sum<kDraw, false>(row); }
PLUCK_SWEEP(sub_quantized) { sweep_sum<kDraw, true>(row); }

PLUCK_SWEEP(mul_quantized) {
  using T = OneOf<kDraw(6), int8_t, int8_t, int8_t, int16_t>;
  using Call = Operands<kDraw, T>;
  static constexpr Quantization kOut = drawn<T>(kDraw(7), sizeof(T) == 1 ? 0.1F : 25);
  Call::describe(row, kOut);
  row.calling([](Arguments& a) {
    mul_quantized_out(a.ctx, a.in[0], a.in[1], Call::kA, Call::kB, kOut, a.out[0]);
  });
  row.plain(loop([](In<T> a, In<T> b, Out<T> out) {
    Call::each(a, b, out, [](int x, int y) {
      constexpr Multiplier kProduct(double{Call::kA.scale} * Call::kB.scale / kOut.scale);
      return saturated<T>(kProduct(x * y) + kOut.zero_point);
    });
  }));
}

PLUCK_SWEEP(squared_difference_quantized) {
  using Call = Operands<kDraw, int8_t>;
  static constexpr Quantization kOut = {drawn<int8_t>(kDraw(7), 0.3F).scale, -128};
  Call::describe(row, kOut);
  row.calling([](Arguments& a) {
    squared_difference_quantized_out(a.ctx, a.in[0], a.in[1], Call::kA, Call::kB, kOut, a.out[0]);
  });
  row.plain(loop([](In<int8_t> a, In<int8_t> b, Out<int8_t> out) {
    Call::each(a, b, out, [](int x, int y) {
      constexpr double kCommon = 2.0 * std::max(Call::kA.scale, Call::kB.scale);
      constexpr Multiplier kX(Call::kA.scale / kCommon), kY(Call::kB.scale / kCommon);
      constexpr Multiplier kSquare(kCommon * kCommon / (16384 * kOut.scale));
      const int32_t difference = kX(x * 128) - kY(y * 128);
      return saturated<int8_t>(kSquare(difference * difference) + kOut.zero_point);
    });
  }));
}

PLUCK_SWEEP(prelu_quantized) {
  using Call = Operands<kDraw, int8_t>;
  static constexpr Quantization kOut = drawn<int8_t>(kDraw(7), 0.03F);
  Call::describe(row, kOut, "data_", "slope_");
  row.calling([](Arguments& a) {
    prelu_quantized_out(a.ctx, a.in[0], a.in[1], Call::kA, Call::kB, kOut, a.out[0]);
  });
  row.plain(loop([](In<int8_t> data, In<int8_t> slopes, Out<int8_t> out) {
    Call::each(data, slopes, out, [](int x, int slope) {
      constexpr Multiplier kAbove(double{Call::kA.scale} / kOut.scale);
      constexpr Multiplier kBelow(double{Call::kA.scale} * Call::kB.scale / kOut.scale);
      return saturated<int8_t>((x >= 0 ? kAbove(x) : kBelow(x * slope)) + kOut.zero_point);
    });
  }));
}

PLUCK_SWEEP(requantize) {
  using From = OneOf<kDraw(6), int8_t, int8_t, uint8_t, int16_t>;
  using To = OneOf<kDraw(7), int8_t, int8_t, uint8_t, int16_t>;
  using Sizes = Operands<kDraw, From>;
  static constexpr Quantization kFrom = drawn<From>(kDraw(4), sizeof(From) == 1 ? 0.02F : 1e-4F);
  static constexpr Quantization kTo = drawn<To>(kDraw(5), sizeof(To) == 1 ? 0.02F : 1e-4F);
  row.activations(type_of<From>(), {Sizes::kRows, Sizes::kColumns}).output(type_of<To>());
  set_quantization(row, kFrom, "data_");
  set_quantization(row, kTo, "out_");
  row.calling([](Arguments& a) { requantize_out(a.ctx, a.in[0], kFrom, kTo, a.out[0]); });
  row.plain(loop([](In<From> data, Out<To> out) {
    constexpr Multiplier kRatio(double{kFrom.scale} / kTo.scale);
    for (int i = 0; i < Sizes::kRows * Sizes::kColumns; ++i) {
      out[i] = saturated<To>(kRatio(data[i] - kFrom.zero_point) + kTo.zero_point);
    }
  }));
}

}  // namespace
}  // namespace pluck::bench
