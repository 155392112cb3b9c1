#include "kernels/engines/indexed.h"

#include "runtime/parallel.h"

namespace pluck::detail {

// Whether the kernel can take the indices, or their low words, as positions.
PLUCK_FAST_INLINE bool IndexedJob::kernel_reads(const TensorView& indices, int first_axis,
                                                int axes) {
  if (kPreferSize || indexing_.survey != Survey::clean) return false;
  if (width_of(indices) >= std::ptrdiff_t{sizeof(std::ptrdiff_t)}) return true;
  bool narrow = kWideRegisters && width_of(indices) == 4 && action_.takes_narrow_positions;
  for (int i = 0; narrow && i < axes; ++i)
    narrow = axis_size(indexed_, first_axis + i) <= INT32_MAX;
  block_.narrow_positions = narrow;
  return narrow;
}

PLUCK_ALWAYS_INLINE IndexCoding IndexedJob::coding(const TensorView& indices, int axis,
                                                   std::ptrdiff_t stride) const {
  return {indices.dtype(), indexing_.policy, indexing_.survey == Survey::strays,
          axis_size(indexed_, axis), stride};
}

void IndexedJob::use_indices(const TensorView& indices) {
  block_.scale = axis_step(indexed_, indexing_.axis);
  block_.index = bytes_of(indices);
  decoder_ = nullptr;
  // Long rows of single elements are quicker from a tile than from every other word.
  const bool wants_tile = !kWideRegisters && width_of(indices) == 8 && block_.run <= 4 &&
                          nest_[0].size >= 8 && nest_[0].step[kIndex] != 0;
  if (!wants_tile && kernel_reads(indices, indexing_.axis, 1)) return;
  indices_ = &indices;
  decoder_ = [](const IndexedJob& job, std::ptrdiff_t offset, std::ptrdiff_t step,
                std::ptrdiff_t count, std::ptrdiff_t* tile) {
    decode_indices(job.coding(*job.indices_, job.indexing_.axis, 1), job.block_.index + offset,
                   step, count, tile);
  };
}

void IndexedJob::use_tuples(const TensorView& indices) {
  const std::ptrdiff_t width = width_of(indices);
  const Loop& columns = nest_[0];
  if (indexing_.axes == 2 && action_.pair_kernel != nullptr &&
      width <= std::ptrdiff_t{sizeof(void*)} && step_of(indices, indices.rank() - 1) == width &&
      columns.step[kIndex] == 2 * width && columns.step[kPlain] == block_.run &&
      columns.step[kIndexed] == 0 && kernel_reads(indices, indexing_.axis, 2)) {
    block_.scale = step_of(indexed_, indexing_.axis);
    block_.second_scale = step_of(indexed_, indexing_.axis + 1);
    block_.index = bytes_of(indices);
    action_.kernel = action_.pair_kernel;
    decoder_ = nullptr;
    return;
  }
  use_decoder([](const IndexedJob& job, std::ptrdiff_t offset, std::ptrdiff_t step,
                 std::ptrdiff_t count, std::ptrdiff_t* tile) {
    const TensorView& tuples = *job.indexing_.indices;
    const int last = static_cast<int>(job.indexing_.axes) - 1;
    for (int i = last; i >= 0; --i) {
      job.decode_axis(tuples, job.indexing_.axis + i, i == last,
                      offset + i * step_of(tuples, tuples.rank() - 1), step, count, tile);
    }
  });
}

void IndexedJob::use_decoder(Decoder decoder) {
  block_.scale = width_of(indexed_);
  decoder_ = decoder;
}

void IndexedJob::decode_axis(const TensorView& indices, int axis, bool starts,
                             std::ptrdiff_t offset, std::ptrdiff_t step, std::ptrdiff_t count,
                             std::ptrdiff_t* tile) const {
  const IndexCoding how = coding(indices, axis, Access::strides(indexed_)[axis]);
  if (starts && how.stride == 1)
    return decode_indices(how, bytes_of(indices) + offset, step, count, tile);
  if (starts) __builtin_memset(tile, 0, static_cast<std::size_t>(count) * sizeof *tile);
  add_decoded_indices(how, bytes_of(indices) + offset, step, count, tile);
}

void IndexedJob::run(const KernelContext& ctx) {
  block_.columns = nest_[0];
  block_.rows = nest_[1];
  if (!kPreferSize && nest_.depth() <= 2 && decoder_ == nullptr && ctx.executor() == nullptr) {
    return action_.kernel(block_);
  }
  run_in_chunks(ctx);
}

void IndexedJob::run_in_chunks(const KernelContext& ctx) {
  std::ptrdiff_t groups = nest_.count();
  group_ = 1;
  if (action_.is_write && ctx.executor() != nullptr) {
    // Turns of a loop that moves through the data write to different places, whatever the indices.
    const Loop& outermost = nest_[greater(nest_.depth() - 1, 0)];
    groups = outermost.step[kIndexed] != 0 ? outermost.size : 1;
    group_ = nest_.count() / groups;
  }
  constexpr std::ptrdiff_t kItemCost = 16;
  const auto cost =
      static_cast<std::size_t>(group_) * static_cast<std::size_t>(block_.run + kItemCost);
  parallel_for<&IndexedJob::run_items>(ctx, *this, groups,
                                       static_cast<std::ptrdiff_t>(cost & PTRDIFF_MAX));
}

// Cuts the block into pieces whose positions fit a tile. Where the rows share their indices, or the
// columns do, those are decoded once.
PLUCK_FAST_INLINE void IndexedJob::run_through_tiles(IndexedBlock& block,
                                                     std::ptrdiff_t index_offset) const {
  constexpr std::ptrdiff_t kEntry = sizeof(std::ptrdiff_t);
  std::ptrdiff_t tile[kIndexTile];
  const Loop& columns = nest_[0];
  const Loop& rows = nest_[1];
  const std::ptrdiff_t all_columns = block.columns.size;
  const std::ptrdiff_t all_rows = block.rows.size;
  Byte* const plain = block.plain;
  Byte* const indexed = block.indexed;

  const bool by_column = columns.step[kIndex] != 0;
  const std::ptrdiff_t most_columns = by_column ? lesser(all_columns, kIndexTile) : all_columns;
  // Rows that write to the same places must each finish before the next.
  const bool shared =
      !kPreferSize && rows.step[kIndex] == 0 && (!action_.is_write || rows.step[kIndexed] != 0);
  const std::ptrdiff_t row_entries = by_column ? most_columns : 1;
  std::ptrdiff_t most_rows = 1;
  if constexpr (!kPreferSize) {
    most_rows = shared ? all_rows : (2 * row_entries > kIndexTile ? 1 : kIndexTile / row_entries);
  }
  block.index = reinterpret_cast<const Byte*>(tile);
  block.columns.step[kIndex] = by_column ? kEntry : 0;
  block.rows.step[kIndex] = shared ? 0 : row_entries * kEntry;
  block.may_skip =
      indexing_.survey == Survey::strays && indexing_.policy.out_of_range == OutOfRange::skip;

  for (std::ptrdiff_t row = 0; row < all_rows; row += block.rows.size) {
    block.rows.size = lesser(most_rows, all_rows - row);
    const std::ptrdiff_t decoded_rows = shared || kPreferSize ? 1 : block.rows.size;
    for (std::ptrdiff_t column = 0; column < all_columns; column += block.columns.size) {
      const std::ptrdiff_t count = lesser(most_columns, all_columns - column);
      const std::ptrdiff_t offset =
          index_offset + row * rows.step[kIndex] + column * columns.step[kIndex];
      const std::ptrdiff_t entries = by_column ? count : 1;
      if (!kPreferSize && !by_column) {
        decoder_(*this, offset, rows.step[kIndex], decoded_rows, tile);
      } else if (decoded_rows == 1 ||
                 rows.step[kIndex] - columns.step[kIndex] == (count - 1) * columns.step[kIndex]) {
        decoder_(*this, offset, columns.step[kIndex], decoded_rows * entries, tile);
      } else {
        for (std::ptrdiff_t i = 0; i < decoded_rows; ++i) {
          decoder_(*this, offset + i * rows.step[kIndex], columns.step[kIndex], count,
                   tile + i * count);
        }
      }
      block.plain = plain + row * rows.step[kPlain] + column * columns.step[kPlain];
      block.indexed = indexed + row * rows.step[kIndexed] + column * columns.step[kIndexed];
      block.columns.size = count;
      action_.kernel(block);
    }
  }
}

void IndexedJob::run_items(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
  IndexedBlock block = block_;
  for (Walk walk(nest_, begin * group_, end * group_); walk.next_block();) {
    block.plain = block_.plain + walk.offset(kPlain);
    block.indexed = block_.indexed + walk.offset(kIndexed);
    block.rows.size = walk.rows();
    block.columns.size = walk.columns();
    if (kPreferSize || decoder_ != nullptr) {
      run_through_tiles(block, walk.offset(kIndex));
    } else {
      block.index = block_.index + walk.offset(kIndex);
      action_.kernel(block);
    }
  }
}

}  // namespace pluck::detail
