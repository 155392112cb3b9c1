// SPDX-License-Identifier: Apache-2.0
// Steps that several plain loops share, as firmware would write them for data without NaN.
#pragma once

#include <algorithm>
#include <cstdint>

namespace pluck::bench {

/// The position of the first extreme of `kLength` elements, `kStep` apart.
template <int kLength, int kStep = 1, bool kGreatest = true, class T>
inline int plain_argmax(const T* x) {
  T best = x[0];
  int position = 0;
  for (int i = 1; i < kLength; ++i) {
    if (kGreatest ? x[i * kStep] > best : x[i * kStep] < best) {
      best = x[i * kStep];
      position = i;
    }
  }
  return position;
}

/// The best `kSize` so far, kept in order by insertion.
template <class T, int kSize>
struct PlainTopk {
  void offer(T value, int position) {
    if (size == kSize && !(value > values[kSize - 1])) return;
    int slot = size < kSize ? size++ : kSize - 1;
    for (; slot > 0 && value > values[slot - 1]; --slot) {
      values[slot] = values[slot - 1];
      positions[slot] = positions[slot - 1];
    }
    values[slot] = value;
    positions[slot] = position;
  }

  T values[static_cast<std::size_t>(kSize)];
  int positions[static_cast<std::size_t>(kSize)];
  int size = 0;
};

/// A stable sort of at most `kMost` items: by insertion up to 64 of them, and else by merging.
template <int kMost, class Item, class Before>
inline void plain_sort(Item* items, int count, Before before) {
  constexpr int kRun = kMost <= 64 ? kMost : 8;
  for (int first = 0; first < count; first += kRun) {
    for (int i = first + 1; i < std::min(first + kRun, count); ++i) {
      const Item item = items[i];
      int slot = i;
      for (; slot > first && before(item, items[slot - 1]); --slot) items[slot] = items[slot - 1];
      items[slot] = item;
    }
  }
  if constexpr (kMost > kRun) {
    static Item spare[static_cast<std::size_t>(kMost)];
    Item *from = items, *to = spare;
    for (int run = kRun; run < count; run *= 2, std::swap(from, to)) {
      for (int first = 0; first < count; first += 2 * run) {
        const int middle = std::min(first + run, count), end = std::min(middle + run, count);
        std::merge(from + first, from + middle, from + middle, from + end, to + first, before);
      }
    }
    if (from != items) std::copy_n(from, count, items);
  }
}

/// Whether the IoU of two boxes (x1, y1, x2, y2) exceeds `threshold`.
inline bool plain_overlaps(const float* a, const float* b, float threshold) {
  const float width = std::min(a[2], b[2]) - std::max(a[0], b[0]);
  const float height = std::min(a[3], b[3]) - std::max(a[1], b[1]);
  if (width <= 0 || height <= 0) return false;
  const float shared = width * height;
  return shared / ((a[2] - a[0]) * (a[3] - a[1]) + (b[2] - b[0]) * (b[3] - b[1]) - shared) >
         threshold;
}

}  // namespace pluck::bench
