// The driver of every gather and scatter. It walks the items that indices pick, and hands them to a
// micro-kernel: with the indices as they are if it can read them, and otherwise with positions
// decoded into a tile on the stack.
#pragma once

#include <pluck/context.h>

#include "kernels/common/loop_nest.h"
#include "kernels/common/split_moves.h"
#include "kernels/indexing/loops/index_decode.h"
#include "kernels/indexing/loops/indexed_block.h"

namespace pluck::detail {

// What all the forms of indexing have. See index_forms.h.
struct Indexing {
  const TensorView& data;
  // The first indexed axis.
  int axis;
  IndexPolicy policy;
  IndexValidity validity = IndexValidity::in_range;
};

class IndexedJob {
 public:
  // Fills `tile` with the positions, in elements of the table, of `count` items whose index
  // operands are `step` apart from `offset`.
  using Decoder = void (*)(const IndexedJob& job, std::ptrdiff_t offset, std::ptrdiff_t step,
                           std::ptrdiff_t count, std::ptrdiff_t* tile);

  // `table` has the shape of the data. A scatter writes it, in row-major order for each place, and
  // a gather writes `values`. Left uncleared: `run` sets the rest.
  PLUCK_FAST_INLINE IndexedJob(const Indexing& indexing, const TensorView& table,
                               const TensorView& values, IndexedChooser choose, bool is_scatter,
                               Reduce reduce = Reduce::replace)
      : is_scatter_(is_scatter), choose_(choose), indexing_(indexing) {
    block_.reduce = reduce;
    block_.values = Access::data(values);
    set_table(Access::data(table), table.dtype(), width_of(table), Access::strides(table));
    is_dense_ = table.is_dense() && values.is_dense();
  }

  // Replaces the table, before any loop is added. The strides count elements.
  void set_table(Byte* first, Dtype dtype, std::ptrdiff_t width, const std::ptrdiff_t* strides) {
    block_.table = first;
    block_.dtype = dtype;
    block_.item_bytes = width;
    block_.alignment_bits =
        static_cast<std::uint8_t>(address_of(first) | address_of(block_.values));
    width_ = static_cast<std::uint8_t>(width);
    strides_ = strides;
    is_dense_ = false;
  }

  // Whether the table and the values are dense, and of one width.
  bool is_dense() const { return is_dense_; }
  std::ptrdiff_t table_step(int axis) const { return strides_[axis] * width_; }

  // Adds the next axis of the picked shape, from the innermost. Axes along which the table and the
  // values are contiguous, and the index stays the same, lengthen the items instead.
  void add_outer(const Loop& loop) {
    if (loop.step[kIndex] == 0 && nest_.depth() == 0 && loop.step[kValues] == block_.item_bytes &&
        loop.step[kTable] == block_.item_bytes) {
      block_.item_bytes *= loop.size;
    } else {
      note_step(loop.step[kValues] | loop.step[kTable]);
      nest_.add_outer(loop);
    }
  }

  // Runs the loops. The index operand is a byte offset into `indices`. With a `length` above 1,
  // their last axis holds tuples for that many axes.
  void run(const KernelContext& ctx, const TensorView& indices, int length);
  // Likewise with positions from `decoder`.
  void run(const KernelContext& ctx, Decoder decoder) {
    use_tiles(decoder);
    run_all(ctx);
  }

  // In place of `add_outer` and `run`, for a dense job: from each of `rows` tables of `row_bytes`,
  // `columns` dense indices pick items of `item_bytes`. The rows' indices are `row_step` apart.
  // Merging axes would find the same block, but costs more than a small call's work.
  PLUCK_ALWAYS_INLINE void run_dense(const KernelContext& ctx, const TensorView& indices,
                                     std::ptrdiff_t rows, std::ptrdiff_t row_bytes,
                                     std::ptrdiff_t row_step, std::ptrdiff_t columns,
                                     std::ptrdiff_t item_bytes) {
    block_.item_bytes = item_bytes;
    if (columns == 1) {
      block_.columns = {rows, {item_bytes, row_bytes, row_step}};
      block_.rows.size = 1;
    } else {
      block_.columns = {columns, {item_bytes, 0, width_of(indices)}};
      block_.rows = {rows, {columns * item_bytes, row_bytes, row_step}};
    }
    if (PLUCK_LIKELY(!may_split(ctx) && choose_direct_kernel(indices, 1, item_bytes))) {
      return kernel_(block_);
    }
    run_block(ctx, indices);
  }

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
  static bool may_split(const KernelContext& ctx) {
    return !kPreferSize && kSplitsMoves && ctx.executor() != nullptr;
  }

  // Looks for a micro-kernel for the block that reads the indices itself.
  PLUCK_FAST_INLINE bool choose_direct_kernel(const TensorView& indices, int length,
                                              std::ptrdiff_t scale) {
    block_.index = bytes_of(indices);
    block_.index_bytes = Access::width(indices);
    block_.tuple_length = static_cast<std::uint8_t>(length);
    block_.may_be_negative = false;
    block_.wrap = 0;
    block_.scale[0] = scale;
    note_step(scale);
    if (PLUCK_UNLIKELY(length > 1 || indexing_.validity != IndexValidity::in_range) &&
        !describe_unusual(indices, length))
      return false;
    kernel_ = choose_(block_);
    return kernel_ != nullptr;
  }

  bool describe_unusual(const TensorView& indices, int length);
  void run_block(const KernelContext& ctx, const TensorView& indices);
  void use_tiles(Decoder decoder);
  void run_all(const KernelContext& ctx);
  void split(const KernelContext& ctx) const;
  // These run the items [begin, end), and change `block`, which starts as `block_`.
  void run_range(IndexedBlock& block, std::ptrdiff_t begin, std::ptrdiff_t end) const;
  void run_directly(IndexedBlock& block, std::ptrdiff_t begin, std::ptrdiff_t end) const;
  void run_through_tiles(IndexedBlock& block, std::ptrdiff_t begin, std::ptrdiff_t end) const;
  void lay_out_tile(IndexedBlock& block, const Walk& walk, std::ptrdiff_t index_step) const;

  bool is_scatter_;
  bool is_dense_;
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
