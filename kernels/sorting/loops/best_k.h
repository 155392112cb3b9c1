// SPDX-License-Identifier: Apache-2.0
// The best k of a stream of candidates, in a bounded heap: O(log k) for one that gets in.
#pragma once

#include "kernels/common/keys/key_run.h"
#include "kernels/sorting/loops/heap.h"
#include "kernels/sorting/loops/quick_sort.h"

namespace pluck::detail {

// A candidate is a `KeyedPosition`.
class BestK {
 public:
  // Over two arrays of `capacity` > 0 words. Only the first `size()` of each are ever written.
  BestK(std::uint32_t* keys, std::uint32_t* positions, std::ptrdiff_t capacity)
      : entries_{keys, positions}, capacity_(capacity) {}

  std::ptrdiff_t size() const { return size_; }
  std::ptrdiff_t capacity() const { return capacity_; }
  bool full() const { return size_ == capacity_; }
  // The worst candidate kept, once `full()` and until `sort()`.
  KeyedPosition worst() const { return entries_.get(0); }
  std::uint32_t worst_key() const { return worst().key; }

  // Keeps the candidate if there is room or it beats the worst, which then goes.
  void offer(std::uint32_t key, std::uint32_t position) {
    const KeyedPosition entry = {key, position};
    if (!full()) {
      entries_.set(size_++, entry);
      if (full()) make_heap(entries_, size_);
    } else if (entry.beats(worst())) {
      sift_down(entries_, entry, 0, size_);
    }
  }

  // Starts afresh, and offers the elements of `run` whose keys are in `range`, at the speed of a
  // vector scan for those that cannot get in. It narrows the range as it goes. The dtype is at most
  // 32 bits wide, and the positions fit a word, or what a packed word leaves them.
  // With vectors, it gives up after about `most_hits`, and then returns false.
  bool scan(Isa isa, const KeyRun& run, KeyRange& range, std::ptrdiff_t most_hits = PTRDIFF_MAX);

  // Likewise, and quicker if few of the elements are kept, in whatever order they come.
  void offer_run(Isa isa, const KeyRun& run, const KeyRange& range = {});
  // What that does for a long run, given its `start_bound`. The arrays may be packed.
  void scan_from(Isa isa, const KeyRun& run, const KeyRange& range, std::uint32_t bound);

  // Leaves the first `size()` entries of both arrays best first. Offer nothing after this.
  void sort() const { quick_sort(entries_, size_); }

  // Starts afresh, and finds a key that `capacity()` of the keys up to `most` reach, or 0. Fewer
  // blocks than that hold a greater one, which limits the hits of a scan whatever the data's order.
  std::uint32_t kth_block_maximum(Isa isa, const KeyRun& run, AnyKey most);

 private:
  KeyedPositions entries_;
  std::ptrdiff_t capacity_;
  std::ptrdiff_t size_ = 0;
};

}  // namespace pluck::detail
