// The driver of every gather and scatter. It walks the items that indices pick, and hands them to a
// micro-kernel: with the indices as they are if it can read them, and otherwise with positions
// decoded into a tile on the stack.
#pragma once

#include <pluck/context.h>

#include "kernels/common/loop_nest.h"
#include "kernels/common/split_moves.h"
#include "kernels/indexing/index_check.h"
#include "kernels/indexing/loops/indexed_block.h"

namespace pluck::detail {

// What all the forms of indexing have. See index_forms.h.
struct Indexing {
  static constexpr bool kMayHavePairs = false;

  const TensorView& data;
  // The first indexed axis.
  int axis;
  IndexPolicy policy;
  IndexValidity validity = IndexValidity::in_range;
};

// Starts a block of single elements. `table` has the shape of the data. A scatter writes it, in
// row-major order for each place, and a gather writes `values`.
PLUCK_ALWAYS_INLINE void aim_block(IndexedBlock& block, const TensorView& table,
                                   const TensorView& values, Reduce reduce) {
  block.dtype = table.dtype();
  block.reduce = reduce;
  block.may_skip = block.has_pairs = false;
  block.values = Access::data(values);
  block.table = Access::data(table);
  block.item_bytes = width_of(table);
  if constexpr (!kPreferSize) {
    block.alignment_bits =
        static_cast<std::uint8_t>(address_of(block.table) | address_of(block.values));
  }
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

  std::ptrdiff_t table_step(int axis) const { return strides_[axis] * width_; }

  // Adds the next axis of the picked shape, from the innermost. Axes along which the table and the
  // values are contiguous, and the index stays the same, lengthen the items instead.
  void add_outer(const Loop& loop) {
    if (loop.step[kIndex] == 0 && nest_.depth() == 0 && loop.step[kValues] == block_.item_bytes &&
        loop.step[kTable] == block_.item_bytes) {
      block_.item_bytes *= loop.size;
    } else {
      note_step(loop.step[kValues] | loop.step[kTable]);
      if constexpr (kPreferSize) return add_loop(nest_, loop);
      nest_.add_outer(loop);
    }
  }

  // Runs the loops. The index operand is a byte offset into `indices`.
  void run(const KernelContext& ctx, const TensorView& indices);
  // Likewise where their last axis holds tuples, for `length` axes.
  void run(const KernelContext& ctx, const TensorView& indices, int length);
  // Likewise with positions from `decoder`.
  void run(const KernelContext& ctx, Decoder decoder);

  // For decoders.
  const Indexing& indexing() const { return indexing_; }
  IndexCoding coding(Dtype dtype, int axis, bool adds) const {
    return {
        dtype,         indexing_.validity, indexing_.policy, adds, axis_size(indexing_.data, axis),
        strides_[axis]};
  }

  // Makes the choice of micro-kernel allow for items that lie `step` bytes apart.
  void note_step(std::ptrdiff_t step) {
    if (!kPreferSize) block_.alignment_bits |= static_cast<std::uint8_t>(step);
  }

 private:
  static void decode_tensor(const IndexedJob& job, std::ptrdiff_t offset, std::ptrdiff_t step,
                            std::ptrdiff_t count, std::ptrdiff_t* tile);

  void read_directly(const TensorView& indices);
  void run_or_decode(const KernelContext& ctx, const TensorView& indices, int length);
  void run_all(const KernelContext& ctx);
  void split(const KernelContext& ctx) const;
  // These run the items [begin, end), and change `block`, which starts as `block_`.
  void run_range(IndexedBlock& block, std::ptrdiff_t begin, std::ptrdiff_t end) const;
  void run_directly(IndexedBlock& block, std::ptrdiff_t begin, std::ptrdiff_t end) const;
  void run_through_tiles(IndexedBlock& block, std::ptrdiff_t begin, std::ptrdiff_t end) const;
  void lay_out_tile(IndexedBlock& block, const Walk& walk, std::ptrdiff_t index_step) const;

  bool is_scatter_;
  std::uint8_t width_;
  std::uint8_t tuple_length_;
  IndexedChooser choose_;
  IndexedKernel kernel_;
  // Null if the kernel reads the indices itself.
  Decoder decoder_;
  const std::ptrdiff_t* strides_;
  const Indexing& indexing_;
  const TensorView* indices_;
  IndexedBlock block_;
  LoopNest nest_;
};

}  // namespace pluck::detail
