// SPDX-License-Identifier: Apache-2.0
#include <algorithm>

#include "tests/bench/sweep/sweep.h"

namespace pluck::bench {
namespace {

// A last feature map, a camera's pixels, odd sizes, and a feature map from a network's middle.
constexpr int height_of(Draw draw) { return size(draw(1), {4, 6}, {24, 48}, {7, 19}, {8, 20}); }
constexpr int width_of(Draw draw) { return size(draw(2), {4, 6}, {24, 48}, {7, 19}, {8, 20}); }
constexpr int channels_of(Draw draw) {
  if (draw.is(Kind::short_axis)) return one_of(draw(3), {1, 3, 3, 4, 8});
  return size(draw(3), {2, 8}, {}, {5, 25}, {32, 48});
}

template <const Draw& kDraw, bool kIsMax>
struct Pool {
  using T = OneOf<kDraw(4), int8_t, int8_t, float>;
  static constexpr int kH = height_of(kDraw), kW = width_of(kDraw), kC = channels_of(kDraw);
  // 0 stands for the whole image.
  static constexpr int kSide = one_of(kDraw(5), {2, 2, 3, 3, kIsMax ? 5 : 0});
  static constexpr int kRows = kSide == 0 ? kH : kSide, kColumns = kSide == 0 ? kW : kSide;
  static constexpr int kStride = kSide == 2 || (kSide == 3 && either(kDraw(6))) ? 2 : 1;
  static constexpr int kPadding = kSide == 5 ? 2 : kSide == 3 && either(kDraw(7)) ? 1 : 0;
  static constexpr IntList kWindow{kRows, kColumns}, kStrides{kStride, kStride};
  static constexpr PoolOptions kOptions{{kPadding, kPadding}, {kPadding, kPadding}};

  static void describe(Workload& row) {
    row.values(type_of<T>(), {1, kH, kW, kC})
        .output(type_of<T>())
        .exact_room()
        .scratch(ample_scratch);
    row.set("window", test::to_text(Ints{kRows, kColumns}))
        .set("stride", test::to_text(Ints{kStride, kStride}));
    for (const char* side : {"before", "after"})
      row.set(side, test::to_text(Ints{kPadding, kPadding}));
    row.has_rounding_rival = true;
    row.plain(loop([](In<T> x, Out<T> y) {
      for (int top = -kPadding; top + kRows <= kH + kPadding; top += kStride) {
        const int first_row = kPadding == 0 ? top : std::max(top, 0);
        const int rows = kPadding == 0 ? kRows : std::min(top + kRows, kH) - first_row;
        for (int left = -kPadding; left + kColumns <= kW + kPadding; left += kStride) {
          const int first = kPadding == 0 ? left : std::max(left, 0);
          const int columns = kPadding == 0 ? kColumns : std::min(left + kColumns, kW) - first;
          for (int c = 0; c < kC; ++c)
            *y++ = reduce(x + (first_row * kW + first) * kC + c, rows, columns);
        }
      }
    }));
  }

  static T reduce(const T* x, int rows, int columns) {
    decltype(+x[0]) result = kIsMax ? x[0] : 0;
    for (int i = 0; i < rows; ++i) {
      for (int j = 0; j < columns; ++j) {
        const auto value = +x[(i * kW + j) * kC];
        result = kIsMax ? std::max(result, value) : result + value;
      }
    }
    const int count = rows * columns;
    if constexpr (kIsMax) {
      return static_cast<T>(result);
    } else if constexpr (std::is_same_v<T, float>) {
      return result / static_cast<float>(count);
    } else {
      return static_cast<T>((result + (result > 0 ? count : -count) / 2) / count);
    }
  }
};

PLUCK_SWEEP(max_pool) {
  using P = Pool<kDraw, true>;
  P::describe(row);
  row.calling([](Arguments& a) {
    max_pool_out(a.ctx, a.in[0], P::kWindow, P::kStrides, a.out[0], P::kOptions);
  });
}

PLUCK_SWEEP(average_pool) {
  using P = Pool<kDraw, false>;
  P::describe(row);
  row.calling([](Arguments& a) {
    average_pool_out(a.ctx, a.in[0], P::kWindow, P::kStrides, a.out[0], P::kOptions);
  });
}

// The pixels on either side of result `i`, and the second's weight: for i8, in 1/1024.
template <class T, int kLength, int kSize>
struct Between {
  explicit Between(int i) {
    if constexpr (std::is_same_v<T, float>) {
      const float position =
          std::max((static_cast<float>(i) + 0.5F) * (float{kLength} / kSize) - 0.5F, 0.0F);
      low = static_cast<int>(position);
      weight = position - static_cast<float>(low);
    } else {
      constexpr int kScale = (1024 * kLength + kSize / 2) / kSize;
      const int position = std::max(i * kScale + kScale / 2 - 512, 0);
      low = std::min(position >> 10, kLength - 1);
      weight = position & 1023;
    }
    high = std::min(low + 1, kLength - 1);
  }

  template <class V>
  V mix(V a, V b) const {
    return a * ((std::is_same_v<T, float> ? 1 : 1024) - weight) + b * weight;
  }

  int low, high;
  decltype(+T()) weight;
};

PLUCK_SWEEP(resize) {
  using T = OneOf<kDraw(4), int8_t, int8_t, float>;
  constexpr int kH = height_of(kDraw) / 2 + 1, kW = width_of(kDraw) / 2 + 1,
                kC = channels_of(kDraw);
  constexpr bool kNearest = either(kDraw(5));
  // In sixths: down to two thirds, up by half, or doubled.
  constexpr int kFactor = one_of(kDraw(6), {4, 9, 12, 12});
  constexpr int kHeight = kH * kFactor / 6, kWidth = kW * kFactor / 6;
  row.values(type_of<T>(), {1, kH, kW, kC}).output(type_of<T>()).exact_room();
  row.set("height", kHeight).set("width", kWidth).set("filter", kNearest ? "nearest" : "bilinear");
  row.calling([](Arguments& a) {
    resize_out(a.ctx, a.in[0], kHeight, kWidth, a.out[0],
               {kNearest ? ResizeFilter::nearest : ResizeFilter::bilinear});
  });
  row.plain(loop([](In<T> x, Out<T> y) {
    const auto nearest = [](int i, float scale) {
      return static_cast<int>((static_cast<float>(i) + 0.5F) * scale);
    };
    for (int i = 0; i < kHeight; ++i) {
      if constexpr (kNearest) {
        const T* const line = x + nearest(i, float{kH} / kHeight) * kW * kC;
        for (int j = 0; j < kWidth; ++j, y += kC)
          __builtin_memcpy(y, line + nearest(j, float{kW} / kWidth) * kC, sizeof(T) * kC);
      } else {
        const Between<T, kH, kHeight> down(i);
        for (int j = 0; j < kWidth; ++j) {
          const Between<T, kW, kWidth> across(j);
          for (int c = 0; c < kC; ++c) {
            const auto line = [&](int at) {
              return across.mix(+x[(at * kW + across.low) * kC + c],
                                +x[(at * kW + across.high) * kC + c]);
            };
            const auto sum = down.mix(line(down.low), line(down.high));
            if constexpr (std::is_same_v<T, float>) {
              *y++ = sum;
            } else {
              *y++ = static_cast<T>((sum + (1 << 19) + (sum >> 31)) >> 20);
            }
          }
        }
      }
    }
  }));
}

}  // namespace
}  // namespace pluck::bench
