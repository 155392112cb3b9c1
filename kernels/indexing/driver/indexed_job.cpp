#include "kernels/indexing/driver/indexed_job.h"

#include "kernels/indexing/indexing_tuning.h"

namespace pluck::detail {

using tuning::kIndexTile;

PLUCK_NOINLINE void IndexedJob::run_directly(IndexedBlock& block, std::ptrdiff_t begin,
                                             std::ptrdiff_t end) const {
  Byte* const values = block.values;
  Byte* const table = block.table;
  const Byte* const index = block.index;
  for (Walk walk(nest_, begin, end); walk.next_block();) {
    block.values = values + walk.offset(kValues);
    block.table = table + walk.offset(kTable);
    block.index = index + walk.offset(kIndex);
    block.rows.size = walk.rows();
    block.columns.size = walk.columns();
    kernel_(block);
  }
}

// Sets how the block's rows step through a tile, and how many of them one tile serves. Where the
// rows share their indices, or the columns do, those are decoded once.
inline void IndexedJob::lay_out_tile(IndexedBlock& block, const Walk& walk,
                                     std::ptrdiff_t index_step) const {
  const Loop& rows = nest_[1];
  const std::ptrdiff_t row_entries =
      nest_[0].step[kIndex] != 0 ? lesser(walk.columns(), kIndexTile) : 1;
  // Rows that write to the same places must each finish before the next.
  const bool shared =
      !kPreferSize && rows.step[kIndex] == 0 && (!is_scatter_ || rows.step[kTable] != 0);
  block.rows.step[kIndex] = shared ? 0 : row_entries * kPositionBytes;
  block.rows.size = shared ? walk.rows() : 1;
  // Short rows share a tile if their indices are evenly spaced.
  if (!kPreferSize && !shared && 2 * row_entries <= kIndexTile &&
      rows.step[kIndex] - index_step == (row_entries - 1) * index_step) {
    block.rows.size = kIndexTile / row_entries;
  }
}

// Cuts each block of the walk into pieces whose positions fit a tile.
PLUCK_NOINLINE void IndexedJob::run_through_tiles(IndexedBlock& block, std::ptrdiff_t begin,
                                                  std::ptrdiff_t end) const {
  std::ptrdiff_t tile[kIndexTile];
  const Loop& columns = nest_[0];
  const Loop& rows = nest_[1];
  const std::ptrdiff_t index_step =
      columns.step[kIndex] != 0 ? columns.step[kIndex] : rows.step[kIndex];
  Byte* const values = block.values;
  Byte* const table = block.table;
  block.index = reinterpret_cast<const Byte*>(tile);
  for (Walk walk(nest_, begin, end); walk.next_block();) {
    lay_out_tile(block, walk, index_step);
    for (std::ptrdiff_t row = 0, column = 0; row < walk.rows();) {
      if (!kPreferSize) block.rows.size = lesser(block.rows.size, walk.rows() - row);
      block.columns.size = walk.columns() - column;
      std::ptrdiff_t entries = 1;
      if (columns.step[kIndex] != 0) {
        entries = block.columns.size = lesser(block.columns.size, kIndexTile);
      }
      if (!kPreferSize && block.rows.step[kIndex] != 0) entries *= block.rows.size;
      const auto offset = [&](int operand) {
        return walk.offset(operand) + row * rows.step[operand] + column * columns.step[operand];
      };
      block.values = values + offset(kValues);
      block.table = table + offset(kTable);
      decoder_(*this, offset(kIndex), index_step, entries, tile);
      kernel_(block);
      column += block.columns.size;
      if (column == walk.columns()) {
        column = 0;
        row += block.rows.size;
      }
    }
  }
  block.index = nullptr;
}

inline void IndexedJob::run_range(IndexedBlock& block, std::ptrdiff_t begin,
                                  std::ptrdiff_t end) const {
  if (kPreferSize || decoder_ != nullptr) return run_through_tiles(block, begin, end);
  run_directly(block, begin, end);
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
  run_range(block_, 0, nest_.count());
}

void IndexedJob::use_tiles(Decoder decoder) {
  decoder_ = decoder;
  block_.index_bytes = kPositionBytes;
  block_.tuple_length = 1;
  block_.may_be_negative = indexing_.validity == IndexValidity::out_of_range &&
                           indexing_.policy.out_of_range == OutOfRange::skip;
  block_.wrap = 0;
  block_.scale[0] = width_;
  block_.columns = nest_[0];
  if (block_.columns.step[kIndex] != 0) block_.columns.step[kIndex] = kPositionBytes;
  block_.rows = nest_[1];
  kernel_ = choose_(block_);
}

void IndexedJob::decode_tensor(const IndexedJob& job, std::ptrdiff_t offset, std::ptrdiff_t step,
                               std::ptrdiff_t count, std::ptrdiff_t* tile) {
  const TensorView& indices = *job.indices_;
  const std::ptrdiff_t component_step = axis_step(indices, greater(indices.rank() - 1, 0));
  for (int i = 0; i < job.tuple_length_; ++i) {
    decode_indices(job.coding(indices.dtype(), job.indexing_.axis + i, i != 0),
                   bytes_of(indices) + offset + i * component_step, step, count, tile);
  }
}

// Describes indices that are tuples or not all in range, if a micro-kernel might read them itself.
bool IndexedJob::describe_unusual(const TensorView& indices, int length) {
  for (int i = 1; i < length; ++i) note_step(table_step(indexing_.axis + i));
  if (indexing_.validity == IndexValidity::in_range) {
    if (length > kLongestTuple || step_of(indices, indices.rank() - 1) != width_of(indices)) {
      return false;
    }
    for (int i = 1; i < length; ++i) block_.scale[i] = table_step(indexing_.axis + i);
    return true;
  }
  block_.may_be_negative = true;
  block_.wrap = axis_size(indexing_.data, indexing_.axis);
  // Negative indices that the rows share are quicker to wrap once, in a tile.
  return indexing_.validity == IndexValidity::negative && length == 1 &&
         width_of(indices) >= kPositionBytes &&
         (block_.rows.size == 1 || block_.rows.step[kIndex] != 0);
}

void IndexedJob::run(const KernelContext& ctx, const TensorView& indices, int length) {
  block_.columns = nest_[0];
  block_.rows = nest_[1];
  decoder_ = nullptr;
  if (kPreferSize || !choose_direct_kernel(indices, length, table_step(indexing_.axis))) {
    indices_ = &indices;
    tuple_length_ = static_cast<std::uint8_t>(length);
    use_tiles(decode_tensor);
  } else if (nest_.depth() <= 2 && !may_split(ctx)) {
    return kernel_(block_);
  }
  run_all(ctx);
}

// Runs the block's own two loops.
void IndexedJob::run_block(const KernelContext& ctx, const TensorView& indices) {
  note_step(block_.item_bytes);
  nest_.add_outer(block_.columns);
  nest_.add_outer(block_.rows);
  run(ctx, indices, 1);
}

}  // namespace pluck::detail
