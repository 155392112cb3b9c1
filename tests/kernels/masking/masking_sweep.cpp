// SPDX-License-Identifier: Apache-2.0
#include "tests/bench/sweep/sweep.h"

namespace pluck::bench {
namespace {

constexpr int count_of(Draw draw) {
  return size(draw(1), {8, 32}, {64, 512}, {99, 1999}, {2048, 8192});
}
constexpr int percent_of(Draw draw) { return one_of(draw(2), {2, 10, 25, 50}); }

PLUCK_SWEEP(nonzero) {
  using T = OneOf<kDraw(3), uint8_t, uint8_t, int8_t, float>;
  using I = OneOf<kDraw(4), int32_t, int16_t>;
  constexpr int kRows = size(kDraw(5), {2, 5}, {64, 512}, {9, 49}, {48, 96});
  constexpr int kColumns = size(kDraw(6), {4, 8}, {2, 4}, {9, 49}, {48, 96});
  row.mask(type_of<T>(), {kRows, kColumns}, percent_of(kDraw)).output(type_of<I>()).no_output();
  row.calling([](Arguments& a) { nonzero_out(a.ctx, a.in[0], a.out[0]); });
  row.plain(loop([](In<T> x, Out<I> points) {
    for (int r = 0; r < kRows; ++r) {
      for (int c = 0; c < kColumns; ++c) {
        if (x[r * kColumns + c] == 0) continue;
        *points++ = static_cast<I>(r);
        *points++ = static_cast<I>(c);
      }
    }
  }));
}

PLUCK_SWEEP(masked_select) {
  using T = OneOf<kDraw(3), int8_t, int16_t, float, float>;
  constexpr int kCount = count_of(kDraw);
  row.values(type_of<T>(), {kCount}).mask(Type::boolean, {kCount}, percent_of(kDraw));
  row.output(type_of<T>());
  row.calling([](Arguments& a) { masked_select_out(a.ctx, a.in[0], a.in[1], a.out[0]); });
  row.plain(loop([](In<T> x, In<bool> mask, Out<T> y) {
    for (int i = 0; i < kCount; ++i) {
      if (mask[i]) *y++ = x[i];
    }
  }));
}

PLUCK_SWEEP(masked_scatter) {
  using T = OneOf<kDraw(3), int8_t, int16_t, float, float>;
  constexpr int kCount = count_of(kDraw);
  row.values(type_of<T>(), {kCount}).mask(Type::boolean, {kCount}, percent_of(kDraw));
  row.values(type_of<T>(), {kCount}).output(type_of<T>()).in_place();
  row.calling([](Arguments& a) { masked_scatter_out(a.ctx, a.in[0], a.in[1], a.in[2], a.out[0]); });
  row.plain(loop([](Out<T> y, In<bool> mask, In<T> source) {
    for (int i = 0; i < kCount; ++i) {
      if (mask[i]) y[i] = *source++;
    }
  }));
}

// The boxes, or the tokens, that are kept.
PLUCK_SWEEP(compress) {
  using T = OneOf<kDraw(3), int8_t, int16_t, float, float>;
  constexpr int kRows = size(kDraw(4), {4, 12}, {64, 1024}, {33, 199}, {64, 256});
  constexpr int kWidth = size(kDraw(5), {2, 4}, {2, 6}, {7, 41}, {32, 96});
  row.values(type_of<T>(), {kRows, kWidth}).mask(Type::boolean, {kRows}, percent_of(kDraw));
  row.set("axis", 0).output(type_of<T>());
  row.calling([](Arguments& a) { compress_out(a.ctx, a.in[0], a.in[1], 0, a.out[0]); });
  row.plain(loop([](In<T> x, In<bool> mask, Out<T> y) {
    for (int r = 0; r < kRows; ++r) {
      if (!mask[r]) continue;
      for (int w = 0; w < kWidth; ++w) *y++ = x[r * kWidth + w];
    }
  }));
}

// The run lengths of a row of labels.
PLUCK_SWEEP(unique_consecutive) {
  using T = OneOf<kDraw(3), uint8_t, uint8_t, int16_t, int32_t>;
  constexpr int kCount = count_of(kDraw);
  row.mask(type_of<T>(), {kCount}, percent_of(kDraw) / 2).output(type_of<T>()).output(Type::i32);
  row.calling([](Arguments& a) { unique_consecutive_out(a.ctx, a.in[0], a.out[0], a.out[1]); });
  row.plain(loop([](In<T> x, Out<T> values, Out<int32_t> counts) {
    int start = 0;
    for (int i = 1; i < kCount; ++i) {
      if (x[i] == x[i - 1]) continue;
      *values++ = x[start];
      *counts++ = i - start;
      start = i;
    }
    *values = x[start];
    *counts = kCount - start;
  }));
}

}  // namespace
}  // namespace pluck::bench
