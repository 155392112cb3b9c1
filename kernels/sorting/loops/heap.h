// SPDX-License-Identifier: Apache-2.0
// A binary heap whose root is its worst entry, wherever the entries lie. A store has `get(i)` and
// `set(i, entry)`, and its entries have `beats(other)`, a strict total order.
#pragma once

#include "platform/compiler.h"

namespace pluck::detail {

// Places `entry` in the hole at `slot` of a heap of `size`. One copy serves a store's callers.
template <class Store, class Entry>
PLUCK_NOINLINE void sift_down(const Store& given, const Entry entry, std::ptrdiff_t slot,
                              std::ptrdiff_t size) {
  const Store heap = given;
  while (slot < size >> 1) {
    std::ptrdiff_t child = 2 * slot + 1;
    Entry worse = heap.get(child);
    if (child + 1 < size) {
      const Entry right = heap.get(child + 1);
      if constexpr (kSuperscalar && sizeof(Entry) <= 8) {
        // So small an entry costs less to load again than a mispredicted branch.
        child += worse.beats(right) ? 1 : 0;
        worse = heap.get(child);
      } else if (worse.beats(right)) {
        worse = right;
        ++child;
      }
    }
    if (worse.beats(entry)) break;
    heap.set(slot, worse);
    slot = child;
  }
  heap.set(slot, entry);
}

template <class Store>
void make_heap(const Store& heap, std::ptrdiff_t size) {
  for (std::ptrdiff_t slot = size >> 1; slot-- > 0;) sift_down(heap, heap.get(slot), slot, size);
}

// Puts any `size` entries best first, in O(n log n) time and no memory.
template <class Store>
void heap_sort(const Store& heap, std::ptrdiff_t size) {
  make_heap(heap, size);
  while (--size > 0) {
    const auto last = heap.get(size);
    heap.set(size, heap.get(0));
    sift_down(heap, last, 0, size);
  }
}

}  // namespace pluck::detail
