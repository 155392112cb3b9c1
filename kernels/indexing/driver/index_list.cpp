// SPDX-License-Identifier: Apache-2.0
// The form with a list of index tensors. They may each have other strides, so the job's index
// operand is the row-major position in their common shape, and the decoder finds each one's
// entries.
#include "kernels/indexing/driver/index_forms.h"

#include "runtime/broadcast.h"

namespace pluck::detail {
namespace {

int common_rank(const TensorList& list) {
  int rank = 0;
  for (int i = 0; i < list.size(); ++i) rank = greater(rank, list[i].rank());
  return rank;
}

std::ptrdiff_t common_size(const TensorList& list, int from_end) {
  for (int i = 0; i < list.size(); ++i) {
    const std::ptrdiff_t size = size_from_end(list[i].shape(), from_end);
    if (size != 1) return size;
  }
  return 1;
}

// How many of the data's axes come before the indices' shape: none unless the indexed are adjacent.
int axes_before(const ByList& form) {
  const std::uint32_t from_first = form.axes >> form.axis;
  return (from_first & (from_first + 1)) == 0 ? form.axis : 0;
}

bool read_axes(Call& call, const IntList& axes, ByList& form) {
  const TensorList& list = form.list;
  if (!list.ok())
    return call.fail({Error::invalid_argument, Access::fault(list)}, "indices", 0, kMaxRank);
  if (list.size() == 0) return call.fail(Error::invalid_argument, "indices");
  if (!axes.ok()) return call.fail({Error::invalid_argument, Cause::bad_list}, "axes", 0, kMaxRank);
  if (axes.size() != list.size()) {
    return call.fail(Error::invalid_argument, "axes", axes.size(), list.size());
  }
  const int rank = greater(form.data.rank(), 1);
  std::uint32_t seen = 0;
  // The bits that were seen above each axis when it came.
  std::uint32_t later = 0;
  for (const std::int64_t& given : axes) {
    const auto narrow = static_cast<int>(given);
    const int axis = static_cast<int>(wrap_index(narrow, rank));
    if (narrow != given || !is_position(axis, rank) || (seen >> axis & 1U) != 0) {
      return call.fail_wide(Error::invalid_axis, "axes", given, form.data.rank());
    }
    later |= seen >> axis;
    seen |= std::uint32_t{1} << axis;
  }
  form.axis = static_cast<int>(wrap_index(static_cast<int>(axes[0]), rank));
  form.axes = seen;
  return later == 0 || call.fail(Error::invalid_argument, "axes");
}

// Evenly spaced entries of a tensor, in bytes.
struct Row {
  std::ptrdiff_t offset;
  std::ptrdiff_t step;
  std::ptrdiff_t length;
};

// The entries of `indices` from row-major `position` of the common shape to the end of that row.
PLUCK_NOINLINE Row row_at(const TensorList& list, const TensorView& indices,
                          std::ptrdiff_t position) {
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

}  // namespace

// Items that differ in their indices are neighbours in the common shape, so the step is 1. Rows are
// taken one at a time, since a tensor may be broadcast or strided along any axis. The time goes to
// its callees, and compiling it for size keeps its frame small.
PLUCK_COLD void ByList::decode(const IndexedJob& job, std::ptrdiff_t position,
                               std::ptrdiff_t /*step*/, std::ptrdiff_t count,
                               std::ptrdiff_t* tile) {
  const auto& form = static_cast<const ByList&>(job.indexing());
  for (int axis = form.axis, i = 0; i < form.list.size(); ++axis) {
    if (!form.has_axis(axis)) continue;
    const TensorView& indices = form.list[i++];
    const bool is_flat = indices.is_dense() && indices.count() == form.common_count;
    for (std::ptrdiff_t done = 0; done < count;) {
      const Row row = is_flat ? Row{position * width_of(indices), width_of(indices), count}
                              : row_at(form.list, indices, position + done);
      const std::ptrdiff_t length = lesser(count - done, row.length);
      job.decode(indices.dtype(), axis, bytes_of(indices) + row.offset, row.step, length,
                 tile + done);
      done += length;
    }
  }
}

// Appends the shape that the list's tensors broadcast to.
PLUCK_NOINLINE bool ByList::broadcast(Call& call, ShapeBuilder& picked) {
  std::size_t count = 1;
  for (int from_end = common_rank(list); from_end >= 1; --from_end) {
    const std::ptrdiff_t size = common_size(list, from_end);
    for (int i = 0; i < list.size(); ++i) {
      const std::ptrdiff_t own = size_from_end(list[i].shape(), from_end);
      if (own != 1 && !call.same_size(own, size, "indices", list[i].rank() - from_end)) {
        return false;
      }
    }
    picked.append(size);
    count *= static_cast<std::size_t>(size);
  }
  // If this wrapped, the picked shape carries an error.
  common_count = static_cast<std::ptrdiff_t>(count);
  return true;
}

bool ByList::plan(Call& call, const IntList& given_axes, ShapeBuilder& picked) {
  if (!call.input(data, kData, "data") || !check_policy(call, policy) ||
      !read_axes(call, given_axes, *this))
    return false;
  const Shape& first = list[0].shape();
  if (!call.input(list[0], kIndices, "indices")) return false;
  for (int i = 1; i < list.size(); ++i) {
    const TensorView& indices = list[i];
    if (!call.input(indices, kIndices, "indices")) return false;
    if (indices.shape() != first) have_one_shape = false;
  }
  const int before = axes_before(*this);
  if (before > 0) picked.append(data.shape(), 0, before);
  if (have_one_shape) {
    picked.append(first, 0, first.rank());
    common_count = first.count();
  } else if (!broadcast(call, picked)) {
    return false;
  }
  for (int i = before; i < data.rank(); ++i) {
    if (!has_axis(i)) picked.append(data.shape()[i]);
  }
  picked_count = picked.get().count();
  return true;
}

void ByList::add_loops(IndexedJob& job, const TensorView& values) const {
  const int index_rank = common_rank(list);
  const int before = axes_before(*this);
  const int rank = greater(data.rank(), 1) - list.size() + index_rank;
  int data_axis = data.rank();
  std::ptrdiff_t position_step = 1;
  for (int i = rank - 1; i >= 0; --i) {
    Loop loop{0, {broadcast_step(values, i, rank)}};
    const int from_end = before + index_rank - i;
    if (i >= before && from_end > 0) {
      loop.size = common_size(list, from_end);
      loop.step[kIndex] =
          list.size() == 1 ? step_of(list[0], index_rank - from_end) : position_step;
      position_step *= loop.size;
    } else {
      do --data_axis;
      while (has_axis(data_axis));
      loop.size = data.shape()[data_axis];
      loop.step[kTable] = job.table_step(data_axis);
    }
    job.add_outer(loop);
  }
  for (int i = axis; i < data.rank(); ++i) {
    if (has_axis(i)) job.note_step(job.table_step(i));
  }
}

}  // namespace pluck::detail
