// SPDX-License-Identifier: Apache-2.0
#include <pluck/masked.h>

#include "kernels/common/element_bits.h"
#include "kernels/masking/loops/hit_coordinates.h"
#include "kernels/masking/masked_moves.h"
#include "runtime/room.h"

namespace pluck {
namespace detail {
namespace {

// Takes time in proportion to the elements in memory, however often a broadcast repeats them.
//
// When a loop of the nest moves on, those inside it go from their last turn to their first. So the
// element before lies at a distance that depends only on which loop has moved.
PLUCK_NOINLINE std::ptrdiff_t count_runs(const KernelContext& ctx, const TensorView& data) {
  if (data.count() == 0) return 0;
  const HitTest test = change_test(ctx.isa(), data.dtype());
  const FlatView all(data, data.shape());
  const LoopNestOf<1>& nest = all.nest;
  std::ptrdiff_t runs = 1;
  std::ptrdiff_t inner_span = 0;
  for (int moved = 0; moved < nest.depth(); ++moved) {
    const std::ptrdiff_t step = nest[moved].step[0];
    // The elements that it moves to, without their repeats.
    FlatView reached(bytes_of(data) + step);
    std::ptrdiff_t repeats = 1;
    for (int level = moved; level < nest.depth(); ++level) {
      LoopOf<1> loop = nest[level];
      if (level == moved) --loop.size;
      if (loop.step[0] == 0) repeats *= std::exchange(loop.size, 1);
      reached.nest.add_outer(loop);
    }
    ScanLine line{{}, 0, step - inner_span, data.dtype()};
    for (std::ptrdiff_t position = 0; position != reached.nest.count(); position += line.length) {
      line.length = reached.seek(position, line.at);
      runs += repeats * test.count(line);
    }
    inner_span += (nest[moved].size - 1) * step;
  }
  return runs;
}

// Turns the ends of all runs but the last into the lengths of all, which add up to `total`.
void subtract_ends(const Tensor& counts, std::ptrdiff_t runs, std::ptrdiff_t total) {
  with_width<kBuiltIndices>(width_of(counts), [&](auto bits) {
    using Count = decltype(bits);
    StridedPointer at = list_elements(counts);
    Count start = 0;
    for (std::ptrdiff_t left = runs - 1; left != 0; --left) {
      const auto end = load<Count>(at.get());
      at.put(static_cast<Count>(end - start));
      start = end;
    }
    at.put(static_cast<Count>(static_cast<Count>(total) - start));
  });
}

// Each hit ends one run and starts the next.
PLUCK_NOINLINE std::ptrdiff_t pack_runs_by_batch(const KernelContext& ctx, const TensorView& data,
                                                 const Tensor& values, const Tensor* counts) {
  const std::ptrdiff_t width = width_of(data);
  copy_element(bytes_of(values), bytes_of(data), width);
  const HitMover<true> move_values(data, data.shape(), list_elements(values).after(1),
                                   data.count());
  const auto take_batch = [&](const HitBatch& batch) {
    if (counts != nullptr) write_positions(list_elements(*counts), width_of(*counts), batch);
    move_values(batch);
  };
  Scan scan(change_test(ctx.isa(), data.dtype()), data, data.shape());
  scan.looks_back = true;
  const std::ptrdiff_t runs = 1 + compact(ctx, scan, width + 1, HitConsumer(take_batch));
  if (counts != nullptr) subtract_ends(*counts, runs, data.count());
  return runs;
}

// Returns the number of runs of `data`, which is not empty.
std::ptrdiff_t pack_runs(const KernelContext& ctx, const TensorView& data, const Tensor& values,
                         const Tensor* counts) {
  const std::ptrdiff_t width = width_of(data);
  if (!is_among(data.dtype(), kIntegerDtypes) || width > 4 || !data.is_dense() ||
      !values.is_dense() || (counts != nullptr && width_of(*counts) != 4) ||
      !compacts_directly(ctx, data.count(), width + 1)) {
    return pack_runs_by_batch(ctx, data, values, counts);
  }
  std::uint32_t unwanted = 0;
  const StridedPointer lengths =
      counts != nullptr ? list_elements(*counts) : StridedPointer{address_of(&unwanted), 0};
  Byte* const first = bytes_of(values);
  return (pack_dense_runs(first, lengths, bytes_of(data), data.count(), width) - first) / width;
}

}  // namespace
}  // namespace detail

using namespace detail;

Error unique_consecutive_out(KernelContext& ctx, const TensorView& data, Output values,
                             OptionalOutput counts) {
  Call call(ctx, "unique_consecutive");
  const auto count = [&] { return count_runs(ctx, data); };
  if (call.input(data, kData, "data") &&
      call.output_dtype(*values, exactly(data.dtype()), "values") &&
      (!counts || call.index_output_dtype(*counts, data.count(), "counts")) &&
      place_lists(call, data.count(), count, *values, "values", counts.get(), "counts") >= 0) {
    const std::ptrdiff_t runs = data.count() > 0 ? pack_runs(ctx, data, *values, counts.get()) : 0;
    set_length(*values, runs);
    if (counts) set_length(*counts, runs);
  }
  return call.finish();
}

Shape unique_consecutive_shape(const TensorView& data) {
  Query query;
  query.call().input(data, kData, "data");
  return query.answer(list_of(data.count()));
}

ScratchSize unique_consecutive_scratch(const TensorView& data) {
  return no_scratch(unique_consecutive_shape(data));
}

}  // namespace pluck
