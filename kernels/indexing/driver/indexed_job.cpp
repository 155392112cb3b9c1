// SPDX-License-Identifier: Apache-2.0
#include "kernels/indexing/driver/indexed_job.h"

#include "kernels/common/tuning.h"

namespace pluck::detail {

IndexedJob::IndexedJob(const Indexing& indexing, const TensorView& table, const TensorView& values,
                       IndexedChooser choose, bool is_scatter, Reduce reduce)
    : is_scatter_(is_scatter),
      width_(Access::width(table)),
      choose_(choose),
      strides_(Access::strides(table)),
      indexing_(indexing) {
  aim_block(block_, table, values, reduce);
}

PLUCK_ALWAYS_INLINE void IndexedJob::run_range(IndexedBlock& block, std::ptrdiff_t begin,
                                               std::ptrdiff_t end) const {
  Byte* const values = block.values;
  Byte* const table = block.table;
  const Byte* const index = block.index;
  for (Walk walk(nest_, begin, end); walk.next_block();) {
    block.values = values + walk.offset(kValues);
    block.table = table + walk.offset(kTable);
    block.rows.size = walk.rows();
    block.columns.size = walk.columns();
    if (run_tiles_ != nullptr) {
      run_tiles_(*this, block, walk.offset(kIndex));
    } else {
      block.index = index + walk.offset(kIndex);
      kernel_(block);
    }
  }
}

// Cuts each row of the block into pieces whose positions fit a tile.
void IndexedJob::run_tiles(const IndexedJob& job, IndexedBlock& block,
                           std::ptrdiff_t index_offset) {
  std::ptrdiff_t tile[tuning::kIndexTile];
  const Loop& line = job.nest_[0];
  const bool share_index = line.step[kIndex] == 0;
  const std::ptrdiff_t rows = std::exchange(block.rows.size, 1);
  const std::ptrdiff_t columns = block.columns.size;
  Byte* const values = block.values;
  Byte* const table = block.table;
  block.index = reinterpret_cast<const Byte*>(tile);
  for (std::ptrdiff_t row = 0; row < rows; ++row) {
    for (std::ptrdiff_t column = 0; column < columns; column += block.columns.size) {
      const auto offset = [&](int operand) PLUCK_INLINE_LAMBDA {
        return row * block.rows.step[operand] + column * line.step[operand];
      };
      block.columns.size = share_index ? columns : lesser(columns - column, tuning::kIndexTile);
      block.values = values + offset(kValues);
      block.table = table + offset(kTable);
      job.decoder_(job, index_offset + offset(kIndex), line.step[kIndex],
                   share_index ? 1 : block.columns.size, tile);
      job.kernel_(block);
    }
  }
  block.index = nullptr;
}

void IndexedJob::split(const KernelContext& ctx) const {
  struct Groups {
    void run(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
      IndexedBlock block = job.block_;
      job.run_range(block, begin * items, end * items);
    }
    const IndexedJob& job;
    std::ptrdiff_t items;
  };
  std::ptrdiff_t count = nest_.count();
  if (is_scatter_) {
    // Turns of a loop that moves through the table write to different places, whatever the indices.
    const Loop& outermost = nest_[greater(nest_.depth() - 1, 0)];
    count = outermost.step[kTable] != 0 ? outermost.size : 1;
  }
  const Groups groups{*this, nest_.count() / count};
  const std::size_t cost = static_cast<std::size_t>(groups.items) *
                           (static_cast<std::size_t>(block_.item_bytes) + tuning::kIndexedItemCost);
  parallel_for<&Groups::run>(ctx, groups, count, static_cast<std::ptrdiff_t>(cost & PTRDIFF_MAX));
}

void IndexedJob::run_all(const KernelContext& ctx) {
  if (may_split(ctx)) return split(ctx);
  if (!kPreferSize && run_tiles_ == nullptr && nest_.depth() <= 2) return kernel_(block_);
  run_range(block_, 0, nest_.count());
}

void IndexedJob::run(const KernelContext& ctx, Decoder decoder) {
  run_tiles_ = run_tiles;
  decoder_ = decoder;
  block_.index = nullptr;
  block_.index_bytes = kPositionBytes;
  block_.tuple_length = 1;
  const bool may_skip = indexing_.validity == IndexValidity::out_of_range &&
                        indexing_.policy.out_of_range == OutOfRange::skip;
  block_.validity = may_skip ? IndexValidity::out_of_range : IndexValidity::in_range;
  block_.scale = width_;
  block_.plain_limit = PTRDIFF_MAX;
  block_.coding = nullptr;
  block_.columns = nest_[0];
  if (block_.columns.step[kIndex] != 0) block_.columns.step[kIndex] = kPositionBytes;
  block_.rows = nest_[1];
  set_isa(block_, ctx);
  kernel_ = choose_(block_);
  run_all(ctx);
}

void IndexedJob::decode_tensor(const IndexedJob& job, std::ptrdiff_t offset, std::ptrdiff_t step,
                               std::ptrdiff_t count, std::ptrdiff_t* tile) {
  const TensorView& indices = *job.indices_;
  for (int i = 0; i < job.tuple_length_; ++i) {
    job.decode(indices.dtype(), job.indexing_.axis + i,
               bytes_of(indices) + offset + i * job.block_.component_step, step, count, tile);
  }
}

PLUCK_ALWAYS_INLINE void IndexedJob::read_directly(const TensorView& indices) {
  block_.index = bytes_of(indices);
  block_.index_bytes = Access::width(indices);
  block_.scale = table_step(indexing_.axis);
  note_step(block_.scale);
  block_.columns = nest_[0];
  block_.rows = nest_[1];
}

void IndexedJob::run(const KernelContext& ctx, const TensorView& indices) {
  read_directly(indices);
  const IndexCoding coding{indices.dtype(), indexing_.policy,
                           axis_size(indexing_.data, indexing_.axis)};
  block_.coding = &coding;
  block_.validity = indexing_.validity;
  block_.plain_limit = static_cast<std::size_t>(coding.limit);
  // The bits of a narrow negative index, or the low word of a large one, can look like a position.
  if ((kBuiltIndices & ~dtypes_of_width(kPositionBytes)) != 0 &&
      block_.validity != IndexValidity::in_range) {
    if (width_of(indices) < kPositionBytes) {
      block_.plain_limit =
          lesser(block_.plain_limit, std::size_t{1} << (8 * width_of(indices) - 1));
    } else if (width_of(indices) > kPositionBytes &&
               block_.validity == IndexValidity::out_of_range) {
      block_.plain_limit = 0;
    }
  }
  set_isa(block_, ctx);
  kernel_ = choose_(block_);
  run_all(ctx);
  block_.coding = nullptr;
}

// Returns whether a micro-kernel can read the tuples itself.
bool IndexedJob::read_tuples(const TensorView& indices, int length) {
  read_directly(indices);
  for (int i = 1; i < length; ++i) note_step(table_step(indexing_.axis + i));
  indices_ = &indices;
  block_.tuple_length = tuple_length_ = static_cast<std::uint8_t>(length);
  block_.middle_scale = table_step(indexing_.axis + 1);
  block_.component_step = step_of(indices, indices.rank() - 1);
  return indexing_.validity == IndexValidity::in_range && length <= 3 &&
         block_.component_step == width_of(indices) &&
         table_step(indexing_.axis + length - 1) == block_.item_bytes &&
         (kernel_ = choose_(block_)) != nullptr;
}

}  // namespace pluck::detail
