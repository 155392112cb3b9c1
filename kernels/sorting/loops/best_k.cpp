#include "kernels/sorting/loops/best_k.h"

#include "kernels/sorting/loops/quick_sort.h"

namespace pluck::detail {
namespace {

// The arrays may be a caller's tensors of any type.
using Entry __attribute__((may_alias)) = std::uint32_t;

PLUCK_ALWAYS_INLINE void sink_packed(Entry* words, std::ptrdiff_t size, std::ptrdiff_t slot,
                                     std::uint32_t word) {
  for (std::ptrdiff_t child = 2 * slot + 1; child < size; child = 2 * slot + 1) {
    if (child + 1 < size) child += words[child + 1] < words[child] ? 1 : 0;
    keep_in_register(child);
    if (word < words[child]) break;
    words[slot] = words[child];
    slot = child;
  }
  words[slot] = word;
}

}  // namespace

void BestK::append(std::uint32_t key, std::uint32_t position) {
  const std::ptrdiff_t slot = size_++;
  store(keys_ + slot, key);
  store(positions_ + slot, position);
  if (slot + 1 == capacity_) make_heap();
}

void BestK::sink(std::uint32_t key, std::uint32_t position, std::ptrdiff_t slot) {
  if (!kPreferSize && is_packed()) return sink_packed(keys_, size_, slot, key);
  sink_pair(key, position, slot);
}

PLUCK_NOINLINE void BestK::sink_pair(std::uint32_t key, std::uint32_t position,
                                     std::ptrdiff_t slot) {
  Entry* const keys = keys_;
  Entry* const positions = positions_;
  const std::ptrdiff_t size = size_;
  for (;;) {
    std::ptrdiff_t child = 2 * slot + 2;
    std::uint32_t child_key = 0;
    if (PLUCK_LIKELY(child < size)) {
      const Entry* pair = keys + child;
      keep_in_register(pair);
      const std::uint32_t left = pair[-1];
      child_key = pair[0];
      if constexpr (kWideRegisters) {
        child -= is_worse(left, positions[child - 1], child_key, positions[child]) ? 1 : 0;
        child_key = lesser(left, child_key);
      } else if (PLUCK_UNLIKELY(left == child_key)) {
        if (positions[child - 1] > positions[child]) --child;
      } else if (left < child_key) {
        child_key = left;
        --child;
      }
    } else {
      if (child-- != size) break;
      child_key = keys[child];
    }
    // Otherwise the compiler tracks four addresses in place of the one index.
    keep_in_register(child);
    if (PLUCK_UNLIKELY(key <= child_key) && (key != child_key || position > positions[child])) {
      break;
    }
    keys[slot] = child_key;
    positions[slot] = positions[child];
    slot = child;
  }
  keys[slot] = key;
  positions[slot] = position;
}

void BestK::make_heap() {
  for (std::ptrdiff_t slot = size_ >> 1; slot-- > 0;) {
    sink(load<std::uint32_t>(keys_ + slot), load<std::uint32_t>(positions_ + slot), slot);
  }
}

void BestK::sort() {
  if (kHasQuickSort && size_ > kLeastQuickSorted) return quick_sort(keys_, positions_, size_);
  sort_heap();
}

void BestK::sort_heap() {
  if (!full()) make_heap();
  Entry* const keys = keys_;
  Entry* const positions = positions_;
  const std::ptrdiff_t size = size_;
  for (std::ptrdiff_t last = size - 1; last > 0; --last) {
    const std::uint32_t key = keys[last];
    const std::uint32_t position = positions[last];
    keys[last] = keys[0];
    positions[last] = positions[0];
    size_ = last;
    sink(key, position, 0);
  }
  size_ = size;
}

}  // namespace pluck::detail
