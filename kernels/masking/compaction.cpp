// SPDX-License-Identifier: Apache-2.0
#include "kernels/masking/compaction.h"

#include "kernels/common/tuning.h"

namespace pluck::detail {
namespace {

// Sets `line` to the elements from `position` on, as far as one line goes before `end`.
PLUCK_FAST_INLINE void find_line(const Scan& scan, std::ptrdiff_t position, std::ptrdiff_t end,
                                 ScanLine& line) {
  const std::ptrdiff_t length = scan.elements.seek(position, line.at);
  line.length = lesser(length, end - position);
  line.back = line.at.step;
  line.dtype = scan.dtype;
  if (scan.looks_back && length == scan.elements.nest[0].size) {
    // A line's first element follows the last of another, so it is tested on its own.
    StridedPointer before = line.at;
    if (position > 0) scan.elements.seek(position - 1, before);
    line.back = static_cast<std::ptrdiff_t>(line.at.address - before.address);
    line.length = 1;
  }
}

std::ptrdiff_t count_range(const Scan& scan, std::ptrdiff_t begin, std::ptrdiff_t end) {
  std::ptrdiff_t hits = 0;
  for (ScanLine line; begin != end; begin += line.length) {
    find_line(scan, begin, end, line);
    hits += scan.test.count(line);
  }
  return hits;
}

struct Chunks {
  // Left uncleared: each chunk fills its entry.
  Chunks(const Scan& all, const HitConsumer& to) : scan(all), consumer(to) {}

  void count(int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) {
    hits_to_end[chunk] = count_range(scan, begin, end);
  }

  void hand_over(int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    const std::ptrdiff_t before = chunk > 0 ? hits_to_end[chunk - 1] : 0;
    compact_range(scan, begin, end, before, hits_to_end[chunk], consumer);
  }

  const Scan& scan;
  const HitConsumer& consumer;
  std::ptrdiff_t hits_to_end[kMaxChunks];
};

}  // namespace

std::ptrdiff_t count_hits(HitTest test, const TensorView& view) {
  if (view.count() == 0) return 0;
  if (view.is_dense()) {
    const std::ptrdiff_t width = width_of(view);
    return test.count({{address_of(view.data()), width}, view.count(), width, view.dtype()});
  }
  // It starts from the first element alone.
  Scan scan(test, view, ShapeBuilder().get());
  std::ptrdiff_t repeats = 1;
  for (int axis = view.rank() - 1; axis >= 0; --axis) {
    if (step_of(view, axis) == 0) {
      repeats *= view.shape()[axis];
    } else {
      scan.elements.nest.add_outer({view.shape()[axis], {step_of(view, axis)}});
    }
  }
  return repeats * count_range(scan, 0, scan.count());
}

std::ptrdiff_t compact_range(const Scan& scan, std::ptrdiff_t begin, std::ptrdiff_t end,
                             std::ptrdiff_t before, std::ptrdiff_t limit,
                             const HitConsumer& consumer) {
  Hit hits[tuning::kHitsPerBatch + kHitSlack];
  HitBatch batch{hits, 0, 0, before};
  for (; begin != end && batch.before != limit; batch.before += batch.count) {
    HitList list{hits, hits + lesser(tuning::kHitsPerBatch, limit - batch.before)};
    batch.start = begin;
    do {
      ScanLine line;
      find_line(scan, begin, end, line);
      // A broadcast line without hits is passed over at once, however long it is.
      if (PLUCK_LIKELY(line.at.step != 0) || scan.test.count(line) != 0) {
        const std::ptrdiff_t position = begin - batch.start;
        line.length = lesser(line.length, kBatchSpan - position);
        begin += scan.test.find(line, list, static_cast<unsigned>(position));
      } else {
        begin += line.length;
      }
    } while (list.end < list.full && begin != end && begin - batch.start < kBatchSpan);
    batch.count = lesser(list.end - hits, limit - batch.before);
    if (batch.count > 0) consumer.take(consumer.closure, batch);
  }
  return batch.before;
}

std::ptrdiff_t compact_in_chunks(const KernelContext& ctx, const Scan& scan,
                                 std::ptrdiff_t item_cost, const HitConsumer& consumer) {
  Chunks chunks(scan, consumer);
  const int count = parallel_for<&Chunks::count>(ctx, chunks, scan.count(), item_cost);
  for (int i = 1; i < count; ++i) chunks.hits_to_end[i] += chunks.hits_to_end[i - 1];
  parallel_for<&Chunks::hand_over>(ctx, chunks, scan.count(), item_cost);
  return chunks.hits_to_end[count - 1];
}

}  // namespace pluck::detail
