#include "kernels/indexing/indexed.h"

namespace pluck::detail {
namespace {}  // namespace

void IndexedJob::add_outer(const Loop& loop) {
  if (nest_.depth() == 0 && loop.step[kIndex] == 0 && loop.step[kPlain] == items_.run &&
      loop.step[kIndexed] == items_.run) {
    items_.run *= loop.size;
  } else {
    if (!kPreferSize) note_step(loop.step[kPlain] | loop.step[kIndexed]);
    nest_.add_outer(loop);
  }
}

void IndexedJob::use_tiles(Decoder decoder) {
  decoder_ = decoder;
  items_.index_bytes = kPositionBytes;
  items_.wrap = 0;
  items_.irregular =
      indexing_.survey == Survey::strays && indexing_.policy.out_of_range == OutOfRange::skip;
  Loop columns = nest_[0];
  if (columns.step[kIndex] != 0) columns.step[kIndex] = kPositionBytes;
  if (action_.choose != nullptr) kernel_ = action_.choose(items_, columns);
}

void IndexedJob::use_indices(const TensorView& indices) {
  items_.scale = axis_step(indexed_, indexing_.axis);
  items_.index = bytes_of(indices);
  if constexpr (!kPreferSize) {
    note_step(items_.scale);
    // Negative indices that the rows share are quicker to wrap once, in a tile.
    items_.irregular = indexing_.survey == Survey::wrapped && width_of(indices) >= kPositionBytes &&
                       (nest_[1].size == 1 || nest_[1].step[kIndex] != 0);
    if (indexing_.survey == Survey::clean || items_.irregular) {
      decoder_ = nullptr;
      if (items_.irregular) items_.wrap = axis_size(indexed_, indexing_.axis);
      items_.index_bytes = Access::width(indices);
      if (action_.choose != nullptr) kernel_ = action_.choose(items_, nest_[0]);
      if (action_.choose != nullptr ? kernel_ != nullptr : width_of(indices) >= kPositionBytes) {
        return;
      }
    }
  }
  index_dtype_ = indices.dtype();
  use_tiles([](const IndexedJob& job, std::ptrdiff_t offset, std::ptrdiff_t step,
               std::ptrdiff_t count, std::ptrdiff_t* tile) {
    decode_indices(job.coding(job.index_dtype_, job.indexing_.axis, 1), job.items_.index + offset,
                   step, count, tile);
  });
}

void IndexedJob::use_tuples(const TensorView& indices) {
  if (indexing_.axes == 2 && action_.choose_for_pairs != nullptr &&
      indexing_.survey == Survey::clean &&
      step_of(indices, indices.rank() - 1) == width_of(indices)) {
    items_.scale = step_of(indexed_, indexing_.axis);
    items_.second_scale = step_of(indexed_, indexing_.axis + 1);
    items_.index = bytes_of(indices);
    items_.index_bytes = Access::width(indices);
    note_step(items_.scale | items_.second_scale);
    decoder_ = nullptr;
    kernel_ = action_.choose_for_pairs(items_, nest_[0]);
    if (kernel_ != nullptr) return;
  }
  const Decoder decode_tuples = [](const IndexedJob& job, std::ptrdiff_t offset,
                                   std::ptrdiff_t step, std::ptrdiff_t count,
                                   std::ptrdiff_t* tile) {
    const TensorView& tuples = *job.indexing_.indices;
    const int last = static_cast<int>(job.indexing_.axes) - 1;
    for (int i = last; i >= 0; --i) {
      job.decode_axis(tuples, job.indexing_.axis + i, i == last,
                      offset + i * step_of(tuples, tuples.rank() - 1), step, count, tile);
    }
  };
  use_decoder(decode_tuples, UINT32_MAX >> (32 - indexing_.axes) << indexing_.axis);
}

void IndexedJob::use_decoder(Decoder decoder, std::uint32_t axes) {
  for (int axis = 0; axis < indexed_.rank(); ++axis) {
    if ((axes >> axis & 1U) != 0) note_step(step_of(indexed_, axis));
  }
  items_.scale = width_of(indexed_);
  use_tiles(decoder);
}

// Turns of a loop that moves through the data write to different places, whatever the indices.
// Returns the number of groups.
std::ptrdiff_t IndexedJob::group_writes() {
  const Loop& outermost = nest_[greater(nest_.depth() - 1, 0)];
  const std::ptrdiff_t groups = outermost.step[kIndexed] != 0 ? outermost.size : 1;
  group_ = nest_.count() / groups;
  return groups;
}

// Sets how the block steps through a tile, and how many of the walk's rows one tile serves. Where
// the rows share their indices, or the columns do, those are decoded once.
PLUCK_ALWAYS_INLINE void IndexedJob::lay_out_tile(IndexedBlock& block, const Walk& walk,
                                                  std::ptrdiff_t index_step) const {
  const bool columns_differ = nest_[0].step[kIndex] != 0;
  const Loop& rows = nest_[1];
  block.columns.step[kIndex] = columns_differ ? kPositionBytes : 0;
  const std::ptrdiff_t row_entries = columns_differ ? lesser(walk.columns(), kIndexTile) : 1;
  // Rows that write to the same places must each finish before the next.
  const bool shared =
      !kPreferSize && rows.step[kIndex] == 0 && (!action_.is_write || rows.step[kIndexed] != 0);
  block.rows.step[kIndex] = shared ? 0 : row_entries * kPositionBytes;
  block.rows.size = shared ? walk.rows() : 1;
  // Short rows share a tile if their indices are evenly spaced.
  if (!kPreferSize && !shared && 2 * row_entries <= kIndexTile &&
      rows.step[kIndex] - index_step == (row_entries - 1) * index_step) {
    block.rows.size = kIndexTile / row_entries;
  }
}

// Cuts the walk's block into pieces whose positions fit a tile.
PLUCK_ALWAYS_INLINE void IndexedJob::run_through_tiles(IndexedBlock& block,
                                                       const Walk& walk) const {
  std::ptrdiff_t tile[kIndexTile];
  const Loop& columns = nest_[0];
  const Loop& rows = nest_[1];
  block.index = reinterpret_cast<const Byte*>(tile);
  const std::ptrdiff_t index_step =
      columns.step[kIndex] != 0 ? columns.step[kIndex] : rows.step[kIndex];
  lay_out_tile(block, walk, index_step);
  for (std::ptrdiff_t row = 0, column = 0; row < walk.rows();) {
    if (!kPreferSize) block.rows.size = lesser(block.rows.size, walk.rows() - row);
    block.columns.size = walk.columns() - column;
    std::ptrdiff_t entries = 1;
    if (columns.step[kIndex] != 0) {
      entries = block.columns.size = lesser(block.columns.size, kIndexTile);
    }
    if (!kPreferSize && block.rows.step[kIndex] != 0) entries *= block.rows.size;
    const auto offset = [&](int operand) PLUCK_INLINE_LAMBDA {
      return walk.offset(operand) + row * rows.step[operand] + column * columns.step[operand];
    };
    block.plain = items_.plain + offset(kPlain);
    block.indexed = items_.indexed + offset(kIndexed);
    decoder_(*this, offset(kIndex), index_step, entries, tile);
    kernel_(block);
    column += block.columns.size;
    if (column == walk.columns()) {
      column = 0;
      row += block.rows.size;
    }
  }
}

void IndexedJob::run_items(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
  IndexedBlock block{items_, nest_[0], nest_[1]};
  if (!kPreferSize && decoder_ == nullptr && (end - begin) * group_ == nest_.count() &&
      nest_.depth() <= 2) {
    return kernel_(block);
  }
  for (Walk walk(nest_, begin * group_, end * group_); walk.next_block();) {
    if (kPreferSize || decoder_ != nullptr) {
      run_through_tiles(block, walk);
      continue;
    }
    block.plain = items_.plain + walk.offset(kPlain);
    block.indexed = items_.indexed + walk.offset(kIndexed);
    block.index = items_.index + walk.offset(kIndex);
    block.rows.size = walk.rows();
    block.columns.size = walk.columns();
    kernel_(block);
  }
}

}  // namespace pluck::detail
