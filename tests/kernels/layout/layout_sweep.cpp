#include "tests/bench/sweep/sweep.h"

namespace pluck::bench {
namespace {

// A crop, or one part of a concatenation along the last axis.
PLUCK_SWEEP(copy) {
  using T = OneOf<kDraw(1), int8_t, int8_t, int16_t, float>;
  constexpr int kRows = size(kDraw(2), {2, 6}, {64, 1024}, {9, 99}, {48, 160});
  constexpr int kColumns = size(kDraw(3), {2, 8}, {1, 8}, {9, 63}, {48, 192});
  constexpr int kExtra = size(kDraw(4), {1, 8}, {1, 8}, {1, 31}, {32, 96});
  constexpr bool kCrops = either(kDraw(5));
  row.values(type_of<T>(), {kRows, kColumns}).output(type_of<T>());
  kCrops ? row.padded(0, kExtra) : row.padded_output(kExtra);
  row.calling([](Arguments& a) { copy_out(a.ctx, a.in[0], a.out[0]); });
  row.plain(loop([](In<T> x, Out<T> y) {
    constexpr int kFrom = kColumns + (kCrops ? kExtra : 0), kTo = kColumns + (kCrops ? 0 : kExtra);
    for (int r = 0; r < kRows; ++r) {
      for (int c = 0; c < kColumns; ++c) y[r * kTo + c] = x[r * kFrom + c];
    }
  }));
}

// Pixels to planes and back, matrices, and a channel shuffle.
PLUCK_SWEEP(transpose) {
  using T = OneOf<kDraw(1), int8_t, uint8_t, int16_t, float>;
  constexpr bool kShuffles = kDraw.is(Kind::short_axis) && between(kDraw(2), {0, 2}) == 0;
  constexpr int kLong = size(kDraw(3), {2, 8}, {256, 4096}, {9, 99}, {64, 400});
  constexpr int kShort = size(kDraw(4), {2, 6}, {2, 4}, {9, 63}, {32, 96});
  constexpr int kBatch = kShuffles ? kLong / 8 : 1;
  constexpr int kOther = kShuffles ? between(kDraw(5), {4, 24}) : kLong;
  constexpr int kRows = kShuffles || either(kDraw(6)) ? kShort : kOther;
  constexpr int kColumns = kShort * kOther / kRows;
  row.values(type_of<T>(), {kBatch, kRows, kColumns}).set("perm", "0,2,1").output(type_of<T>());
  row.calling([](Arguments& a) { transpose_out(a.ctx, a.in[0], {0, 2, 1}, a.out[0]); });
  row.plain(loop([](In<T> x, Out<T> y) {
    for (int first = 0; first < kBatch * kRows * kColumns; first += kRows * kColumns) {
      // The short side is innermost, where the compiler can unroll it.
      for (int l = 0; l < kOther; ++l) {
        for (int s = 0; s < kShort; ++s) {
          const int r = kRows == kShort ? s : l, c = kRows == kShort ? l : s;
          y[first + c * kRows + r] = x[first + r * kColumns + c];
        }
      }
    }
  }));
}

}  // namespace
}  // namespace pluck::bench
