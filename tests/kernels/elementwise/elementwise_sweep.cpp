// SPDX-License-Identifier: Apache-2.0
#include <algorithm>
#include <limits>

#include "tests/kernels/elementwise/channel_rows.h"

namespace pluck::bench {
namespace {

template <class To, class From>
To saturated(From value) {
  using Limits = std::numeric_limits<To>;
  return static_cast<To>(std::clamp<From>(value, Limits::min(), Limits::max()));
}

// Adding 1.5 * 2^23 rounds half to even, where `lrintf` would be a call.
template <class To>
To quantized(float x, float scale, int zero_point, Rounding rounding) {
  constexpr float kShift = 12582912;
  const float ratio = x / scale;
  const float whole = rounding == Rounding::half_even ? (ratio + kShift) - kShift
                                                      : ratio + __builtin_copysignf(0.5F, ratio);
  return saturated<To>(static_cast<int>(whole) + zero_point);
}

void make_scales(Array& scales) {
  for (Int i = 0; i < scales.count(); ++i) {
    scales.set(i, test::from_real(Type::f32, 0.012 + scales.real(i) / 256));
  }
}

PLUCK_SWEEP(cast) {
  using From = OneOf<kDraw(3), uint8_t, uint8_t, int8_t, int16_t, int32_t, float>;
  using Drawn = OneOf<kDraw(4), float, float, int16_t, int32_t>;
  using To = std::conditional_t<std::is_same_v<From, Drawn>, int8_t, Drawn>;
  constexpr int kCount = rows_of(kDraw) * columns_of(kDraw);
  row.values(type_of<From>(), {rows_of(kDraw), columns_of(kDraw)}).output(type_of<To>());
  row.calling([](Arguments& a) { cast_out(a.ctx, a.in[0], a.out[0]); });
  row.plain(loop([](In<From> x, Out<To> y) {
    for (int i = 0; i < kCount; ++i) {
      if constexpr (std::is_same_v<From, float>) {
        y[i] = saturated<To>(static_cast<int32_t>(x[i]));
      } else {
        y[i] = static_cast<To>(x[i]);
      }
    }
  }));
}

PLUCK_SWEEP(compare) {
  using T = OneOf<kDraw(3), int8_t, uint8_t, int16_t, float>;
  constexpr int kRows = rows_of(kDraw), kColumns = columns_of(kDraw);
  constexpr bool kPerChannel = either(kDraw(4)), kEqual = between(kDraw(5), {0, 3}) == 0;
  row.values(type_of<T>(), {kRows, kColumns})
      .values(type_of<T>(), {kPerChannel ? 1 : kRows, kColumns});
  row.set("relation", kEqual ? "equal" : "greater").output(Type::boolean);
  row.calling([](Arguments& a) {
    compare_out(a.ctx, a.in[0], a.in[1], kEqual ? Relation::equal : Relation::greater, a.out[0]);
  });
  row.plain(loop([](In<T> x, In<T> y, Out<bool> mask) {
    constexpr int kInner = kPerChannel ? kColumns : kRows * kColumns;
    for (int first = 0; first < kRows * kColumns; first += kInner) {
      for (int i = 0; i < kInner; ++i) {
        mask[first + i] = kEqual ? x[first + i] == y[i] : x[first + i] > y[i];
      }
    }
  }));
}

PLUCK_SWEEP(compare_scalar) {
  using T = OneOf<kDraw(3), int8_t, uint8_t, int16_t, float, float>;
  constexpr int kCount = rows_of(kDraw) * columns_of(kDraw);
  constexpr auto kValue = static_cast<T>(std::is_same_v<T, float> ? 0.5 : 40);
  constexpr bool kLess = either(kDraw(4));
  row.values(type_of<T>(), {rows_of(kDraw), columns_of(kDraw)}).output(Type::boolean);
  row.set("relation", kLess ? "less" : "greater")
      .set("value", std::is_same_v<T, float> ? "0.5" : "40.0");
  row.calling([](Arguments& a) {
    compare_scalar_out(a.ctx, a.in[0], kValue, kLess ? Relation::less : Relation::greater,
                       a.out[0]);
  });
  row.plain(loop([](In<T> x, Out<bool> mask) {
    for (int i = 0; i < kCount; ++i) mask[i] = kLess ? x[i] < kValue : x[i] > kValue;
  }));
}

PLUCK_SWEEP(where) {
  using T = OneOf<kDraw(3), int8_t, uint8_t, int16_t, float>;
  constexpr int kRows = rows_of(kDraw), kColumns = columns_of(kDraw);
  constexpr bool kMasksRows = kRows > 1 && either(kDraw(4)), kFills = either(kDraw(5));
  row.mask(Type::boolean, {kRows, kMasksRows ? 1 : kColumns}, 50);
  row.values(type_of<T>(), {kRows, kColumns}).output(type_of<T>());
  row.values(type_of<T>(), kFills ? Ints{} : Ints{kRows, kColumns});
  row.calling([](Arguments& a) { where_out(a.ctx, a.in[0], a.in[1], a.in[2], a.out[0]); });
  row.plain(loop([](In<bool> mask, In<T> yes, In<T> no, Out<T> y) {
    constexpr int kInner = kMasksRows ? kColumns : 1;
    for (int m = 0; m < kRows * kColumns / kInner; ++m) {
      for (int i = m * kInner; i < (m + 1) * kInner; ++i) {
        y[i] = mask[m] ? yes[i] : no[kFills ? 0 : i];
      }
    }
  }));
}

PLUCK_SWEEP(quantize) {
  using T = OneOf<kDraw(3), int8_t, int8_t, uint8_t, int16_t>;
  constexpr int kCount = rows_of(kDraw) * columns_of(kDraw);
  constexpr Rounding kRounding = either(kDraw(4)) ? Rounding::half_away : Rounding::half_even;
  static constexpr Quantization kTo{kQuantized<T>.scale / 14, kQuantized<T>.zero_point};
  row.values(Type::f32, {rows_of(kDraw), columns_of(kDraw)}).output(type_of<T>());
  set_quantization(row.set("rounding", either(kDraw(4)) ? "half_away" : "half_even"), kTo);
  row.calling([](Arguments& a) { quantize_out(a.ctx, a.in[0], kTo, a.out[0], {kRounding}); });
  row.plain(loop([](In<float> x, Out<T> y) {
    for (int i = 0; i < kCount; ++i)
      y[i] = quantized<T>(x[i], kTo.scale, kTo.zero_point, kRounding);
  }));
}

PLUCK_SWEEP(dequantize) {
  using T = OneOf<kDraw(3), int8_t, int8_t, uint8_t, int16_t>;
  constexpr int kCount = rows_of(kDraw) * columns_of(kDraw);
  row.values(type_of<T>(), {rows_of(kDraw), columns_of(kDraw)}).output(Type::f32);
  set_quantization(row, kQuantized<T>);
  row.calling([](Arguments& a) { dequantize_out(a.ctx, a.in[0], kQuantized<T>, a.out[0]); });
  row.plain(loop([](In<T> q, Out<float> y) {
    for (int i = 0; i < kCount; ++i) {
      y[i] = static_cast<float>(q[i] - kQuantized<T>.zero_point) * kQuantized<T>.scale;
    }
  }));
}

// Weights have a scale for each row, and activations one for each channel.
template <const Draw& kDraw, bool kQuantizes>
void sweep_per_axis(Workload& row) {
  constexpr int kRows = rows_of(kDraw), kColumns = columns_of(kDraw);
  constexpr int kAxis = kDraw.is(Kind::short_axis) || either(kDraw(3)) ? 1 : 0;
  using From = std::conditional_t<kQuantizes, float, int8_t>;
  using To = std::conditional_t<kQuantizes, int8_t, float>;
  row.values(type_of<From>(), {kRows, kColumns}).values(Type::f32, {kAxis == 0 ? kRows : kColumns});
  row.edit(1, make_scales).set("axis", kAxis).output(type_of<To>());
  row.calling([](Arguments& a) {
    if (kQuantizes) quantize_per_axis_out(a.ctx, a.in[0], {kAxis, a.in[1]}, a.out[0]);
    if (!kQuantizes) dequantize_per_axis_out(a.ctx, a.in[0], {kAxis, a.in[1]}, a.out[0]);
  });
  row.plain(loop([](In<From> x, In<float> scales, Out<To> y) {
    for (int r = 0; r < kRows; ++r) {
      for (int c = 0; c < kColumns; ++c) {
        const float scale = scales[kAxis == 0 ? r : c];
        if constexpr (kQuantizes) {
          y[r * kColumns + c] = quantized<To>(x[r * kColumns + c], scale, 0, Rounding::half_even);
        } else {
          y[r * kColumns + c] = static_cast<float>(x[r * kColumns + c]) * scale;
        }
      }
    }
  }));
}

PLUCK_SWEEP(quantize_per_axis) { sweep_per_axis<kDraw, true>(row); }
PLUCK_SWEEP(dequantize_per_axis) { sweep_per_axis<kDraw, false>(row); }

}  // namespace
}  // namespace pluck::bench
