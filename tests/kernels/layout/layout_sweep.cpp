// SPDX-License-Identifier: Apache-2.0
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

// Two feature maps, by their channels or one after the other.
PLUCK_SWEEP(concat) {
  using T = OneOf<kDraw(1), int8_t, int8_t, int16_t, float>;
  constexpr int kRows = size(kDraw(2), {2, 6}, {64, 1024}, {9, 99}, {48, 160});
  constexpr int kColumns = size(kDraw(3), {2, 8}, {1, 8}, {9, 63}, {32, 96});
  constexpr bool kStacks = !kDraw.is(Kind::short_axis) && between(kDraw(4), {0, 2}) == 0;
  constexpr int kOther = kStacks ? kColumns : size(kDraw(5), {1, 8}, {1, 8}, {1, 31}, {32, 64});
  row.values(type_of<T>(), {kRows, kColumns}).values(type_of<T>(), {kRows, kOther});
  row.set("axis", kStacks ? 0 : 1).output(type_of<T>());
  row.calling([](Arguments& a) { concat_out(a.ctx, {a.in[0], a.in[1]}, a.number[0], a.out[0]); });
  row.plain(loop([](In<T> a, In<T> b, Out<T> y) {
    constexpr int kLines = kStacks ? 1 : kRows, kJoined = kStacks ? kRows : 1;
    for (int r = 0; r < kLines; ++r) {
      for (int c = 0; c < kJoined * kColumns; ++c) *y++ = *a++;
      for (int c = 0; c < kJoined * kOther; ++c) *y++ = *b++;
    }
  }));
}

// The margins of an image, before a convolution.
PLUCK_SWEEP(pad) {
  using T = OneOf<kDraw(1), int8_t, int8_t, int16_t, float>;
  constexpr int kHeight = size(kDraw(2), {2, 4}, {8, 40}, {5, 19}, {12, 20});
  constexpr int kWidth = size(kDraw(3), {2, 6}, {8, 40}, {5, 19}, {12, 20});
  constexpr int kChannels = size(kDraw(4), {1, 2}, {1, 4}, {5, 21}, {32, 48});
  constexpr int kBefore = between(kDraw(5), {0, 1}), kAfter = 1;
  constexpr bool kReflects = between(kDraw(6), {0, 2}) == 0;
  static constexpr IntList kBefores = {kBefore, kBefore, 0}, kAfters = {kAfter, kAfter, 0};
  row.values(type_of<T>(), {kHeight, kWidth, kChannels}).values(type_of<T>(), {});
  row.set("before", test::to_text(Ints{kBefore, kBefore, 0})).set("after", "1,1,0");
  row.set("mode", kReflects ? "reflect" : "constant").output(type_of<T>());
  row.calling([](Arguments& a) {
    pad_out(a.ctx, a.in[0], a.in[1], kBefores, kAfters, a.out[0],
            PadOptions().set_mode(kReflects ? PadMode::reflect : PadMode::constant));
  });
  row.plain(loop([](In<T> x, In<T> value, Out<T> y) {
    const T fill = *value;
    const auto put = [&](int count, const T* from) {
      for (int i = 0; i < count; ++i) *y++ = from != nullptr ? from[i] : fill;
    };
    for (int h = -kBefore; h < kHeight + kAfter; ++h) {
      const int source = h < 0 ? -h : h < kHeight ? h : 2 * kHeight - 2 - h;
      if (!kReflects && source != h) {
        put((kBefore + kWidth + kAfter) * kChannels, nullptr);
        continue;
      }
      const T* const line = x + source * kWidth * kChannels;
      put(kBefore * kChannels, kReflects ? line + kChannels : nullptr);
      for (int i = 0; i < kWidth * kChannels; ++i) *y++ = line[i];
      put(kChannels, kReflects ? line + (kWidth - 2) * kChannels : nullptr);
    }
  }));
}

PLUCK_SWEEP(tile) {
  using T = OneOf<kDraw(1), int8_t, int8_t, int16_t, float>;
  constexpr int kRows = size(kDraw(2), {1, 4}, {32, 256}, {5, 31}, {16, 48});
  constexpr int kColumns = size(kDraw(3), {2, 6}, {1, 8}, {9, 63}, {32, 64});
  constexpr int kAcross = between(kDraw(4), {1, kDraw.is(Kind::tiny) ? 2 : 4});
  constexpr int kDown = between(kDraw(5), {kAcross == 1 ? 2 : 1, kDraw.is(Kind::tiny) ? 2 : 3});
  static constexpr IntList kRepeats = {kDown, kAcross};
  row.values(type_of<T>(), {kRows, kColumns}).output(type_of<T>());
  row.set("repeats", test::to_text(Ints{kDown, kAcross}));
  row.calling([](Arguments& a) { tile_out(a.ctx, a.in[0], kRepeats, a.out[0]); });
  row.plain(loop([](In<T> x, Out<T> y) {
    for (int down = 0; down < kDown; ++down) {
      for (int r = 0; r < kRows; ++r) {
        for (int across = 0; across < kAcross; ++across) {
          for (int c = 0; c < kColumns; ++c) *y++ = x[r * kColumns + c];
        }
      }
    }
  }));
}

// New frames of a spectrogram, or new samples of each channel, in place.
PLUCK_SWEEP(slide) {
  using T = OneOf<kDraw(1), int8_t, int8_t, int16_t, float>;
  constexpr int kLength = size(kDraw(2), {3, 8}, {64, 512}, {9, 99}, {48, 128});
  constexpr int kFeatures = size(kDraw(3), {1, 6}, {1, 8}, {9, 63}, {32, 80});
  constexpr int kAdded = between(kDraw(4), {1, kDraw.is(Kind::tiny) ? 1 : 4});
  constexpr bool kIsLast = between(kDraw(5), {0, 2}) == 0;
  row.values(type_of<T>(), kIsLast ? Ints{kFeatures, kLength} : Ints{kLength, kFeatures});
  row.values(type_of<T>(), kIsLast ? Ints{kFeatures, kAdded} : Ints{kAdded, kFeatures});
  row.set("axis", kIsLast ? 1 : 0).output(type_of<T>()).in_place();
  row.calling([](Arguments& a) { slide_out(a.ctx, a.in[0], a.in[1], a.number[0], a.out[0]); });
  row.plain(loop([](Out<T> window, In<T> items) {
    constexpr int kLines = kIsLast ? kFeatures : 1, kUnit = kIsLast ? 1 : kFeatures;
    for (int line = 0; line < kLines; ++line) {
      for (int i = 0; i < (kLength - kAdded) * kUnit; ++i, ++window) {
        *window = window[kAdded * kUnit];
      }
      for (int i = 0; i < kAdded * kUnit; ++i) *window++ = *items++;
    }
  }));
}

}  // namespace
}  // namespace pluck::bench
