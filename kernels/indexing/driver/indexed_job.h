// SPDX-License-Identifier: Apache-2.0
// The driver of every gather and scatter. It walks the items that indices pick, and hands them to a
// micro-kernel with the indices as they are. Tuples that it cannot read are first decoded into a
// tile of positions on the stack.
#pragma once

#include <pluck/context.h>

#include "kernels/indexing/index_check.h"
#include "kernels/indexing/loops/indexed_block.h"

namespace pluck::detail {

// What all the forms of indexing have. See index_forms.h.
struct Indexing {
  static constexpr bool kHasTuples = false;
  // Whether its tiles leave no room on the stack for the block of a dense call, or a copy of it.
  static constexpr bool kHasDeepStack = false;

  const TensorView& data;
  // The first indexed axis.
  int axis;
  IndexPolicy policy;
  IndexValidity validity = IndexValidity::in_range;
};

// What to hand to a function that is not inlined: a copy, so that the original can stay in
// registers and its constants be folded. The size-optimized build saves the code for that.
template <bool kCopies = true, class T>
PLUCK_ALWAYS_INLINE std::conditional_t<kCopies && !kPreferSize, T, const T&> for_call(
    const T& original) {
  return original;
}

// Starts a block of single elements. `table` has the shape of the data. A scatter writes it, in
// row-major order for each place, and a gather writes `values`.
PLUCK_ALWAYS_INLINE void aim_block(IndexedBlock& block, const TensorView& table,
                                   const TensorView& values, Reduce reduce) {
  block.dtype = table.dtype();
  block.reduce = reduce;
  block.validity = IndexValidity::in_range;
  block.tuple_length = 1;
  block.values = Access::data(values);
  block.table = Access::data(table);
  block.item_bytes = width_of(table);
  const std::uintptr_t addresses = address_of(block.table) | address_of(block.values);
  if constexpr (!kPreferSize) block.alignment_bits = static_cast<std::uint8_t>(addresses);
}

PLUCK_ALWAYS_INLINE void set_isa(IndexedBlock& block, const KernelContext& ctx) {
  if constexpr (PLUCK_HAS_AVX2_PATH) block.isa = ctx.isa();
}

class IndexedJob {
 public:
  // Fills `tile` with the positions, in elements of the table, of `count` items whose index
  // operands are `step` apart from `offset`.
  using Decoder = void (*)(const IndexedJob& job, std::ptrdiff_t offset, std::ptrdiff_t step,
                           std::ptrdiff_t count, std::ptrdiff_t* tile);

  // See `aim_block`. Left uncleared: `run` sets the rest.
  IndexedJob(const Indexing& indexing, const TensorView& table, const TensorView& values,
             IndexedChooser choose, bool is_scatter, Reduce reduce = Reduce::replace);

  // Replaces the table, before any loop is added. The strides count elements.
  void set_table(Byte* first, Dtype dtype, std::ptrdiff_t width, const std::ptrdiff_t* strides) {
    block_.table = first;
    block_.dtype = dtype;
    block_.item_bytes = width;
    width_ = static_cast<std::uint8_t>(width);
    strides_ = strides;
  }

  // Replaces the values with one element, which is only read.
  void set_value(const void* value) {
    block_.values = static_cast<Byte*>(const_cast<void*>(value));
  }

  std::ptrdiff_t table_step(int axis) const { return strides_[axis] * width_; }

  // Adds the next axis of the picked shape, from the innermost. Axes along which the table and the
  // values are contiguous, and the index stays the same, lengthen the items instead.
  void add_outer(const Loop& loop) {
    if (loop.step[kIndex] == 0 && nest_.depth() == 0 && loop.step[kValues] == block_.item_bytes &&
        loop.step[kTable] == block_.item_bytes) {
      block_.item_bytes *= loop.size;
    } else {
      note_step(loop.step[kValues] | loop.step[kTable]);
      add_loop(nest_, loop);
    }
  }

  // Runs the loops. The index operand is a byte offset into `indices`.
  void run(const KernelContext& ctx, const TensorView& indices);
  // Likewise where their last axis holds tuples, for `length` axes.
  void run(const KernelContext& ctx, const TensorView& indices, int length) {
    if (length == 1) return run(ctx, indices);
    set_isa(block_, ctx);
    if (read_tuples(indices, length)) return run_all(ctx);
    run(ctx, decode_tensor);
  }
  // Likewise with positions from `decoder`.
  void run(const KernelContext& ctx, Decoder decoder);

  // For decoders.
  const Indexing& indexing() const { return indexing_; }
  // `decode_indices` for `axis`, which adds to the tile unless it is the first indexed.
  void decode(Dtype dtype, int axis, const Byte* indices, std::ptrdiff_t step, std::ptrdiff_t count,
              std::ptrdiff_t* tile) const {
    decode_indices({dtype, indexing_.policy, axis_size(indexing_.data, axis)}, strides_[axis],
                   axis != indexing_.axis, indices, step, count, tile);
  }

  // Makes the choice of micro-kernel allow for items that lie `step` bytes apart.
  void note_step(std::ptrdiff_t step) {
    if (!kPreferSize) block_.alignment_bits |= static_cast<std::uint8_t>(step);
  }

 private:
  static void decode_tensor(const IndexedJob& job, std::ptrdiff_t offset, std::ptrdiff_t step,
                            std::ptrdiff_t count, std::ptrdiff_t* tile);

  void read_directly(const TensorView& indices);
  bool read_tuples(const TensorView& indices, int length);
  void run_all(const KernelContext& ctx);
  void split(const KernelContext& ctx) const;
  // These change `block`, which starts as `block_`.
  void run_range(IndexedBlock& block, std::ptrdiff_t begin, std::ptrdiff_t end) const;
  static void run_tiles(const IndexedJob& job, IndexedBlock& block, std::ptrdiff_t index_offset);

  bool is_scatter_;
  std::uint8_t width_;
  std::uint8_t tuple_length_;
  IndexedChooser choose_;
  IndexedKernel kernel_;
  // `run_tiles`, or null if the kernel reads the indices itself. Only tuples link it.
  decltype(&run_tiles) run_tiles_ = nullptr;
  Decoder decoder_;
  const std::ptrdiff_t* strides_;
  const Indexing& indexing_;
  const TensorView* indices_;
  IndexedBlock block_;
  LoopNest nest_;
};

}  // namespace pluck::detail
