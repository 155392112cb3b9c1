// SPDX-License-Identifier: Apache-2.0
#include <functional>

#include "tests/bench/sweep/plain_loops.h"
#include "tests/bench/sweep/sweep.h"

namespace pluck::bench {
namespace {

template <std::uint32_t kDraw>
using Score = OneOf<kDraw, int8_t, int8_t, int16_t, float, float>;

// The best classes, the experts of each token, and a long row of logits.
PLUCK_SWEEP(topk) {
  using T = Score<kDraw(1)>;
  constexpr int kRows = size(kDraw(2), {1, 1}, {16, 128}, {1, 9}, {1, 1});
  constexpr int kLength = size(kDraw(3), {10, 40}, {8, 64}, {65, 399}, {1000, 8192});
  constexpr int kK = size(kDraw(4), {1, 3}, {1, 8}, {3, 9}, {5, 40});
  using I = IndexBelow<kDraw(5), kLength>;
  row.values(type_of<T>(), {kRows, kLength}).set("k", kK).output(type_of<T>()).output(type_of<I>());
  row.scratch(ample_scratch);
  row.calling([](Arguments& a) { topk_out(a.ctx, a.in[0], kK, a.out[0], a.out[1]); });
  row.plain(loop([](In<T> x, Out<T> values, Out<I> indices) {
    for (int r = 0; r < kRows; ++r) {
      PlainTopk<T, kK> best;
      for (int i = 0; i < kLength; ++i) best.offer(x[r * kLength + i], i);
      for (int i = 0; i < kK; ++i) {
        *values++ = best.values[i];
        *indices++ = static_cast<I>(best.positions[i]);
      }
    }
  }));
}

PLUCK_SWEEP(topk_above) {
  using T = Score<kDraw(1)>;
  constexpr int kCount = size(kDraw(2), {10, 40}, {64, 256}, {257, 1999}, {2048, 8192});
  constexpr int kK = size(kDraw(3), {1, 3}, {3, 10}, {5, 19}, {10, 50});
  constexpr double kTop = std::is_same_v<T, float> ? 1 : (sizeof(T) == 1 ? 120 : 30000);
  constexpr auto kThreshold = static_cast<T>(kTop * one_of(kDraw(4), {0.5, 0.875, 0.96875}));
  row.values(type_of<T>(), {kCount}).set("k", kK).output(type_of<T>()).output(Type::i32);
  row.scratch(ample_scratch).call.set_real("threshold", kThreshold);
  row.calling(
      [](Arguments& a) { topk_above_out(a.ctx, a.in[0], kK, kThreshold, a.out[0], a.out[1]); });
  row.plain(loop([](In<T> x, Out<T> values, Out<int32_t> indices) {
    PlainTopk<T, kK> best;
    for (int i = 0; i < kCount; ++i) {
      if (x[i] > kThreshold) best.offer(x[i], i);
    }
    std::copy_n(best.values, best.size, values);
    std::copy_n(best.positions, best.size, indices);
  }));
}

// With indices or without, and with the least scratch or the best.
PLUCK_SWEEP(sort) {
  using T = Score<kDraw(1)>;
  constexpr int kRows = size(kDraw(2), {1, 1}, {16, 128}, {1, 5}, {1, 1});
  constexpr int kLength = size(kDraw(3), {5, 16}, {3, 16}, {17, 99}, {128, 2048});
  constexpr bool kWithIndices = either(kDraw(4));
  row.values(type_of<T>(), {kRows, kLength}).output(type_of<T>());
  kWithIndices ? row.output(Type::i32) : row.no_output();
  row.scratch([](Arguments& a) {
    const ScratchSize size = sort_scratch(a.in[0], kWithIndices ? Want::both : Want::values);
    return either(kDraw(5)) ? size.best : size.least;
  });
  if constexpr (kWithIndices) {
    row.calling([](Arguments& a) { sort_out(a.ctx, a.in[0], a.out[0], a.out[1]); });
    row.plain(loop([](In<T> x, Out<T> values, Out<int32_t> order) {
      for (int r = 0; r < kRows; ++r, x += kLength, order += kLength) {
        for (int i = 0; i < kLength; ++i) order[i] = i;
        plain_sort<kLength>(order, kLength, [=](int32_t i, int32_t j) { return x[i] < x[j]; });
        for (int i = 0; i < kLength; ++i) *values++ = x[order[i]];
      }
    }));
  } else {
    row.calling([](Arguments& a) { sort_out(a.ctx, a.in[0], a.out[0], none); });
    row.plain(loop([](In<T> x, Out<T> values) {
      std::copy_n(x, kRows * kLength, values);
      for (int r = 0; r < kRows; ++r)
        plain_sort<kLength>(values + r * kLength, kLength, std::less<T>());
    }));
  }
}

// Medians.
PLUCK_SWEEP(kthvalue) {
  using T = Score<kDraw(1)>;
  constexpr int kRows = size(kDraw(2), {1, 1}, {16, 256}, {1, 9}, {1, 1});
  static constexpr int kLength = size(kDraw(3), {5, 15}, {3, 9}, {11, 99}, {128, 2048});
  constexpr int kMiddle = kLength / 2;
  row.values(type_of<T>(), {kRows, kLength}).set("k", kMiddle + 1).output(type_of<T>()).no_output();
  row.calling([](Arguments& a) { kthvalue_out(a.ctx, a.in[0], kMiddle + 1, a.out[0], none); });
  row.plain(loop([](In<T> x, Out<T> medians) {
    static T copy[test::to_size(kLength)];
    for (int r = 0; r < kRows; ++r) {
      std::copy_n(x + r * kLength, kLength, copy);
      if constexpr (kLength <= 16) {
        plain_sort<kLength>(copy, kLength, std::less<T>());
      } else {
        std::nth_element(copy, copy + kMiddle, copy + kLength);
      }
      medians[r] = copy[kMiddle];
    }
  }));
}

// The labels or tokens that occur, and how often.
PLUCK_SWEEP(unique) {
  using T = OneOf<kDraw(1), uint8_t, int16_t, int32_t>;
  constexpr int kCount = size(kDraw(2), {6, 16}, {32, 256}, {33, 299}, {512, 2048});
  constexpr int kLabels = size(kDraw(3), {3, 12}, {2, 4}, {11, 99}, {64, 256});
  row.indices({kCount}, kLabels).type(0, type_of<T>()).scratch(ample_scratch);
  row.output(type_of<T>()).no_output().no_output().output(Type::i32);
  row.calling(
      [](Arguments& a) { unique_out(a.ctx, a.in[0], all_axes, a.out[0], none, none, a.out[3]); });
  row.plain(loop([](In<T> x, Out<T> values, Out<int32_t> counts) {
    static T sorted[test::to_size(kCount)];
    std::copy_n(x, kCount, sorted);
    plain_sort<kCount>(sorted, kCount, std::less<T>());
    for (int start = 0, end = 0; start < kCount; start = end) {
      while (end < kCount && sorted[end] == sorted[start]) ++end;
      *values++ = sorted[start];
      *counts++ = end - start;
    }
  }));
}

void sort_values(Array& table) {
  std::vector<test::Bits> entries;
  for (Int i = 0; i < table.count(); ++i) entries.push_back(table.get(i));
  std::sort(entries.begin(), entries.end(),
            [&](test::Bits a, test::Bits b) { return test::compare(table.type, a, b) < 0; });
  for (Int i = 0; i < table.count(); ++i) table.set(i, entries[test::to_size(i)]);
}

PLUCK_SWEEP(searchsorted) {
  using T = OneOf<kDraw(1), int8_t, int16_t, float, float>;
  constexpr int kLength = size(kDraw(2), {4, 32}, {3, 16}, {17, 99}, {64, 1024});
  constexpr int kCount = size(kDraw(3), {1, 8}, {64, 1024}, {33, 299}, {256, 2048});
  using I = IndexBelow<kDraw(4), kLength + 1>;
  row.table(type_of<T>(), {kLength}).edit(0, sort_values).values(type_of<T>(), {kCount});
  row.output(type_of<I>());
  row.calling([](Arguments& a) { searchsorted_out(a.ctx, a.in[0], a.in[1], a.out[0]); });
  row.plain(loop([](In<T> table, In<T> x, Out<I> y) {
    for (int i = 0; i < kCount; ++i) {
      y[i] = static_cast<I>(std::lower_bound(table, table + kLength, x[i]) - table);
    }
  }));
}

// About five boxes for each object.
void cluster_boxes(Array& boxes) {
  const Array noise = boxes;
  for (Int i = 0; i < boxes.count(); ++i) {
    const Int object = i / 4 % (boxes.size(0) / 5 + 1);
    const double centre = noise.real(4 * object + i % 2);
    boxes.set(i,
              test::from_real(Type::f32, centre + (i % 4 < 2 ? -0.1 : 0.1) + noise.real(i) / 40));
  }
}

PLUCK_SWEEP(nms) {
  static constexpr int kCount = size(kDraw(1), {4, 12}, {13, 50}, {51, 149}, {200, 600});
  static constexpr int kMost = size(kDraw(2), {4, 10}, {10, 20}, {19, 49}, {100, 100});
  row.values(Type::f32, {kCount, 4}).edit(0, cluster_boxes).values(Type::f32, {kCount});
  row.set("iou_threshold", "0.5").set("max_output", kMost).output(Type::i32).scratch(ample_scratch);
  row.calling([](Arguments& a) {
    nms_out(a.ctx, a.in[0], a.in[1], none, 0.5, a.out[0], NmsOptions().set_max_output(kMost));
  });
  row.plain(loop([](In<float> boxes, In<float> scores, Out<int32_t> kept) {
    static int32_t order[test::to_size(kCount)];
    for (int i = 0; i < kCount; ++i) order[i] = i;
    plain_sort<kCount>(order, kCount, [=](int32_t i, int32_t j) { return scores[i] > scores[j]; });
    for (int i = 0, count = 0; i < kCount && count < kMost; ++i) {
      const auto hides = [&](int32_t other) {
        return plain_overlaps(boxes + 4 * other, boxes + 4 * order[i], 0.5F);
      };
      if (std::none_of(kept, kept + count, hides)) kept[count++] = order[i];
    }
  }));
}

}  // namespace
}  // namespace pluck::bench
