// The engine of every indexed read and write. It walks the items that a set of indices picks, and
// hands them to a micro-kernel: with the indices as they are if they are plain positions, and
// otherwise with positions decoded into a tile on the stack.
#pragma once

#include <pluck/arguments.h>

#include "kernels/common/loop_nest.h"
#include "kernels/indexing/index_check.h"
#include "kernels/indexing/loops/index_decode.h"
#include "kernels/indexing/loops/indexed_block.h"
#include "runtime/parallel.h"

namespace pluck::detail {

// Which axes of the data a call's indices refer to. See index_forms.h.
struct Indexing {
  union {
    const TensorView* indices;
    const TensorList* list;
  };
  // The first indexed axis.
  int axis;
  union {
    int batch_dims;
    // For a list: the elements in the shape that its tensors broadcast to.
    std::ptrdiff_t common_count;
  };
  // The number of indexed axes; for a list, the set of them.
  std::uint32_t axes;
  IndexPolicy policy;
  Survey survey;
};

// What is done with the items: the kernel that `choose` gives, or else the job's own.
struct IndexedAction {
  IndexedChooser choose;
  // Null unless tuples may be handed over in pairs.
  IndexedChooser choose_for_pairs;
  // Writes must reach each place in row-major order.
  bool is_write;
};

class IndexedJob {
 public:
  // Fills `tile` with the positions of `count` items whose index operands are `step` apart from
  // `offset`.
  using Decoder = void (*)(const IndexedJob& job, std::ptrdiff_t offset, std::ptrdiff_t step,
                           std::ptrdiff_t count, std::ptrdiff_t* tile);

  // Left uncleared: the form's `bind` sets the rest.
  PLUCK_ALWAYS_INLINE IndexedJob(const Indexing& indexing, const TensorView& indexed,
                                 const TensorView& plain, const IndexedAction& action,
                                 IndexedKernel kernel = nullptr)
      : indexing_(indexing), indexed_(indexed), action_(action), kernel_(kernel) {
    // Only the side that `action` writes came from a Tensor.
    items_.plain = Access::data(plain);
    items_.indexed = Access::data(indexed);
    items_.run = width_of(indexed);
    items_.dtype = indexed.dtype();
    items_.alignment_bits =
        static_cast<std::uint8_t>(address_of(plain.data()) | address_of(indexed.data()));
    items_.irregular = false;
    items_.wrap = 0;
  }

  const Indexing& indexing() const { return indexing_; }

  // Adds the next axis of the picked shape, from the innermost. Axes along which both sides are
  // contiguous, and the index stays the same, lengthen the items instead.
  void add_outer(const Loop& loop);

  // After the last `add_outer`, one of these says where positions come from. With `indices`, the
  // index operand is a byte offset into them.
  void use_indices(const TensorView& indices);
  void use_tuples(const TensorView& indices);
  // The decoder's positions count elements of the indexed side, along the set of `axes`.
  void use_decoder(Decoder decoder, std::uint32_t axes);

  PLUCK_FAST_INLINE void run(const KernelContext& ctx) {
    // About the bytes that a vector scan reads while one item is found.
    constexpr std::size_t kItemCost = 16;
    const std::ptrdiff_t groups =
        action_.is_write && ctx.executor() != nullptr ? group_writes() : nest_.count();
    const std::size_t cost =
        static_cast<std::size_t>(group_) * (static_cast<std::size_t>(items_.run) + kItemCost);
    parallel_for<&IndexedJob::run_items>(ctx, *this, groups,
                                         static_cast<std::ptrdiff_t>(cost & PTRDIFF_MAX));
  }

  // For decoders: adds `count` indices for `axis` to a tile of positions, or starts the tile.
  PLUCK_ALWAYS_INLINE void decode_axis(const TensorView& indices, int axis, bool starts,
                                       std::ptrdiff_t offset, std::ptrdiff_t step,
                                       std::ptrdiff_t count, std::ptrdiff_t* tile) const {
    const IndexCoding how = coding(indices.dtype(), axis, Access::strides(indexed_)[axis]);
    if (starts && how.stride == 1) {
      return decode_indices(how, bytes_of(indices) + offset, step, count, tile);
    }
    if (starts) __builtin_memset(tile, 0, static_cast<std::size_t>(count) * sizeof *tile);
    add_decoded_indices(how, bytes_of(indices) + offset, step, count, tile);
  }

 private:
  PLUCK_ALWAYS_INLINE IndexCoding coding(Dtype dtype, int axis, std::ptrdiff_t stride) const {
    return {dtype, indexing_.policy, indexing_.survey == Survey::strays, axis_size(indexed_, axis),
            stride};
  }
  void note_step(std::ptrdiff_t step) { items_.alignment_bits |= static_cast<std::uint8_t>(step); }
  void use_tiles(Decoder decoder);
  std::ptrdiff_t group_writes();
  void run_items(int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) const;
  void lay_out_tile(IndexedBlock& block, const Walk& walk, std::ptrdiff_t index_step) const;
  void run_through_tiles(IndexedBlock& block, const Walk& walk) const;

  const Indexing& indexing_;
  const TensorView& indexed_;
  const IndexedAction& action_;
  IndexedKernel kernel_;
  // Null if the kernel reads the indices itself.
  Decoder decoder_;
  // Threads split the items in groups of this many.
  std::ptrdiff_t group_ = 1;
  Dtype index_dtype_;
  IndexedItems items_;
  LoopNest nest_;
};

}  // namespace pluck::detail
