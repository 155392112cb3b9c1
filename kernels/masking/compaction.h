// SPDX-License-Identifier: Apache-2.0
// The compaction engine: the hits of a strided tensor, counted, or handed over in order in batches
// small enough for the stack. Threads keep that order by counting each chunk first.
#pragma once

#include <pluck/context.h>

#include "kernels/common/split_moves.h"
#include "kernels/masking/flat_view.h"
#include "kernels/masking/loops/direct_scans.h"
#include "runtime/layout.h"

namespace pluck::detail {

// The elements to test. A hit's position is that in `elements`.
struct Scan {
  Scan(HitTest loops, const TensorView& view, const Shape& shape)
      : test(loops), dtype(view.dtype()), elements(view, shape) {}

  HitTest test;
  Dtype dtype;
  // Whether the test compares each element with the one before. The first is then no hit.
  bool looks_back = false;
  FlatView elements;

  std::ptrdiff_t count() const { return elements.nest.count(); }
};

// The hits of a test that does not look back. Broadcast axes cost nothing.
std::ptrdiff_t count_hits(HitTest test, const TensorView& view);

// Shapes room as `worst`, but with the `size` along `axis` that the hits turned out to need.
inline void set_cut_shape(Tensor& room, const Shape& worst, int axis, std::ptrdiff_t size) {
  Shape& shape = Access::shape(room);
  if (&worst != &shape) shape = worst;
  Access::sizes(shape)[axis] = size;
  if (size == 0) Access::count(shape) = 0;
  lay_out_densely(room, shape);
}

// What to do with the hits. With threads, `take` is called for several batches at once.
struct HitConsumer {
  // `function(batch)`, which must outlive this.
  template <class Function>
  explicit HitConsumer(const Function& function)
      : closure(&function), take([](const void* self, const HitBatch& batch) {
          (*static_cast<const Function*>(self))(batch);
        }) {}

  const void* closure;
  void (*take)(const void* closure, const HitBatch& batch);
};

// Hands over the hits among the positions [begin, end), which follow `before` others, until there
// are `limit` in all. Returns the number reached.
std::ptrdiff_t compact_range(const Scan& scan, std::ptrdiff_t begin, std::ptrdiff_t end,
                             std::ptrdiff_t before, std::ptrdiff_t limit,
                             const HitConsumer& consumer);

// Hands over all hits on the context's executor, and returns their number. `item_cost` is as for
// `parallel_for`.
std::ptrdiff_t compact_in_chunks(const KernelContext& ctx, const Scan& scan,
                                 std::ptrdiff_t item_cost, const HitConsumer& consumer);

// Whether that pays. It takes two passes and lists, so a microcontroller is faster in one direct
// pass.
inline bool splits_compaction(const KernelContext& ctx, std::ptrdiff_t count,
                              std::ptrdiff_t item_cost) {
  return !kPreferSize && (kSplitsMoves || kSuperscalar) && worth_splitting(ctx, count, item_cost);
}

// Whether one direct pass over `count` dense elements is better than either.
inline bool compacts_directly(const KernelContext& ctx, std::ptrdiff_t count,
                              std::ptrdiff_t item_cost) {
  return scans_directly(count) && !splits_compaction(ctx, count, item_cost);
}

// Hands over all hits in the better of those ways, and returns their number.
PLUCK_FAST_INLINE std::ptrdiff_t compact(const KernelContext& ctx, const Scan& scan,
                                         std::ptrdiff_t item_cost, const HitConsumer& consumer) {
  return splits_compaction(ctx, scan.count(), item_cost)
             ? compact_in_chunks(ctx, scan, item_cost, consumer)
             : compact_range(scan, 0, scan.count(), 0, PTRDIFF_MAX, consumer);
}

}  // namespace pluck::detail
