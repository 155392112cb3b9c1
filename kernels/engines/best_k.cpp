#include "kernels/engines/best_k.h"

namespace pluck::detail {
namespace {

// The arrays may be a caller's tensors of any type.
using Entry __attribute__((may_alias)) = std::uint32_t;

}  // namespace

void BestK::append(std::uint32_t key, std::uint32_t position) {
  const std::ptrdiff_t slot = size_++;
  store(keys_ + slot, key);
  store(positions_ + slot, position);
  if (slot + 1 == capacity_) make_heap();
}

void BestK::sink(std::uint32_t key, std::uint32_t position, std::ptrdiff_t slot) {
  Entry* const keys = keys_;
  Entry* const positions = positions_;
  const std::ptrdiff_t last = size_ - 1;
  for (std::ptrdiff_t child = 2 * slot + 1; child <= last; child = 2 * slot + 1) {
    if (PLUCK_LIKELY(child != last)) {
      child +=
          is_worse(keys[child + 1], positions[child + 1], keys[child], positions[child]) ? 1 : 0;
    }
    if (is_worse(key, position, keys[child], positions[child])) break;
    keys[slot] = keys[child];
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
