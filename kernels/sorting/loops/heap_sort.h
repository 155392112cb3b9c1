// A sort that needs no memory, over `items.precedes(i, j)`, a strict total order, and
// `items.swap(i, j)`.
#pragma once

#include "platform/compiler.h"

namespace pluck::detail {

// The root of the heap is the item that comes last.
template <class Items>
PLUCK_NOINLINE void sift_down(const Items& items, std::ptrdiff_t slot, std::ptrdiff_t size) {
  while (slot < size >> 1) {
    std::ptrdiff_t child = 2 * slot + 1;
    if (child + 1 < size && items.precedes(child, child + 1)) ++child;
    if (items.precedes(child, slot)) break;
    items.swap(slot, child);
    slot = child;
  }
}

template <class Items>
void heap_sort(const Items& items, std::ptrdiff_t size) {
  for (std::ptrdiff_t slot = size >> 1; slot-- > 0;) sift_down(items, slot, size);
  while (--size > 0) {
    items.swap(0, size);
    sift_down(items, 0, size);
  }
}

}  // namespace pluck::detail
