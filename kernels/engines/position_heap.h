// Ordering positions where they lie, in an output or in scratch, with no room for their keys. It
// is slower than `BestK` and the radix sort, but small, and serves every dtype and layout.
#pragma once

#include "kernels/micro/element_bits.h"
#include "kernels/micro/key_run.h"

namespace pluck::detail {

// The bytes of a position among `count` in scratch, on every target.
constexpr std::ptrdiff_t position_width(std::ptrdiff_t count) {
  return kWideRegisters && count >> 31 > 0 ? 8 : 4;
}

// Elements of `width` bytes that lie `step` apart. An output that was left out has no `first`.
struct Slots {
  static constexpr DtypeSet kPositionDtypes =
      kBuiltIndices | bit_of(Dtype::i32) | (kWideRegisters ? bit_of(Dtype::i64) : 0);

  Byte* first;
  std::ptrdiff_t step;
  std::ptrdiff_t width;

  Byte* at(std::ptrdiff_t i) const { return first + i * step; }

  // For slots that hold positions or counts.
  std::ptrdiff_t get(std::ptrdiff_t i) const;
  void set(std::ptrdiff_t i, std::ptrdiff_t position) const;
  void swap(std::ptrdiff_t i, std::ptrdiff_t j) const;
};

// A heap sort over `items.precedes(i, j)`, a strict total order, and `items.swap(i, j)`. The root
// of the heap is the item that comes last.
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
void make_heap(const Items& items, std::ptrdiff_t size) {
  for (std::ptrdiff_t slot = size >> 1; slot-- > 0;) sift_down(items, slot, size);
}

template <class Items>
void heap_sort(const Items& items, std::ptrdiff_t size) {
  make_heap(items, size);
  while (--size > 0) {
    items.swap(0, size);
    sift_down(items, 0, size);
  }
}

// Positions, best first by `source.key(position)`, then lowest first.
template <class Source>
struct PositionsByKey {
  const Source& source;
  Slots positions;

  PLUCK_NOINLINE bool precedes(std::ptrdiff_t i, std::ptrdiff_t j) const {
    const std::ptrdiff_t a = positions.get(i);
    const std::ptrdiff_t b = positions.get(j);
    const AnyKey key = source.key(a);
    const AnyKey other = source.key(b);
    return key != other ? key > other : a < b;
  }
  void swap(std::ptrdiff_t i, std::ptrdiff_t j) const { positions.swap(i, j); }
};

// The positions of the best `capacity` > 0 elements of `source` whose keys are in a range.
template <class Source>
class BestPositions {
 public:
  BestPositions(const Source& source, const Slots& positions, std::ptrdiff_t capacity,
                const KeyRange& range)
      : items_{source, positions}, capacity_(capacity), range_(range) {}

  // Offers the elements from `first_position` on, which follow all earlier ones.
  PLUCK_ALWAYS_INLINE void offer_run(Isa isa, const KeyRun& run, std::ptrdiff_t first_position) {
    for (std::ptrdiff_t i = 0; (i = find_in_range(isa, run, i, range_)) != run.count; ++i) {
      const bool was_full = size_ == capacity_;
      items_.positions.set(was_full ? 0 : size_++, first_position + i);
      if (size_ != capacity_) continue;
      if (was_full) {
        sift_down(items_, 0, size_);
      } else {
        make_heap(items_, size_);
      }
      const AnyKey worst = items_.source.key(items_.positions.get(0));
      range_ = worst < range_.most ? KeyRange{worst + 1, range_.most} : KeyRange{1, 0};
    }
  }

  // Puts them best first, and returns their number.
  PLUCK_ALWAYS_INLINE std::ptrdiff_t sort() const {
    heap_sort(items_, size_);
    return size_;
  }

 private:
  PositionsByKey<Source> items_;
  std::ptrdiff_t capacity_;
  std::ptrdiff_t size_ = 0;
  KeyRange range_;
};

// Writes the elements of `source` at the first `count` of `order`, and those positions. It goes
// backwards, so `order` may be packed at the start of `indices`.
template <class Source>
PLUCK_FAST_INLINE void write_in_order(const Source& source, const Slots& order,
                                      std::ptrdiff_t count, const Slots& values,
                                      const Slots& indices) {
  while (count-- > 0) {
    const std::ptrdiff_t position = order.get(count);
    if (values.first != nullptr) copy_element(values.at(count), source.at(position), values.width);
    if (indices.first != nullptr) indices.set(count, position);
  }
}

}  // namespace pluck::detail
