#include "kernels/indexing/driver/indexed_job.h"

#include "kernels/indexing/indexing_tuning.h"

namespace pluck::detail {

using tuning::kIndexTile;

IndexedJob::IndexedJob(const Indexing& indexing, const TensorView& table, const TensorView& values,
                       IndexedChooser choose, bool is_scatter, Reduce reduce)
    : is_scatter_(is_scatter),
      width_(Access::width(table)),
      choose_(choose),
      strides_(Access::strides(table)),
      indexing_(indexing) {
  aim_block(block_, table, values, reduce);
}

PLUCK_ALWAYS_INLINE void IndexedJob::run_directly(IndexedBlock& block, std::ptrdiff_t begin,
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
  if (decoder_ != nullptr) return run_through_tiles(block, begin, end);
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

void IndexedJob::run(const KernelContext& ctx, Decoder decoder) {
  decoder_ = decoder;
  block_.index_bytes = kPositionBytes;
  block_.has_pairs = false;
  block_.may_skip = indexing_.validity == IndexValidity::out_of_range &&
                    indexing_.policy.out_of_range == OutOfRange::skip;
  block_.scale = width_;
  block_.plain_limit = PTRDIFF_MAX;
  block_.coding = nullptr;
  block_.columns = nest_[0];
  if (block_.columns.step[kIndex] != 0) block_.columns.step[kIndex] = kPositionBytes;
  block_.rows = nest_[1];
  kernel_ = choose_(block_);
  run_all(ctx);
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

PLUCK_ALWAYS_INLINE void IndexedJob::read_directly(const TensorView& indices) {
  block_.index = bytes_of(indices);
  block_.index_bytes = Access::width(indices);
  block_.scale = table_step(indexing_.axis);
  note_step(block_.scale);
  block_.columns = nest_[0];
  block_.rows = nest_[1];
}

// After `read_directly`: decodes the indices unless a micro-kernel can read them itself.
void IndexedJob::run_or_decode(const KernelContext& ctx, const TensorView& indices, int length) {
  const bool is_plain =
      length == 1 || (length == 2 && table_step(indexing_.axis + 1) == block_.item_bytes);
  if (!is_plain || indexing_.validity != IndexValidity::in_range ||
      (kernel_ = choose_(block_)) == nullptr) {
    indices_ = &indices;
    tuple_length_ = static_cast<std::uint8_t>(length);
    return run(ctx, decode_tensor);
  }
  decoder_ = nullptr;
  if (nest_.depth() <= 2 && !may_split(ctx)) return kernel_(block_);
  run_all(ctx);
}

void IndexedJob::run(const KernelContext& ctx, const TensorView& indices) {
  read_directly(indices);
  if constexpr (kPreferSize) {
    // The bits of a narrower or wider index can look like a position that it does not stand for.
    const IndexCoding how = coding(indices.dtype(), indexing_.axis, false);
    const bool are_plain = (kBuiltIndices & ~dtypes_of_width(kPositionBytes)) == 0 ||
                           how.validity == IndexValidity::in_range ||
                           width_of(indices) == kPositionBytes;
    block_.plain_limit = are_plain ? static_cast<std::size_t>(how.limit) : 0;
    block_.coding = &how;
    kernel_ = choose_(block_);
    run_directly(block_, 0, nest_.count());
    block_.coding = nullptr;
  } else {
    run_or_decode(ctx, indices, 1);
  }
}

void IndexedJob::run(const KernelContext& ctx, const TensorView& indices, int length) {
  if (length == 1) return run(ctx, indices);
  read_directly(indices);
  for (int i = 1; i < length; ++i) note_step(table_step(indexing_.axis + i));
  block_.has_pairs = true;
  block_.second_offset = step_of(indices, indices.rank() - 1);
  run_or_decode(ctx, indices, length);
}

}  // namespace pluck::detail
