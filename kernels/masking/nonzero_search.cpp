#include "kernels/masking/nonzero_search.h"

#include "kernels/masking/compaction.h"
#include "kernels/masking/loops/hit_predicates.h"
#include "kernels/masking/masking_tuning.h"

namespace pluck::detail {
namespace {

// Where time follows the instruction count, a list of hits costs as much as finding them. So the
// commonest widths, 32-bit data and indices, go straight from dense rows to their coordinates.
constexpr bool kListsDirectly =
    !kSuperscalar && !kWideRegisters && !kPreferSize && kHasWidth<4> && kHasWidth<4, kBuiltIndices>;

bool suits_direct_listing(const TensorView& data, const CoordinateList& list) {
  const int last = data.rank() - 1;
  const std::ptrdiff_t columns = data.shape()[last];
  return width_of(data) == 4 && list.width == 4 && list.first.step != 0 &&
         step_of(data, last) == 4 && columns >= tuning::kLeastNonzeroRow &&
         columns * (last > 0 ? data.shape()[last - 1] : 1) >= tuning::kLeastNonzeroMatrix;
}

// Writes the row of each non-zero element of a matrix, and `axis_step` bytes further on its column.
// With an `axis_step` of 0 only the column remains. Returns the address after the last.
PLUCK_NOINLINE std::uintptr_t list_matrix_hits(StridedPointer line, std::uint32_t rows,
                                               std::uint32_t columns,
                                               IsNonzero<std::uint32_t> is_hit, StridedPointer to,
                                               std::ptrdiff_t axis_step) {
  for (std::uint32_t row = 0; row != rows; ++row, line = line.after(1)) {
    const Byte* at = line.get();
    std::uint32_t column = 0;
    const auto test = [&](std::uint32_t i) {
      if (!is_hit(at + 4 * i)) return;
      store_at(to.address, row);
      store_at(to.shifted(axis_step).address, column + i);
      to = to.after(1);
    };
    for (; column != (columns & ~7U); column += 8, at += 32) {
      PLUCK_UNROLL(8)
      for (std::uint32_t i = 0; i < 8; ++i) test(i);
    }
    for (; column != columns; ++column, at += 4) test(0);
  }
  return to.address;
}

PLUCK_NOINLINE std::ptrdiff_t list_directly(const TensorView& data, const CoordinateList& list) {
  const Shape& shape = data.shape();
  const int rank = data.rank();
  const int outer_axes = greater(rank - 2, 0);
  FlatView matrices(data.data());
  for (int axis = outer_axes - 1; axis >= 0; --axis) {
    matrices.nest.add_outer({shape[axis], {step_of(data, axis)}});
  }
  std::ptrdiff_t hits = 0;
  for (std::ptrdiff_t matrix = 0; matrix < matrices.nest.count(); ++matrix) {
    StridedPointer first;
    matrices.seek(matrix, first);
    const StridedPointer to = list.at(hits, outer_axes);
    const std::uintptr_t end =
        list_matrix_hits({first.address, step_of(data, outer_axes)},
                         static_cast<std::uint32_t>(rank > 1 ? shape[outer_axes] : 1),
                         static_cast<std::uint32_t>(shape[rank - 1]),
                         IsNonzero<std::uint32_t>(data.dtype()), to, rank > 1 ? list.axis_step : 0);
    const std::ptrdiff_t found = static_cast<std::ptrdiff_t>(end - to.address) / to.step;
    std::ptrdiff_t rest = matrix;
    for (int axis = outer_axes - 1; axis >= 0 && found > 0; rest /= shape[axis--]) {
      fill_indices(list.at(hits, axis), list.width, found, rest % shape[axis]);
    }
    hits += found;
  }
  return hits;
}

}  // namespace

std::ptrdiff_t list_nonzeros(const KernelContext& ctx, const TensorView& data,
                             const CoordinateList& list, std::ptrdiff_t limit, bool takes_all) {
  const std::ptrdiff_t item_cost = width_of(data) + 1;
  // Threads would count everything, where one can stop at the limit.
  const bool splits = takes_all && splits_compaction(ctx, data.count(), item_cost);
  if (kListsDirectly && takes_all && !splits && suits_direct_listing(data, list)) {
    return list_directly(data, list);
  }
  const Scan scan{nonzero_test(ctx.isa(), data.dtype()), data.dtype(), false, {data, data.shape()}};
  const auto write = [&](const HitBatch& batch) { write_coordinates(list, data.shape(), batch); };
  const HitConsumer consumer(write);
  return splits ? compact_in_chunks(ctx, scan, item_cost, consumer)
                : compact_range(scan, 0, scan.count(), 0, limit, consumer);
}

}  // namespace pluck::detail
