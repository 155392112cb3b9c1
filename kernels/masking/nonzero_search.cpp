// SPDX-License-Identifier: Apache-2.0
#include "kernels/masking/nonzero_search.h"

#include "kernels/common/element_bits.h"
#include "kernels/common/flat_elements.h"
#include "kernels/masking/compaction.h"
#include "kernels/masking/loops/hit_predicates.h"

namespace pluck::detail {
namespace {

PLUCK_NOINLINE void write_coordinates_of(const CoordinateList& list, const Shape& shape,
                                         std::ptrdiff_t hit, std::ptrdiff_t position) {
  StridedPointer to = list.at(hit, shape.rank() - 1);
  const std::ptrdiff_t back = -list.axis_step;
  with_width<kBuiltIndices>(list.width, [&](auto bits) PLUCK_INLINE_LAMBDA {
    for (const std::ptrdiff_t* size = shape.end(); --size != shape.begin(); to = to.shifted(back)) {
      const std::ptrdiff_t rest = std::exchange(position, position / *size);
      store(to.get(), static_cast<decltype(bits)>(rest - position * *size));
    }
    store(to.get(), static_cast<decltype(bits)>(position));
  });
}

// The one loop of the size-optimized build. Lists the first `limit` hits or, without a list, counts
// those that are no repeats along a broadcast axis.
std::ptrdiff_t search(const TensorView& data, const CoordinateList* list, std::ptrdiff_t limit) {
  const Shape& shape = data.shape();
  const std::ptrdiff_t length = data.is_dense() ? shape.count() : shape[shape.rank() - 1];
  const std::ptrdiff_t step = data.is_dense() ? width_of(data) : step_of(data, shape.rank() - 1);
  std::ptrdiff_t hits = 0;
  with_width(width_of(data), [&](auto bits) PLUCK_INLINE_LAMBDA {
    const IsNonzero<decltype(bits)> is_hit(data.dtype());
    for (std::ptrdiff_t first = 0; first != shape.count();) {
      const Byte* at = bytes_of(data) + offset_of_index(data, first);
      const bool is_one_test = step == 0 && (list == nullptr || !is_hit(at));
      const std::ptrdiff_t end = first + (is_one_test ? 1 : length);
      std::ptrdiff_t position = first;
      do {
        if (is_hit(at)) {
          if (list != nullptr) write_coordinates_of(*list, shape, hits, position);
          if (++hits == limit) return;
        }
        at = advanced(at, step);
      } while (++position != end);
      first = list != nullptr ? first + length : next_distinct(data, end - 1);
    }
  });
  return hits;
}

// Lists all hits, a matrix of the last axes at a time. Returns their number, or -1 if that does not
// suit the call.
PLUCK_NOINLINE std::ptrdiff_t list_directly(const TensorView& data, const CoordinateList& list) {
  const Shape& shape = data.shape();
  const std::ptrdiff_t width = width_of(data);
  const MatrixLister lister = matrix_lister(width, list.width);
  int column_axis = shape.rank() - 1;
  if (lister == nullptr || step_of(data, column_axis) != width || list.first.step == 0) return -1;
  const int outer_axes = greater(column_axis - 1, 0);
  const std::ptrdiff_t columns = shape[column_axis];
  DenseMatrix matrix{1, step_of(data, outer_axes), columns, columns, data.dtype(), 0};
  if (column_axis > 0) matrix.lines = shape[outer_axes], matrix.row_offset = -list.axis_step;
  const std::ptrdiff_t count = matrix.lines * columns;
  if (matrix.line_step == columns * width && (!PLUCK_THUMB1 || columns == 1)) {
    matrix.length *= std::exchange(matrix.lines, 1);
    // A single column is listed as a single row.
    if (columns == 1) matrix.columns = count, matrix.row_offset *= -1, column_axis = outer_axes;
  }
  if (static_cast<std::size_t>(count) > UINT32_MAX / static_cast<std::size_t>(matrix.columns) ||
      (count < tuning::kLeastNonzeroMatrix ? count != shape.count()
                                           : matrix.length < tuning::kLeastNonzeroLine)) {
    return -1;
  }
  const auto list_one = [&](const Byte* from, StridedPointer to) PLUCK_INLINE_LAMBDA {
    return static_cast<std::ptrdiff_t>(lister(from, to, matrix) - to.address) / to.step;
  };
  if (outer_axes == 0) return list_one(bytes_of(data), list.at(0, column_axis));
  std::ptrdiff_t hits = 0;
  for (std::ptrdiff_t number = 0; number * count != shape.count(); ++number) {
    const auto found =
        list_one(FlatElements{data, {}}.at(number * count), list.at(hits, column_axis));
    std::ptrdiff_t rest = number;
    for (int axis = outer_axes - 1; axis >= 0 && found > 0; rest /= shape[axis--]) {
      fill_indices(list.at(hits, axis), list.width, found, rest % shape[axis]);
    }
    hits += found;
  }
  return hits;
}

}  // namespace

std::ptrdiff_t count_nonzeros(const KernelContext& ctx, const TensorView& data) {
  if (!kPreferSize) return count_hits(nonzero_test(ctx.isa(), data.dtype()), data);
  std::ptrdiff_t hits = search(data, nullptr, 0);
  for (int axis = 0; axis < data.rank(); ++axis) {
    if (Access::strides(data)[axis] == 0) hits *= data.shape()[axis];
  }
  return hits;
}

std::ptrdiff_t list_nonzeros(const KernelContext& ctx, const TensorView& data,
                             const CoordinateList& list, std::ptrdiff_t limit, bool takes_all) {
  if (kPreferSize) return search(data, &list, limit);
  const std::ptrdiff_t item_cost = width_of(data) + 1;
  // Threads would count everything, where one can stop at the limit.
  const bool splits = takes_all && splits_compaction(ctx, data.count(), item_cost);
  if (takes_all && !splits && scans_directly(data.count())) {
    if (const std::ptrdiff_t hits = list_directly(data, list); hits >= 0) return hits;
  }
  const Scan scan(nonzero_test(ctx.isa(), data.dtype()), data, data.shape());
  const auto write = [&](const HitBatch& batch) { write_coordinates(list, data.shape(), batch); };
  const HitConsumer consumer(write);
  return splits ? compact_in_chunks(ctx, scan, item_cost, consumer)
                : compact_range(scan, 0, scan.count(), 0, limit, consumer);
}

}  // namespace pluck::detail
