// The compaction engine: the hits of a strided tensor, counted or handed over in order, in batches
// small enough for the stack. Threads keep that order by counting each chunk first.
//
// `Test` says what a hit is: see kernels/masking/loops/hits.h.
#pragma once

#include "kernels/common/lines.h"
#include "kernels/common/running_address.h"
#include "kernels/masking/loops/hits.h"
#include "runtime/parallel.h"

namespace pluck::detail {

// The turns of a compaction: the elements of `shape`, or of its first axes, in row-major order.
struct Turns {
  // Over all of `view`, which is not empty.
  PLUCK_ALWAYS_INLINE Turns(const KernelContext& context, const TensorView& view)
      : Turns(context, view, view.shape(), view.count(),
              view.is_dense() ? Line{0, view.count(), width_of(view)}
                              : last_line(view, view.shape(), 0, view.rank())) {}
  PLUCK_ALWAYS_INLINE Turns(const KernelContext& context, const TensorView& view, const Shape& all,
                            std::ptrdiff_t turns, const Line& each)
      : ctx(context), tested(view), shape(all), count(turns), line(each) {}

  const KernelContext& ctx;
  // The tensor that has the hits. It broadcasts to `shape`, unless `is_flat`.
  const TensorView& tested;
  const Shape& shape;
  std::ptrdiff_t count;
  Line line;
  // Whether `tested` goes on in `line.step` from each line to the next.
  bool is_flat = false;
};

// The lines of the tested tensor, from one turn on.
class TurnWalk {
 public:
  TurnWalk(const Turns& all, std::ptrdiff_t begin);

  // Moves `cursor.at` on by `count` turns, which stay within the line, or reach the next one.
  void advance(std::ptrdiff_t count);

  const Turns& turns;
  HitCursor cursor;
  // The turns left in this line.
  std::ptrdiff_t rest;
  OuterOdometer outer;

 private:
  std::ptrdiff_t row_step_;
};

// The hits among the turns [begin, end), which are not empty.
template <class Test>
std::ptrdiff_t count_turns(const Turns& turns, std::ptrdiff_t begin, std::ptrdiff_t end);

// The hits of `view`. Broadcast axes cost nothing, unless a hit depends on the element before.
template <class Test>
std::ptrdiff_t count_hits(const KernelContext& ctx, const TensorView& view);

// The hits among the turns [begin, end), which are not empty:
//
//     for (HitBatches<Test> batch(turns, begin, end); batch.next();) { ... }
template <class Test>
class HitBatches {
 public:
  // Left uncleared: `next` fills the batch.
  PLUCK_ALWAYS_INLINE HitBatches(const Turns& turns, std::ptrdiff_t begin, std::ptrdiff_t end)
      : turn_(begin), end_(end), walk_(turns, begin) {}

  // Moves to the next batch, which is not empty. With `within_line` it reaches over no line's end.
  bool next(bool within_line = false);

  // The batch's hits, ascending, counted from turn `start()`. The caller may change them, and the
  // entry after them.
  Hit* hits() { return hits_; }
  std::ptrdiff_t size() const { return walk_.cursor.list_end - hits_; }
  std::ptrdiff_t start() const { return start_; }

  // The elements of `view` from turn `start()` on, given its `last_line`. Unless that is all of the
  // view, the turns' lines lie within it, and the batch was asked to stay within one.
  PLUCK_ALWAYS_INLINE Places places_in(const TensorView& view, const Line& line) const {
    const Places first{address_of(view.data()), line.step};
    if (line.first_axis == 0) return first.after(start_);
    const std::ptrdiff_t column = walk_.turns.line.length - walk_.rest - (turn_ - taken_ - start_);
    return first.shifted(walk_.outer.offset_in(view)).after(column);
  }

 private:
  std::ptrdiff_t start_;
  std::ptrdiff_t turn_;
  std::ptrdiff_t end_;
  // The turns that the walk has yet to move on by.
  std::ptrdiff_t taken_ = 0;
  TurnWalk walk_;
  Hit hits_[Test::kBatchHits + kHitSlack];
};

// The places of a 1-d output, which needs no shape yet if it is room.
PLUCK_ALWAYS_INLINE Places list_places(const Tensor& out) {
  return {address_of(out.data()), out.is_room() ? width_of(out) : step_of(out, 0)};
}

template <class Test, class Job>
class ChunkedCompaction {
 public:
  static PLUCK_NOINLINE std::ptrdiff_t run(const Job& job, std::ptrdiff_t item_cost) {
    ChunkedCompaction chunks(job);
    const Turns& turns = job.turns;
    const std::ptrdiff_t grain = grain_for(turns.ctx, item_cost);
    const int count = turns.ctx.bulk_execute(turns.count, grain, count_chunk, &chunks);
    for (int i = 1; i < count; ++i) chunks.hits_to_end_[i] += chunks.hits_to_end_[i - 1];
    turns.ctx.bulk_execute(turns.count, grain, fill_chunk, &chunks);
    return chunks.hits_to_end_[count - 1];
  }

 private:
  // Left uncleared: each chunk fills its entry.
  explicit ChunkedCompaction(const Job& job) : job_(job) {}

  static void count_chunk(void* closure, int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) {
    auto& self = *static_cast<ChunkedCompaction*>(closure);
    // Where a test looks back, the first turn that it sees is always a hit.
    const std::ptrdiff_t lead = Test::kLooksBack && begin > 0 ? 1 : 0;
    self.hits_to_end_[chunk] = count_turns<Test>(self.job_.turns, begin - lead, end) - lead;
  }

  static void fill_chunk(void* closure, int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) {
    const auto& self = *static_cast<const ChunkedCompaction*>(closure);
    const std::ptrdiff_t before = chunk > 0 ? self.hits_to_end_[chunk - 1] : 0;
    if (self.hits_to_end_[chunk] > before) self.job_.fill(begin, end, before);
  }

  const Job& job_;
  std::ptrdiff_t hits_to_end_[kMaxChunks];
};

// Whether `compact` would use threads.
PLUCK_ALWAYS_INLINE bool splits(const Turns& turns, std::ptrdiff_t item_cost) {
  return !kPreferSize && worth_splitting(turns.ctx, turns.count, item_cost);
}

// Has `job.fill(begin, end, before)` deal with [begin, end) of `job.turns`, which follow `before`
// hits, and return the hits up to `end`. A chunk of a split range is left out if it has no hits.
// Returns the number of all hits.
template <class Test, class Job>
PLUCK_ALWAYS_INLINE std::ptrdiff_t compact(const Job& job, std::ptrdiff_t item_cost) {
  if (PLUCK_LIKELY(!splits(job.turns, item_cost))) return job.fill(0, job.turns.count, 0);
  return ChunkedCompaction<Test, Job>::run(job, item_cost);
}

}  // namespace pluck::detail
