// The best k of a stream of candidates, in a bounded heap: O(log k) for one that gets in.
#pragma once

#include "kernels/common/keys/key_run.h"
#include "platform/target.h"

namespace pluck::detail {

// A candidate is a key of at most 32 bits and a position, which is any distinct number. The greater
// key is better, and then the lower position.
class BestK {
 public:
  // Over two arrays of `capacity` > 0 words. Only the first `size()` of each are ever written.
  BestK(std::uint32_t* keys, std::uint32_t* positions, std::ptrdiff_t capacity)
      : keys_(keys), positions_(positions), capacity_(capacity) {}

  // Given one array twice, it is packed: one `offer_run` puts a key of 8 or 16 bits at the top of
  // each word, and the inverse of the element's number, which must fit, below it.
  bool is_packed() const { return keys_ == positions_; }

  std::ptrdiff_t size() const { return size_; }
  std::ptrdiff_t capacity() const { return capacity_; }
  bool full() const { return size_ == capacity_; }
  // The worst candidate kept, once `full()` and until `sort()`.
  std::uint32_t worst_key() const { return load<std::uint32_t>(keys_); }
  std::uint32_t worst_position() const { return load<std::uint32_t>(positions_); }

  // Keeps the candidate if there is room or it beats the worst, which then goes.
  PLUCK_FAST_INLINE void offer(std::uint32_t key, std::uint32_t position) {
    if (PLUCK_UNLIKELY(!full())) {
      append(key, position);
    } else if (is_worse(worst_key(), worst_position(), key, position)) {
      replace_worst(key, position);
    }
  }

  // Keeps a candidate, unless `full()`.
  void append(std::uint32_t key, std::uint32_t position);
  // Puts a candidate that is known to beat the worst in its place.
  PLUCK_ALWAYS_INLINE void replace_worst(std::uint32_t key, std::uint32_t position) {
    sink(key, position, 0);
  }

  // Offers the elements of `run` whose keys are in `range`, at the speed of a vector scan for those
  // that cannot get in. Element i has the position `first_position + i * position_step`, which must
  // not wrap. The dtype is at most 32 bits wide.
  void offer_run(Isa isa, const KeyRun& run, const KeyRange& range = {},
                 std::uint32_t first_position = 0, std::uint32_t position_step = 1);

  // Leaves the first `size()` entries of both arrays best first. Offer nothing after this.
  void sort();
  // Likewise, and always by way of the heap.
  void sort_heap();

 private:
  static PLUCK_ALWAYS_INLINE bool is_worse(std::uint32_t key, std::uint32_t position,
                                           std::uint32_t other_key, std::uint32_t other_position) {
    if constexpr (kWideRegisters) {
      return (std::uint64_t{key} << 32 | other_position) <
             (std::uint64_t{other_key} << 32 | position);
    }
    return key < other_key || (PLUCK_UNLIKELY(key == other_key) && position > other_position);
  }

  // Places a candidate in the hole at `slot` of the heap, whose root is its worst.
  void sink(std::uint32_t key, std::uint32_t position, std::ptrdiff_t slot);
  void sink_pair(std::uint32_t key, std::uint32_t position, std::ptrdiff_t slot);
  void make_heap();

  std::uint32_t* keys_;
  std::uint32_t* positions_;
  std::ptrdiff_t capacity_;
  std::ptrdiff_t size_ = 0;
};

// Whether `offer_run` first finds a key that `k` of the run's bytes reach, from the best in each
// lane of a vector.
PLUCK_ALWAYS_INLINE bool has_lane_bound(const KeyRun& run, std::ptrdiff_t k) {
  return PLUCK_HAS_VECTORS && run.step == 1 && run.dtype != Dtype::boolean && k <= 12 &&
         run.count >= 64;
}

}  // namespace pluck::detail
