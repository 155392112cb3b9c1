// SPDX-License-Identifier: Apache-2.0
#include "tests/bench/sweep/sweep.h"

namespace pluck::bench {
namespace {

template <class I>
Workload& add_indices(Workload& row, const Ints& shape, Int bound) {
  return row.indices(shape, bound).type(row.inputs.size() - 1, type_of<I>());
}

// A look-up table, a palette, the rows of an embedding, or some of the columns of a matrix.
PLUCK_SWEEP(gather) {
  using T = OneOf<kDraw(1), int8_t, uint8_t, int16_t, float>;
  constexpr int kForm = between(kDraw(2), {0, 2});
  constexpr bool kLooksUp = kDraw.is(Kind::large) && kForm == 0;
  constexpr bool kByColumns = !kDraw.is(Kind::short_axis) && kForm == 1;
  constexpr int kLength = kLooksUp ? 256 : size(kDraw(3), {4, 32}, {8, 256}, {33, 499}, {64, 512});
  constexpr int kWidth = kLooksUp ? 1 : size(kDraw(4), {1, 8}, {1, 4}, {9, 63}, {32, 128});
  constexpr int kPicks =
      size(kDraw(5), {1, 6}, {256, 4096}, {9, 63}, {32, 128}) * (kLooksUp ? 64 : 1);
  using I = std::conditional_t<kLooksUp, uint8_t, IndexBelow<kDraw(6), kLength>>;
  row.table(type_of<T>(), kByColumns ? Ints{kWidth, kLength} : Ints{kLength, kWidth});
  add_indices<I>(row, {kPicks}, kLength).set("axis", kByColumns ? 1 : 0).output(type_of<T>());
  row.calling(
      [](Arguments& a) { gather_out(a.ctx, a.in[0], a.in[1], kByColumns ? 1 : 0, a.out[0]); });
  row.plain(loop([](In<T> x, In<I> at, Out<T> y) {
    for (int p = 0; p < kPicks; ++p) {
      if (!is_below<kLength>(at[p])) return;
      for (int w = 0; w < kWidth; ++w) {
        if (kByColumns) y[w * kPicks + p] = x[w * kLength + at[p]];
        if (!kByColumns) y[p * kWidth + w] = x[at[p] * kWidth + w];
      }
    }
  }));
}

// The scores of the chosen classes, or a permutation of each row.
template <const Draw& kDraw>
struct RowPicks {
  using T = OneOf<kDraw(1), int8_t, int16_t, float, float>;
  static constexpr int kRows = size(kDraw(2), {1, 4}, {64, 512}, {5, 49}, {32, 96});
  static constexpr int kLength = size(kDraw(3), {4, 16}, {2, 16}, {17, 99}, {64, 256});
  static constexpr int kPicks = size(kDraw(4), {1, 4}, {1, 2}, {5, 17}, {32, 64});
  using I = IndexBelow<kDraw(5), kLength>;
};

PLUCK_SWEEP(gather_elements) {
  using S = RowPicks<kDraw>;
  using T = typename S::T;
  using I = typename S::I;
  row.table(type_of<T>(), {S::kRows, S::kLength});
  add_indices<I>(row, {S::kRows, S::kPicks}, S::kLength).set("axis", 1).output(type_of<T>());
  row.calling([](Arguments& a) { gather_elements_out(a.ctx, a.in[0], a.in[1], 1, a.out[0]); });
  row.plain(loop([](In<T> x, In<I> at, Out<T> y) {
    for (int r = 0; r < S::kRows; ++r) {
      for (int i = r * S::kPicks; i < (r + 1) * S::kPicks; ++i) {
        if (!is_below<S::kLength>(at[i])) return;
        y[i] = x[r * S::kLength + at[i]];
      }
    }
  }));
}

PLUCK_SWEEP(scatter_elements) {
  using S = RowPicks<kDraw>;
  using T = typename S::T;
  using I = typename S::I;
  constexpr bool kAdds = either(kDraw(6));
  row.table(type_of<T>(), {S::kRows, S::kLength});
  add_indices<I>(row, {S::kRows, S::kPicks}, S::kLength)
      .values(type_of<T>(), {S::kRows, S::kPicks});
  row.set("axis", 1).set("reduce", kAdds ? "add" : "replace").output(type_of<T>()).in_place();
  row.calling([](Arguments& a) {
    scatter_elements_out(
        a.ctx, a.in[0], a.in[1], a.in[2], 1, a.out[0],
        ScatterElementsOptions().set_reduce(kAdds ? Reduce::add : Reduce::replace));
  });
  row.plain(loop([](Out<T> y, In<I> at, In<T> updates) {
    for (int r = 0; r < S::kRows; ++r) {
      for (int i = r * S::kPicks; i < (r + 1) * S::kPicks; ++i) {
        if (!is_below<S::kLength>(at[i])) return;
        T& place = y[r * S::kLength + at[i]];
        place = kAdds ? static_cast<T>(place + updates[i]) : updates[i];
      }
    }
  }));
}

// Rows of a cache, or segment sums.
PLUCK_SWEEP(scatter_slices) {
  using T = OneOf<kDraw(1), int8_t, int16_t, float, float>;
  constexpr int kLength = size(kDraw(2), {4, 32}, {8, 64}, {17, 99}, {64, 128});
  constexpr int kWidth = size(kDraw(3), {2, 16}, {1, 4}, {9, 63}, {32, 128});
  constexpr int kPicks = size(kDraw(4), {1, 2}, {64, 1024}, {5, 49}, {32, 96});
  constexpr bool kAdds = either(kDraw(5));
  using I = IndexBelow<kDraw(6), kLength>;
  row.table(type_of<T>(), {kLength, kWidth});
  add_indices<I>(row, {kPicks}, kLength).values(type_of<T>(), {kPicks, kWidth}).set("axis", 0);
  row.set("reduce", kAdds ? "add" : "replace").output(type_of<T>()).in_place();
  row.calling([](Arguments& a) {
    scatter_slices_out(a.ctx, a.in[0], a.in[1], a.in[2], 0, a.out[0],
                       ScatterOptions().set_reduce(kAdds ? Reduce::add : Reduce::replace));
  });
  row.plain(loop([](Out<T> y, In<I> at, In<T> updates) {
    for (int p = 0; p < kPicks; ++p) {
      if (!is_below<kLength>(at[p])) return;
      T* const place = y + at[p] * kWidth;
      for (int w = 0; w < kWidth; ++w) {
        place[w] =
            static_cast<T>(kAdds ? place[w] + updates[p * kWidth + w] : updates[p * kWidth + w]);
      }
    }
  }));
}

// The channels at some points of a square map. The points are pairs, or two lists.
template <const Draw& kDraw, bool kScatters, bool kPairs>
void sweep_points(Workload& row) {
  using T = OneOf<kDraw(1), int8_t, int8_t, int16_t, float>;
  using I = OneOf<kDraw(2), int32_t, int32_t, int16_t>;
  constexpr int kSide = size(kDraw(3), {3, 8}, {16, 48}, {7, 25}, {16, 24});
  constexpr int kWidth = size(kDraw(4), {1, 4}, {1, 4}, {5, 33}, {32, 64});
  constexpr int kPicks = size(kDraw(5), {1, 4}, {17, 512}, {9, 99}, {64, 256});
  row.table(type_of<T>(), {kSide, kSide, kWidth}).output(type_of<T>());
  if (kScatters && !kPairs) row.values(type_of<T>(), {kPicks, kWidth});
  add_indices<I>(row, kPairs ? Ints{kPicks, 2} : Ints{kPicks}, kSide);
  if (!kPairs) add_indices<I>(row, {kPicks}, kSide).set("axes", "0,1");
  if (kScatters && kPairs) row.values(type_of<T>(), {kPicks, kWidth});
  if (kScatters) row.in_place();

  static constexpr auto kEachPoint = [](const I* ys, const I* xs, auto move) {
    for (int p = 0; p < kPicks; ++p) {
      const int y = ys[kPairs ? 2 * p : p], x = xs[kPairs ? 2 * p : p];
      if (!is_below<kSide>(y) || !is_below<kSide>(x)) return;
      for (int w = 0; w < kWidth; ++w) move((y * kSide + x) * kWidth + w, p * kWidth + w);
    }
  };
  if constexpr (kScatters && kPairs) {
    row.calling([](Arguments& a) { scatter_nd_out(a.ctx, a.in[0], a.in[1], a.in[2], a.out[0]); });
    row.plain(loop([](Out<T> map, In<I> at, In<T> list) {
      kEachPoint(at, at + 1, [&](int cell, int i) { map[cell] = list[i]; });
    }));
  } else if constexpr (kScatters) {
    row.calling([](Arguments& a) {
      index_put_out(a.ctx, a.in[0], a.in[1], {a.in[2], a.in[3]}, {0, 1}, a.out[0]);
    });
    row.plain(loop([](Out<T> map, In<T> list, In<I> ys, In<I> xs) {
      kEachPoint(ys, xs, [&](int cell, int i) { map[cell] = list[i]; });
    }));
  } else if constexpr (kPairs) {
    row.calling([](Arguments& a) { gather_nd_out(a.ctx, a.in[0], a.in[1], a.out[0]); });
    row.plain(loop([](In<T> map, In<I> at, Out<T> list) {
      kEachPoint(at, at + 1, [&](int cell, int i) { list[i] = map[cell]; });
    }));
  } else {
    row.calling([](Arguments& a) {
      index_out(a.ctx, a.in[0], {a.in[1], a.in[2]}, {0, 1}, a.out[0]);
    });
    row.plain(loop([](In<T> map, In<I> ys, In<I> xs, Out<T> list) {
      kEachPoint(ys, xs, [&](int cell, int i) { list[i] = map[cell]; });
    }));
  }
}

PLUCK_SWEEP(gather_nd) { sweep_points<kDraw, false, true>(row); }
PLUCK_SWEEP(index) { sweep_points<kDraw, false, false>(row); }
PLUCK_SWEEP(scatter_nd) { sweep_points<kDraw, true, true>(row); }
PLUCK_SWEEP(index_put) { sweep_points<kDraw, true, false>(row); }

PLUCK_SWEEP(one_hot) {
  using T = OneOf<kDraw(1), int8_t, float>;
  constexpr int kCount = size(kDraw(2), {1, 4}, {64, 1024}, {9, 99}, {32, 128});
  constexpr int kDepth = size(kDraw(3), {2, 12}, {2, 4}, {5, 41}, {32, 256});
  using I = IndexBelow<kDraw(4), kDepth>;
  add_indices<I>(row, {kCount}, kDepth).values(type_of<T>(), {2});
  row.set("depth", kDepth).set("axis", 1).output(type_of<T>());
  row.calling([](Arguments& a) { one_hot_out(a.ctx, a.in[0], a.in[1], kDepth, 1, a.out[0]); });
  row.plain(loop([](In<I> at, In<T> values, Out<T> y) {
    for (int i = 0; i < kCount * kDepth; ++i) y[i] = values[0];
    for (int i = 0; i < kCount && is_below<kDepth>(at[i]); ++i) y[i * kDepth + at[i]] = values[1];
  }));
}

PLUCK_SWEEP(bincount) {
  constexpr int kCount = size(kDraw(1), {8, 32}, {256, 4096}, {99, 999}, {4096, 16384});
  constexpr int kBins = size(kDraw(2), {2, 12}, {2, 4}, {5, 41}, {256, 256});
  using I = IndexBelow<kDraw(3), kBins>;
  add_indices<I>(row, {kCount}, kBins).set("size", kBins).output(Type::i32);
  row.calling([](Arguments& a) { bincount_out(a.ctx, a.in[0], kBins, a.out[0]); });
  row.plain(loop([](In<I> at, Out<int32_t> counts) {
    for (int bin = 0; bin < kBins; ++bin) counts[bin] = 0;
    for (int i = 0; i < kCount && is_below<kBins>(at[i]); ++i) ++counts[at[i]];
  }));
}

constexpr int side_of(Draw draw) { return size(draw(1), {4, 16}, {16, 64}, {7, 99}, {48, 160}); }
constexpr int points_of(Draw draw) {
  return size(draw(2), {1, 6}, {17, 100}, {33, 299}, {256, 1024});
}

PLUCK_SWEEP(unravel_index) {
  constexpr int kSide = side_of(kDraw), kCount = points_of(kDraw);
  using I = OneOf<kDraw(3), int32_t, int16_t>;
  add_indices<int32_t>(row, {kCount}, Int{kSide} * kSide).output(type_of<I>());
  row.set("shape", test::to_text(Ints{kSide, kSide}));
  row.calling([](Arguments& a) { unravel_index_out(a.ctx, a.in[0], {kSide, kSide}, a.out[0]); });
  row.plain(loop([](In<int32_t> flat, Out<I> points) {
    for (int i = 0; i < kCount && is_below<kSide * kSide>(flat[i]); ++i) {
      points[2 * i] = static_cast<I>(flat[i] / kSide);
      points[2 * i + 1] = static_cast<I>(flat[i] % kSide);
    }
  }));
}

PLUCK_SWEEP(ravel_index) {
  constexpr int kSide = side_of(kDraw), kCount = points_of(kDraw);
  using I = OneOf<kDraw(3), int32_t, int16_t>;
  add_indices<I>(row, {kCount, 2}, kSide).output(Type::i32);
  row.set("shape", test::to_text(Ints{kSide, kSide}));
  row.calling([](Arguments& a) { ravel_index_out(a.ctx, a.in[0], {kSide, kSide}, a.out[0]); });
  row.plain(loop([](In<I> points, Out<int32_t> flat) {
    for (int i = 0; i < kCount; ++i) {
      if (!is_below<kSide>(points[2 * i]) || !is_below<kSide>(points[2 * i + 1])) return;
      flat[i] = points[2 * i] * kSide + points[2 * i + 1];
    }
  }));
}

}  // namespace
}  // namespace pluck::bench
