// SPDX-License-Identifier: Apache-2.0
#include <algorithm>
#include <cmath>

#include "tests/kernels/elementwise/channel_rows.h"

namespace pluck::bench {
namespace {

enum class Second { same, per_channel, per_row, scalar };

template <const Draw& kDraw>
constexpr Second kSecond = one_of(kDraw(4), {Second::same, Second::same, Second::per_channel,
                                             Second::per_row, Second::scalar});

template <const Draw& kDraw>
Ints second_shape() {
  constexpr Second kKind = kSecond<kDraw>;
  return {kKind == Second::same || kKind == Second::per_row ? rows_of(kDraw) : 1,
          kKind == Second::same || kKind == Second::per_channel ? columns_of(kDraw) : 1};
}

// `kOp` combines two elements. If it `kDivides`, the loop stops at a zero divisor.
template <const Draw& kDraw, class T, auto kKernel, T (*kOp)(T, T), bool kDivides = false>
void sweep_pairs(Workload& row) {
  constexpr int kRows = rows_of(kDraw), kColumns = columns_of(kDraw);
  constexpr Second kKind = kSecond<kDraw>;
  if constexpr (std::is_same_v<T, bool>) {
    row.mask(Type::boolean, {kRows, kColumns}, 50).mask(Type::boolean, second_shape<kDraw>(), 50);
  } else {
    row.values(type_of<T>(), {kRows, kColumns}).values(type_of<T>(), second_shape<kDraw>());
  }
  row.output(type_of<T>());
  row.calling([](Arguments& a) { kKernel(a.ctx, a.in[0], a.in[1], a.out[0]); });
  row.plain(loop([](In<T> x, In<T> y, Out<T> z) {
    constexpr bool kIsFlat = kKind == Second::same || kKind == Second::scalar;
    constexpr int kInner = kIsFlat ? kRows * kColumns : kColumns;
    for (int r = 0; r < kRows * kColumns / kInner; ++r) {
      for (int i = 0; i < kInner; ++i) {
        const T second = y[kKind == Second::same || kKind == Second::per_channel ? i : r];
        if (kDivides && second == T{}) return;
        z[r * kInner + i] = kOp(x[r * kInner + i], second);
      }
    }
  }));
}

template <class T>
T plus(T a, T b) {
  return static_cast<T>(a + b);
}
template <class T>
T minus(T a, T b) {
  return static_cast<T>(a - b);
}
template <class T>
T times(T a, T b) {
  return static_cast<T>(a * b);
}
float over(float a, float b) { return a / b; }
float squared_gap(float a, float b) { return (a - b) * (a - b); }
template <class T>
T least(T a, T b) {
  return a < b || (std::is_same_v<T, float> && std::isnan(a)) ? a : b;
}
template <class T>
T greatest(T a, T b) {
  return a > b || (std::is_same_v<T, float> && std::isnan(a)) ? a : b;
}
template <class T>
T floor_quotient(T a, T b) {
  return static_cast<T>(a / b - (a % b != 0 && (a ^ b) < 0 ? 1 : 0));
}
template <class T>
T floor_remainder(T a, T b) {
  return static_cast<T>(a % b + (a % b != 0 && (a ^ b) < 0 ? b : 0));
}
bool both(bool a, bool b) { return (int{a} & int{b}) != 0; }
bool any_of(bool a, bool b) { return (int{a} | int{b}) != 0; }

void replace_zeros(Array& divisors) {
  for (Int i = 0; i < divisors.count(); ++i) {
    if (divisors.get(i) == 0) divisors.set(i, 1);
  }
}

template <const Draw& kDraw>
using Number = OneOf<kDraw(3), float, float, float, int8_t, int16_t, int32_t>;
template <const Draw& kDraw>
using Ordered = OneOf<kDraw(3), float, float, int8_t, uint8_t, int16_t>;
template <const Draw& kDraw>
using Whole = OneOf<kDraw(3), int32_t, int32_t, int16_t, int8_t>;

PLUCK_SWEEP(add) { sweep_pairs<kDraw, Number<kDraw>, add_out, plus>(row); }
PLUCK_SWEEP(sub) { sweep_pairs<kDraw, Number<kDraw>, sub_out, minus>(row); }
PLUCK_SWEEP(mul) { sweep_pairs<kDraw, Number<kDraw>, mul_out, times>(row); }
PLUCK_SWEEP(div) { sweep_pairs<kDraw, float, div_out, over>(row); }
PLUCK_SWEEP(squared_difference) {
  sweep_pairs<kDraw, float, squared_difference_out, squared_gap>(row);
}
PLUCK_SWEEP(minimum) { sweep_pairs<kDraw, Ordered<kDraw>, minimum_out, least>(row); }
PLUCK_SWEEP(maximum) { sweep_pairs<kDraw, Ordered<kDraw>, maximum_out, greatest>(row); }
PLUCK_SWEEP(logical_and) { sweep_pairs<kDraw, bool, logical_and_out, both>(row); }
PLUCK_SWEEP(logical_or) { sweep_pairs<kDraw, bool, logical_or_out, any_of>(row); }

PLUCK_SWEEP(floor_div) {
  sweep_pairs<kDraw, Whole<kDraw>, floor_div_out, floor_quotient, true>(row);
  row.edit(1, replace_zeros);
}

PLUCK_SWEEP(floor_mod) {
  sweep_pairs<kDraw, Whole<kDraw>, floor_mod_out, floor_remainder, true>(row);
  row.edit(1, replace_zeros);
}

PLUCK_SWEEP(clamp) {
  using T = Ordered<kDraw>;
  constexpr int kCount = rows_of(kDraw) * columns_of(kDraw);
  constexpr bool kHasHigh = either(kDraw(4));
  static constexpr T kLow = std::is_signed_v<T> ? 0 : 16;
  static constexpr auto kHigh = static_cast<T>(std::is_same_v<T, float> ? 0.5 : 96);
  row.values(type_of<T>(), {rows_of(kDraw), columns_of(kDraw)}).output(type_of<T>());
  row.set("low", std::is_signed_v<T> ? "0.0" : "16.0");
  if (kHasHigh) row.set("high", std::is_same_v<T, float> ? "0.5" : "96.0");
  row.calling([](Arguments& a) {
    static constexpr ClampOptions kBounds = {kLow, kHasHigh ? std::optional<double>(kHigh) : none};
    clamp_out(a.ctx, a.in[0], a.out[0], kBounds);
  });
  row.plain(loop([](In<T> x, Out<T> y) {
    for (int i = 0; i < kCount; ++i)
      y[i] = kHasHigh ? std::clamp(x[i], kLow, kHigh) : std::max(x[i], kLow);
  }));
}

PLUCK_SWEEP(neg) {
  using T = OneOf<kDraw(3), int8_t, int16_t, float>;
  constexpr int kCount = rows_of(kDraw) * columns_of(kDraw);
  row.values(type_of<T>(), {rows_of(kDraw), columns_of(kDraw)}).output(type_of<T>());
  row.calling([](Arguments& a) { neg_out(a.ctx, a.in[0], a.out[0]); });
  row.plain(loop([](In<T> x, Out<T> y) {
    for (int i = 0; i < kCount; ++i) y[i] = static_cast<T>(-x[i]);
  }));
}

PLUCK_SWEEP(abs) {
  using T = OneOf<kDraw(3), int8_t, int16_t, float>;
  constexpr int kCount = rows_of(kDraw) * columns_of(kDraw);
  row.values(type_of<T>(), {rows_of(kDraw), columns_of(kDraw)}).output(type_of<T>());
  row.calling([](Arguments& a) { abs_out(a.ctx, a.in[0], a.out[0]); });
  row.plain(loop([](In<T> x, Out<T> y) {
    for (int i = 0; i < kCount; ++i) y[i] = static_cast<T>(std::abs(x[i]));
  }));
}

PLUCK_SWEEP(logical_not) {
  constexpr int kCount = rows_of(kDraw) * columns_of(kDraw);
  row.mask(Type::boolean, {rows_of(kDraw), columns_of(kDraw)}, 50).output(Type::boolean);
  row.calling([](Arguments& a) { logical_not_out(a.ctx, a.in[0], a.out[0]); });
  row.plain(loop([](In<bool> x, Out<bool> y) {
    for (int i = 0; i < kCount; ++i) y[i] = !x[i];
  }));
}

}  // namespace
}  // namespace pluck::bench
