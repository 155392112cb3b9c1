// SPDX-License-Identifier: Apache-2.0
#include "kernels/common/map.h"

#include "kernels/common/loop_nest.h"
#include "kernels/common/map_loop.h"
#include "kernels/common/tuning.h"
#include "runtime/broadcast.h"
#include "runtime/parallel.h"

namespace pluck::detail {
namespace {

bool goes_across(std::ptrdiff_t columns, std::ptrdiff_t rows) {
  return !kPreferSize && columns <= tuning::kShortMapRow && rows > columns;
}

struct MapJob {
  // Returns the bytes that go with one element.
  PLUCK_NOINLINE std::ptrdiff_t lay_out(const Tensor& out, MapInputs inputs) {
    first[0] = address_of(bytes_of(out));
    std::ptrdiff_t bytes = width_of(out);
    int operand = 0;
    for (const MapInput input : inputs) {
      if (input.view == nullptr) break;
      first[++operand] = address_of(bytes_of(*input.view));
      bytes += width_of(*input.view);
    }
    for (int axis = out.rank() - 1; axis >= 0; --axis) {
      LoopOf<kMapOperands> along = {out.shape()[axis], {step_of(out, axis), 0, 0, 0}};
      operand = 0;
      for (const MapInput input : inputs) {
        const int rank = out.rank() - input.trailing_axes;
        along.step[++operand] =
            input.view != nullptr && axis < rank ? broadcast_step(*input.view, axis, rank) : 0;
      }
      nest.add_outer(along);
    }
    return bytes;
  }

  PLUCK_NOINLINE void run(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    MapBlock block;
    auto& columns = turns ? block.outer : block.inner;
    auto& rows = turns ? block.inner : block.outer;
    columns = nest[0];
    rows = nest[1];
    for (WalkOf<kMapOperands> walk(nest, begin, end); walk.next_block();) {
      for (int i = 0; i < kMapOperands; ++i) {
        block.address[i] = first[i] + static_cast<std::uintptr_t>(walk.offset(i));
      }
      columns.size = walk.columns();
      rows.size = walk.rows();
      loop(block, parameters);
    }
  }

  MapLoop loop;
  const void* parameters;
  std::uintptr_t first[kMapOperands];
  bool turns;
  LoopNestOf<kMapOperands> nest;
};

struct Copy : baseline::Identity {
  static constexpr bool kHasWordForm = true;
  template <class Lane>
  static Word on_words(Word x) {
    return x;
  }
};

// Doubles what it has copied, until `tile` has `total` bytes.
PLUCK_NOINLINE void fill_with_copies(Byte* tile, std::ptrdiff_t total, const Byte* row,
                                     std::ptrdiff_t bytes) {
  MapBlock copy = one_row(bytes, address_of(tile), 1, address_of(row), 1);
  for (std::ptrdiff_t done = 0; done != total; copy.inner.size = lesser(done, total - done)) {
    baseline::map_loop<Copy, Byte, Byte>(copy, nullptr);
    done += copy.inner.size;
    copy.address[0] = address_of(tile + done);
    copy.address[1] = address_of(tile);
  }
}

// Runs `block` several rows at a time, with as many copies of the row that operand `shared` has in
// all of them. The other operands go on from row to row.
PLUCK_NOINLINE void join_rows(MapBlock& block, int shared, MapLoop loop, const void* parameters) {
  // Filling the tile should not outweigh its use. Multiples of four keep rows aligned for words.
  const std::ptrdiff_t bytes = block.inner.size * block.inner.step[shared];
  std::ptrdiff_t times = lesser(tuning::kMapTileBytes / bytes, block.outer.size / 4 + 4);
  if (times > 4) times &= times > 16 ? -16 : -4;
  alignas(8) Byte tile[tuning::kMapTileBytes];
  const Byte* const row = pointer_to(std::exchange(block.address[shared], address_of(tile)));
  fill_with_copies(tile, bytes * times, row, bytes);

  const std::ptrdiff_t rest = block.outer.size % times * block.inner.size;
  block.inner.size *= times;
  block.outer.size /= times;
  for (std::ptrdiff_t& step : block.outer.step) step *= times;
  loop(block, parameters);
  if (rest == 0) return;
  for (std::ptrdiff_t& step : block.outer.step) step *= block.outer.size;
  block.advance(block.outer);
  block.inner.size = rest;
  block.outer.size = 1;
  loop(block, parameters);
}

}  // namespace

bool split_into_rows(const Tensor& out, MapInputs inputs, MapBlock& block) {
  const std::ptrdiff_t count = out.count();
  // A bit for each operand that is one row for all rows, or one element for each.
  unsigned partial = 0;
  int operand = 0;
  for (const auto& [view, trailing_axes] : inputs) {
    ++operand;
    if (view == nullptr || view->count() == 1 || view->count() == count) continue;

    // Of the last axes of `out`, the elements that it has too, and those that it is repeated for.
    std::ptrdiff_t kept = 1;
    std::ptrdiff_t repeated = 1;
    for (int number = 1; number <= out.rank(); ++number) {
      const std::ptrdiff_t size = size_from_end(out.shape(), number);
      const bool has_axis =
          number > trailing_axes && size_from_end(view->shape(), number - trailing_axes) == size;
      if (size != 1 && (has_axis ? repeated : kept) != 1) break;
      (has_axis ? kept : repeated) *= size;
    }
    const std::ptrdiff_t columns = kept * repeated;
    if (kept != view->count() && repeated * view->count() != count) return false;
    if (block.inner.size != count && block.inner.size != columns) return false;
    block.inner.size = columns;
    partial |= 1U << operand;
    if (kept == 1) block.outer.step[operand] = std::exchange(block.inner.step[operand], 0);
  }
  block.outer.size = count / block.inner.size;
  for (int i = 0; i < kMapOperands; ++i) {
    if ((partial >> i & 1U) == 0) block.outer.step[i] = block.inner.step[i] * block.inner.size;
  }
  return true;
}

void map_block(MapBlock& block, MapLoop loop, const void* parameters) {
  // Rows can be joined if just one operand does not go on from one to the next.
  int shared = 0;
  for (int i = 1; i < kMapOperands; ++i) {
    if (block.outer.step[i] == block.inner.step[i] * block.inner.size) continue;
    shared = shared == 0 && block.outer.step[i] == 0 ? i : -1;
  }
  if (!kPreferSize && shared > 0 && block.outer.size >= tuning::kLeastJoinedRows &&
      block.inner.size * block.inner.step[shared] <= tuning::kMapTileBytes / 2) {
    return join_rows(block, shared, loop, parameters);
  }
  if (goes_across(block.inner.size, block.outer.size)) std::swap(block.inner, block.outer);
  loop(block, parameters);
}

void map_strided(const KernelContext& ctx, const Tensor& out, MapInputs inputs, MapLoop loop,
                 const void* parameters, bool by_rows) {
  PLUCK_ASSERT(inputs.size() < kMapOperands);
  if (out.count() == 0) return;
  MapJob job{loop, parameters, {}, false, {}};
  const std::ptrdiff_t element_cost = job.lay_out(out, inputs);
  job.turns =
      by_rows ? moves_later_inputs(job.nest[0]) : goes_across(job.nest[0].size, job.nest[1].size);
  parallel_for<&MapJob::run>(ctx, job, out.count(), element_cost);
}

}  // namespace pluck::detail
