// The compaction engine: the hits of a strided tensor, counted or handed over in order, in batches
// small enough for the stack. Threads keep that order by counting each chunk first.
#pragma once

#include "kernels/engines/loop_nest.h"
#include "kernels/micro/hits.h"
#include "kernels/micro/running_address.h"
#include "runtime/parallel.h"

namespace pluck::detail {

class Compaction {
 public:
  // Operand 0 of the nest is `tested`, which the caller then wraps.
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): `count` fills the chunks' starts.
  PLUCK_ALWAYS_INLINE Compaction(const KernelContext& ctx, const TensorView& tested, HitTest test)
      : ctx_(ctx), tested_(tested), test_(test) {}

  LoopNest& nest() { return nest_; }
  const LoopNest& nest() const { return nest_; }
  const TensorView& tested() const { return tested_; }
  const KernelContext& context() const { return ctx_; }
  std::ptrdiff_t length() const { return length_; }

  // Takes the first `length` turns of the nest, perhaps none, at `item_cost` each.
  PLUCK_ALWAYS_INLINE void cover(std::ptrdiff_t length, std::ptrdiff_t item_cost) {
    length_ = length;
    item_cost_ = item_cost;
  }

  // Whether `run` will use threads.
  PLUCK_ALWAYS_INLINE bool splits() const {
    return !kPreferSize && worth_splitting(ctx_, length_, item_cost_);
  }

  // The number of hits.
  std::ptrdiff_t count();

  // Has `job.fill(begin, end, before)` deal with the turns [begin, end), which follow `before`
  // hits, and return the number of hits up to `end`. A chunk of a split range that has no hits is
  // left out. Returns the number of all hits.
  template <class Job>
  PLUCK_ALWAYS_INLINE std::ptrdiff_t run(const Job& job) {
    if (length_ == 0) return 0;
    if (PLUCK_LIKELY(!splits())) return job.fill(0, length_, 0);
    return run_chunks(&job, [](const void* erased, std::ptrdiff_t begin, std::ptrdiff_t end,
                               std::ptrdiff_t before) {
      static_cast<const Job*>(erased)->fill(begin, end, before);
    });
  }

  // The hits among the turns [begin, end).
  std::ptrdiff_t count_turns(std::ptrdiff_t begin, std::ptrdiff_t end) const;

 private:
  friend class HitBatches;
  using Fill = void (*)(const void* job, std::ptrdiff_t begin, std::ptrdiff_t end,
                        std::ptrdiff_t before);

  std::ptrdiff_t run_chunks(const void* job, Fill fill);
  const Byte* element_before(std::ptrdiff_t turn) const;

  const KernelContext& ctx_;
  const TensorView& tested_;
  HitTest test_;
  std::ptrdiff_t length_ = 0;
  std::ptrdiff_t item_cost_ = 1;
  // Negative until the hits are counted.
  std::ptrdiff_t total_ = -1;
  LoopNest nest_;
  std::ptrdiff_t hits_before_[kPreferSize ? 1 : kMaxChunks];
};

// The number of non-zero elements of `view`, by `test`. Broadcast axes cost nothing.
std::ptrdiff_t count_without_repeats(const KernelContext& ctx, const TensorView& view,
                                     HitTest test);

// The hits among the turns [begin, end) of a compaction:
//
//     for (HitBatches batch(compaction, begin, end); batch.next();) { ... }
//
// A batch reaches over the ends of lines if operand 1 does not jump there.
class HitBatches {
 public:
  HitBatches(const Compaction& compaction, std::ptrdiff_t begin, std::ptrdiff_t end);

  // Moves to the next batch, which is not empty.
  bool next();

  // The batch's hits, ascending, counted from turn `start()`. The caller may change them.
  Hit* hits() { return hits_; }
  std::ptrdiff_t size() const { return cursor_.list_end - hits_; }
  std::ptrdiff_t start() const { return start_; }
  // The elements of `view`, which is operand 1, from turn `start()` on.
  Places line_of(const TensorView& view) const {
    return {address_of(bytes_of(view) + start_offset_), compaction_.nest()[0].step[1]};
  }

 private:
  const Compaction& compaction_;
  bool joins_lines_ = true;
  std::ptrdiff_t start_;
  std::ptrdiff_t start_offset_;
  // The next turn to look at, and its place in the walk's block.
  std::ptrdiff_t turn_;
  std::ptrdiff_t row_ = 0;
  std::ptrdiff_t column_ = 0;
  HitCursor cursor_;
  Walk walk_;
  Hit hits_[kBatchHits + kHitSlack];
};

}  // namespace pluck::detail
