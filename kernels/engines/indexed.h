// The engine of every indexed read and write. It walks the items that a set of indices picks, and
// hands them to a micro-kernel: with the indices as they are if they are plain positions, and
// otherwise with positions decoded into a tile on the stack.
#pragma once

#include <pluck/arguments.h>

#include "kernels/engines/index_check.h"
#include "kernels/micro/index_decode.h"
#include "kernels/micro/indexed_block.h"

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

// What is done with the items.
struct IndexedAction {
  IndexedKernel kernel;
  // For pairs of positions, if there is one.
  IndexedKernel pair_kernel;
  // Writes must reach each place in row-major order.
  bool is_write;
  // Whether the kernels take int32_t positions on a 64-bit core.
  bool takes_narrow_positions;
};

class IndexedJob {
 public:
  // Fills `tile` with the positions of `count` items whose index operands are `step` apart from
  // `offset`.
  using Decoder = void (*)(const IndexedJob& job, std::ptrdiff_t offset, std::ptrdiff_t step,
                           std::ptrdiff_t count, std::ptrdiff_t* tile);

  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the form's `bind` sets the rest.
  PLUCK_ALWAYS_INLINE IndexedJob(const Indexing& indexing, const TensorView& indexed,
                                 const TensorView& plain, IndexedAction action)
      : indexing_(indexing), indexed_(indexed), action_(action) {
    // Only the side that `action` writes came from a Tensor.
    block_.plain = Access::data(plain);
    block_.indexed = Access::data(indexed);
    block_.run = width_of(indexed);
    block_.dtype = indexed.dtype();
    block_.narrow_positions = block_.may_skip = false;
  }

  const Indexing& indexing() const { return indexing_; }

  // Adds the next axis of the picked shape, from the innermost. Axes along which both sides are
  // contiguous, and the index stays the same, lengthen the items instead.
  PLUCK_FAST_INLINE void wrap(const Loop& loop) {
    if (nest_.depth() == 0 && loop.step[kIndex] == 0 && loop.step[kPlain] == block_.run &&
        loop.step[kIndexed] == block_.run) {
      block_.run *= loop.size;
    } else {
      nest_.wrap(loop);
    }
  }

  // After the last `wrap`, one of these says where positions come from. With `indices`, the index
  // operand is a byte offset into them.
  void use_indices(const TensorView& indices);
  void use_tuples(const TensorView& indices);
  // The decoder's positions count elements of the indexed side.
  void use_decoder(Decoder decoder);

  void run(const KernelContext& ctx);

  // For decoders: adds `count` indices for `axis` to a tile of positions, or starts the tile.
  void decode_axis(const TensorView& indices, int axis, bool starts, std::ptrdiff_t offset,
                   std::ptrdiff_t step, std::ptrdiff_t count, std::ptrdiff_t* tile) const;

 private:
  bool kernel_reads(const TensorView& indices, int first_axis, int axes);
  IndexCoding coding(const TensorView& indices, int axis, std::ptrdiff_t stride) const;
  void run_in_chunks(const KernelContext& ctx);
  void run_items(int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) const;
  void run_through_tiles(IndexedBlock& block, std::ptrdiff_t index_offset) const;

  const Indexing& indexing_;
  const TensorView& indexed_;
  IndexedAction action_;
  // Null if the kernel reads the indices itself.
  Decoder decoder_;
  const TensorView* indices_;
  // Threads split the items in groups of this many.
  std::ptrdiff_t group_;
  IndexedBlock block_;
  LoopNest nest_;
};

}  // namespace pluck::detail
