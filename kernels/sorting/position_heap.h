// Ordering positions where they lie, in an output or in scratch, with no room for their keys. It
// is slower than `BestK` and the radix sort, but small, and serves every dtype and layout.
#pragma once

#include "kernels/sorting/loops/key_search.h"
#include "kernels/sorting/slots.h"

namespace pluck::detail {

// The positions of the best `capacity` > 0 elements of `source` whose keys are in a range: the
// greater `source.key(position)` is better, and then the lower position.
template <class Source>
class BestPositions {
 public:
  BestPositions(const Source& source, const Slots& positions, std::ptrdiff_t capacity,
                const KeyRange& range)
      : source_(source), positions_(positions), capacity_(capacity), range_(range) {}

  // Offers the elements from `first_position` on, which follow all earlier ones.
  PLUCK_ALWAYS_INLINE void offer_run(Isa isa, const KeyRun& run, std::ptrdiff_t first_position) {
    for (std::ptrdiff_t i = 0; (i = find_in_range(isa, run, i, range_)) != run.count; ++i) {
      if (size_ == capacity_) {
        sink(first_position + i, 0, size_);
      } else {
        positions_.set(size_++, first_position + i);
        if (size_ != capacity_) continue;
        make_heap();
      }
      const AnyKey worst = source_.key(positions_.get(0));
      range_.least = worst + 1;
      if (worst >= range_.most) range_ = {1, 0};
    }
  }

  // For `offer_run` of all of `count` elements, in far less code and with no scan.
  PLUCK_ALWAYS_INLINE void offer_all(std::ptrdiff_t count) {
    size_ = capacity_;
    // Filled from its last slot to its first, it is a heap at every step.
    for (std::ptrdiff_t i = 0; i != count; ++i) {
      if (i < size_ || source_.key(i) > source_.key(positions_.get(0))) {
        sink(i, greater<std::ptrdiff_t>(size_ - 1 - i, 0), size_);
      }
    }
  }

  // Puts them best first, and returns their number.
  PLUCK_ALWAYS_INLINE std::ptrdiff_t sort() const {
    if (size_ != capacity_) make_heap();
    for (std::ptrdiff_t last = size_; --last > 0;) {
      const std::ptrdiff_t position = positions_.get(last);
      positions_.set(last, positions_.get(0));
      sink(position, 0, last);
    }
    return size_;
  }

 private:
  // Places `position` in the hole at `slot` of a heap of `size`, whose root is its worst.
  PLUCK_NOINLINE void sink(std::ptrdiff_t position, std::ptrdiff_t slot,
                           std::ptrdiff_t size) const {
    const AnyKey key = source_.key(position);
    for (std::ptrdiff_t hole = -1; hole != slot;) {
      hole = slot;
      std::ptrdiff_t worst = position;
      AnyKey worst_key = key;
      const std::ptrdiff_t left = hole < size >> 1 ? 2 * hole + 1 : size;
      for (std::ptrdiff_t child = left; child != size && child - left != 2; ++child) {
        const std::ptrdiff_t other = positions_.get(child);
        const AnyKey other_key = source_.key(other);
        if (other_key > worst_key || (other_key == worst_key && other < worst)) continue;
        worst = other;
        worst_key = other_key;
        slot = child;
      }
      positions_.set(hole, worst);
    }
  }

  void make_heap() const {
    for (std::ptrdiff_t slot = size_ >> 1; slot-- > 0;) sink(positions_.get(slot), slot, size_);
  }

  const Source& source_;
  const Slots& positions_;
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
