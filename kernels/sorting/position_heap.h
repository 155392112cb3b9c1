// SPDX-License-Identifier: Apache-2.0
// Ordering positions where they lie, in an output or in scratch, with no room for their keys. It
// is slower than `BestK` and the sorts, but small, and serves every dtype and layout.
#pragma once

#include "kernels/sorting/loops/heap.h"
#include "kernels/sorting/loops/key_search.h"
#include "kernels/sorting/slots.h"

namespace pluck::detail {

// A `KeyedPosition` of any dtype and any length of line.
struct WidePosition {
  AnyKey key;
  std::ptrdiff_t position;

  bool beats(const WidePosition& other) const {
    return key != other.key ? key > other.key : position < other.position;
  }
};

// A heap's store, which reads each key again from `source.key(position)`.
template <class Source>
struct Positions {
  const Source& source;
  const Slots& slots;

  WidePosition entry(std::ptrdiff_t position) const { return {source.key(position), position}; }
  WidePosition get(std::ptrdiff_t i) const { return entry(slots.get(i)); }
  void set(std::ptrdiff_t i, const WidePosition& entry) const { slots.set(i, entry.position); }

  // Writes the elements at the first `count` positions to any `values`.
  void copy_elements(const Slots& values, std::ptrdiff_t count) const {
    for (std::ptrdiff_t i = 0; values.is_given() && i < count; ++i) {
      copy_element(values.at(i), source.at(slots.get(i)), values.width);
    }
  }
};

// The positions of the best `capacity` > 0 elements of `source` whose keys are in a range.
template <class Source>
class BestPositions {
 public:
  BestPositions(const Source& source, const Slots& slots, std::ptrdiff_t capacity,
                const KeyRange& range)
      : heap_{source, slots}, capacity_(capacity), range_(range) {}

  // Offers the elements from `first_position` on, which follow all earlier ones.
  void offer_run(Isa isa, const KeyRun& run, std::ptrdiff_t first_position = 0) {
    for (std::ptrdiff_t i = 0; (i = find_in_range(isa, run, i, range_)) != run.count; ++i) {
      if (size_ == capacity_) {
        sift_down(heap_, heap_.entry(first_position + i), 0, size_);
      } else {
        heap_.slots.set(size_++, first_position + i);
        if (size_ != capacity_) continue;
        make_heap(heap_, size_);
      }
      range_.raise_above(heap_.get(0).key);
    }
  }

  // Puts them best first, writes their elements to any `values`, and returns their number.
  std::ptrdiff_t finish(const Slots& values = {}) const {
    heap_sort(heap_, size_);
    heap_.copy_elements(values, size_);
    return size_;
  }

 private:
  Positions<Source> heap_;
  std::ptrdiff_t capacity_;
  std::ptrdiff_t size_ = 0;
  KeyRange range_;
};

}  // namespace pluck::detail
