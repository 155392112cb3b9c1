// The form with a list of index tensors. They may each have other strides, so the job's index
// operand is the row-major position in their common shape, and the decoder finds each one's
// entries.
#include "kernels/indexing/index_forms.h"

#include "runtime/broadcast.h"

namespace pluck::detail {
namespace {

bool has_axis(std::uint32_t axes, int axis) { return (axes >> axis & 1U) != 0; }

int common_rank(const TensorList& list) {
  int rank = 0;
  for (int i = 0; i < list.size(); ++i) rank = greater(rank, list[i].rank());
  return rank;
}

PLUCK_NOINLINE std::ptrdiff_t common_size(const TensorList& list, int from_end) {
  for (int i = 0; i < list.size(); ++i) {
    if (size_from_end(list[i].shape(), from_end) != 1) {
      return size_from_end(list[i].shape(), from_end);
    }
  }
  return 1;
}

// How many of the data's axes come before the indices' shape.
int axes_before(const Indexing& indexing) {
  const std::uint32_t from_first = indexing.axes >> indexing.axis;
  return (from_first & (from_first + 1)) == 0 ? indexing.axis : 0;
}

bool read_axes(Call& call, const IntList& axes, int data_rank, Indexing& indexing) {
  const TensorList& list = *indexing.list;
  if (!list.ok()) {
    return call.fail({Error::invalid_argument, Access::fault(list)}, "indices", 0, kMaxRank);
  }
  if (list.size() == 0) return call.fail(Error::invalid_argument, "indices");
  if (!axes.ok()) return call.fail({Error::invalid_argument, Cause::bad_list}, "axes", 0, kMaxRank);
  if (axes.size() != list.size()) {
    return call.fail(Error::invalid_argument, "axes", axes.size(), list.size());
  }
  const int rank = greater(data_rank, 1);
  bool ascends = true;
  for (const std::int64_t given : axes) {
    const bool exists = given >= -rank && given < rank;
    const int axis = exists ? static_cast<int>(given < 0 ? given + rank : given) : 0;
    if (!exists || has_axis(indexing.axes, axis)) {
      return call.fail_wide(Error::invalid_axis, "axes", given, data_rank);
    }
    if (indexing.axes == 0) indexing.axis = axis;
    ascends = ascends && indexing.axes >> axis == 0;
    indexing.axes |= std::uint32_t{1} << axis;
  }
  return ascends || call.fail(Error::invalid_argument, "axes");
}

// Evenly spaced entries of a tensor, in bytes.
struct Row {
  std::ptrdiff_t offset;
  std::ptrdiff_t step;
  std::ptrdiff_t length;
};

// The entries of `indices` from row-major `position` of the common shape to the end of that row.
PLUCK_COLD Row row_at(const TensorList& list, const TensorView& indices, std::ptrdiff_t position) {
  Row row{0, 0, PTRDIFF_MAX};
  for (int from_end = 1; from_end <= indices.rank(); ++from_end) {
    const std::ptrdiff_t size = common_size(list, from_end);
    if (size == 1) continue;
    const std::ptrdiff_t step = broadcast_step(indices, indices.rank() - from_end, indices.rank());
    const std::ptrdiff_t coordinate = position % size;
    position /= size;
    row.offset += coordinate * step;
    if (row.length == PTRDIFF_MAX) row = {row.offset, step, size - coordinate};
  }
  return row;
}

// Adds `count` entries of one tensor, from row-major `position` of the common shape on, to the
// tile. Rows are taken one at a time, since the tensor may be broadcast or strided along any axis.
PLUCK_ALWAYS_INLINE void decode_tensor(const IndexedJob& job, const TensorView& indices, int axis,
                                       bool starts, std::ptrdiff_t position, std::ptrdiff_t count,
                                       std::ptrdiff_t* tile) {
  const TensorList& list = *job.indexing().list;
  const bool is_flat = indices.is_dense() && indices.count() == job.indexing().common_count;
  while (count > 0) {
    const Row row = is_flat ? Row{position * width_of(indices), width_of(indices), count}
                            : row_at(list, indices, position);
    const std::ptrdiff_t length = lesser(count, row.length);
    job.decode_axis(indices, axis, starts, row.offset, row.step, length, tile);
    position += length;
    tile += length;
    count -= length;
  }
}

// Items that differ in their indices are neighbours in the common shape, so the step is 1. Its time
// goes to the functions that it calls, and compiling it for size keeps its frame small.
PLUCK_COLD void decode_list(const IndexedJob& job, std::ptrdiff_t position, std::ptrdiff_t /*step*/,
                            std::ptrdiff_t count, std::ptrdiff_t* tile) {
  const TensorList& list = *job.indexing().list;
  int axis = kMaxRank;
  for (int i = list.size() - 1; i >= 0; --i) {
    while (!has_axis(job.indexing().axes, --axis)) {
    }
    decode_tensor(job, list[i], axis, i == list.size() - 1, position, count, tile);
  }
}

}  // namespace

Indexing ByList::indexing_by(const TensorList& list, IndexPolicy policy) {
  Indexing indexing{{nullptr}, 0, {0}, 0, policy, Survey::clean};
  indexing.list = &list;
  return indexing;
}

bool ByList::plan(Call& call, const TensorView& data, const IntList& axes, Indexing& indexing,
                  ShapeBuilder& picked) {
  if (!call.input(data, kData, "data") || !check_policy(call, indexing.policy) ||
      !read_axes(call, axes, data.rank(), indexing)) {
    return false;
  }
  const TensorList& list = *indexing.list;
  for (int i = 0; i < list.size(); ++i) {
    if (!call.input(list[i], kIndices, "indices")) return false;
  }
  const int before = axes_before(indexing);
  picked.append(data.shape(), 0, before);
  std::size_t common_count = 1;
  for (int from_end = common_rank(list); from_end >= 1; --from_end) {
    const std::ptrdiff_t size = common_size(list, from_end);
    for (int i = 0; i < list.size(); ++i) {
      const std::ptrdiff_t own = size_from_end(list[i].shape(), from_end);
      if (own != 1 && !call.same_size(own, size, "indices", list[i].rank() - from_end)) {
        return false;
      }
    }
    picked.append(size);
    common_count *= static_cast<std::size_t>(size);
  }
  // If this wrapped, the picked shape carries an error.
  indexing.common_count = static_cast<std::ptrdiff_t>(common_count);
  for (int axis = before; axis < data.rank(); ++axis) {
    if (!has_axis(indexing.axes, axis)) picked.append(data.shape()[axis]);
  }
  return true;
}

bool ByList::check(Call& call, const TensorView& data, Indexing& indexing) {
  for (int axis = 0, i = 0; i < indexing.list->size(); ++axis) {
    if (!has_axis(indexing.axes, axis)) continue;
    const std::ptrdiff_t limit = axis_size(data, axis);
    if (!check_indices(call, (*indexing.list)[i++], {&limit, 1}, indexing.policy,
                       indexing.survey)) {
      return false;
    }
  }
  return true;
}

void ByList::bind(IndexedJob& job, const TensorView& indexed, const TensorView& plain) {
  const Indexing& indexing = job.indexing();
  const TensorList& list = *indexing.list;
  const int index_rank = common_rank(list);
  const int before = axes_before(indexing);
  const int rank = greater(indexed.rank(), 1) - list.size() + index_rank;
  int picked_axis = rank;
  const auto wrap = [&](std::ptrdiff_t size, std::ptrdiff_t data_step, std::ptrdiff_t index_step) {
    job.add_outer({size, {broadcast_step(plain, --picked_axis, rank), data_step, index_step}});
  };
  const auto wrap_data_axes = [&](int begin, int end) {
    for (int axis = end - 1; axis >= begin; --axis) {
      if (!has_axis(indexing.axes, axis)) wrap(indexed.shape()[axis], step_of(indexed, axis), 0);
    }
  };
  wrap_data_axes(before, indexed.rank());
  std::ptrdiff_t position_step = 1;
  for (int from_end = 1; from_end <= index_rank; ++from_end) {
    const std::ptrdiff_t size = common_size(list, from_end);
    wrap(size, 0, list.size() == 1 ? step_of(list[0], index_rank - from_end) : position_step);
    position_step *= size;
  }
  wrap_data_axes(0, before);
  if (list.size() == 1) {
    job.use_indices(list[0]);
  } else {
    job.use_decoder(decode_list, indexing.axes);
  }
}

}  // namespace pluck::detail
