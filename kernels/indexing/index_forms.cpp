// The forms with one tensor of indices.
#include "kernels/indexing/index_forms.h"

namespace pluck::detail {
namespace {

// Slices and tuples pick the shape data[:axis] + indices[batch:index_rank] + data[axis+axes:].
PLUCK_ALWAYS_INLINE bool plan_picked_shape(Call& call, const TensorView& data,
                                           const Indexing& indexing, int index_rank,
                                           ShapeBuilder& picked) {
  const Shape& indices = indexing.indices->shape();
  for (int axis = 0; axis < indexing.batch_dims; ++axis) {
    if (!call.same_size(indices[axis], data.shape()[axis], "indices", axis)) return false;
  }
  const int after = indexing.axis + static_cast<int>(indexing.axes);
  if (kPreferSize || indexing.axis > 0) picked.append(data.shape(), 0, indexing.axis);
  picked.append(indices, indexing.batch_dims, index_rank);
  if (after < data.rank()) picked.append(data.shape(), after, data.rank());
  return true;
}

void wrap_picked_axes(IndexedJob& job, const TensorView& indexed, const TensorView& plain,
                      int index_rank) {
  const Indexing& indexing = job.indexing();
  const TensorView& indices = *indexing.indices;
  const int first = indexing.axis;
  const int batch_dims = indexing.batch_dims;
  const int after = first + index_rank - batch_dims;
  const int data_shift = first + static_cast<int>(indexing.axes) - after;
  const int rank = greater(indexed.rank(), 1) - data_shift;
  for (int axis = rank - 1; axis >= 0; --axis) {
    Loop loop;
    loop.step[kIndexed] = loop.step[kIndex] = 0;
    if (axis < first || axis >= after) {
      const int data_axis = axis < first ? axis : axis + data_shift;
      loop.size = indexed.shape()[data_axis];
      loop.step[kIndexed] = step_of(indexed, data_axis);
      if (axis < batch_dims) loop.step[kIndex] = step_of(indices, axis);
    } else {
      loop.size = indices.shape()[axis - first + batch_dims];
      loop.step[kIndex] = step_of(indices, axis - first + batch_dims);
    }
    if (loop.size == 1) continue;
    loop.step[kPlain] = step_of(plain, axis);
    job.add_outer(loop);
  }
}

}  // namespace

bool ByElements::fits_inside(Call& call, const TensorView& inner, const TensorView& outer,
                             int free_axis, Name name) {
  const int rank = greater(outer.rank(), 1);
  if (PLUCK_UNLIKELY(greater(inner.rank(), 1) != rank)) {
    return call.fail_rank(name, inner.rank(), outer.rank());
  }
  for (int axis = 0; axis < rank; ++axis) {
    if (axis != free_axis &&
        !call.size_at_most(axis_size(inner, axis), axis_size(outer, axis), name, axis)) {
      return false;
    }
  }
  return true;
}

void ByElements::bind(IndexedJob& job, const TensorView& indexed, const TensorView& plain) {
  const TensorView& indices = *job.indexing().indices;
  for (int axis = indices.rank() - 1; axis >= 0; --axis) {
    const std::ptrdiff_t size = indices.shape()[axis];
    if (size == 1) continue;
    job.add_outer({size,
                   {step_of(plain, axis), axis == job.indexing().axis ? 0 : step_of(indexed, axis),
                    step_of(indices, axis)}});
  }
  job.use_indices(indices);
}

bool BySlices::plan(Call& call, const TensorView& data, Indexing& indexing, ShapeBuilder& picked) {
  const TensorView& indices = *indexing.indices;
  if (!call.input(data, kData, "data") || !call.input(indices, kIndices, "indices") ||
      !check_policy(call, indexing.policy) || !call.axis(indexing.axis, data.rank())) {
    return false;
  }
  const int most_batch_dims = lesser(indexing.axis, indices.rank());
  if (indexing.batch_dims < 0 || indexing.batch_dims > most_batch_dims) {
    return call.fail(Error::invalid_argument, "batch_dims", indexing.batch_dims, most_batch_dims);
  }
  return plan_picked_shape(call, data, indexing, indices.rank(), picked);
}

void BySlices::bind(IndexedJob& job, const TensorView& indexed, const TensorView& plain) {
  const TensorView& indices = *job.indexing().indices;
  wrap_picked_axes(job, indexed, plain, indices.rank());
  job.use_indices(indices);
}

bool ByTuples::plan(Call& call, const TensorView& data, Indexing& indexing, ShapeBuilder& picked) {
  const TensorView& indices = *indexing.indices;
  if (!call.input(data, kData, "data") || !call.input(indices, kIndices, "indices") ||
      !check_policy(call, indexing.policy)) {
    return false;
  }
  const int tuple_axis = indices.rank() - 1;
  if (tuple_axis < 0) return call.fail_rank("indices", 0, 1);
  if (indexing.batch_dims < 0 || indexing.batch_dims > tuple_axis) {
    return call.fail(Error::invalid_argument, "batch_dims", indexing.batch_dims, tuple_axis);
  }
  const std::ptrdiff_t length = indices.shape()[tuple_axis];
  if (!call.size_at_least(length, 1, "indices", tuple_axis) ||
      !call.size_at_most(length, data.rank() - indexing.batch_dims, "indices", tuple_axis)) {
    return false;
  }
  indexing.axis = indexing.batch_dims;
  indexing.axes = static_cast<std::uint32_t>(length);
  return plan_picked_shape(call, data, indexing, tuple_axis, picked);
}

bool ByTuples::check(Call& call, const TensorView& data, Indexing& indexing) {
  const IndexLimits limits{data.shape().begin() + indexing.axis, static_cast<int>(indexing.axes)};
  return check_indices(call, *indexing.indices, limits, indexing.policy, indexing.survey);
}

void ByTuples::bind(IndexedJob& job, const TensorView& indexed, const TensorView& plain) {
  const TensorView& indices = *job.indexing().indices;
  wrap_picked_axes(job, indexed, plain, indices.rank() - 1);
  if (job.indexing().axes == 1) {
    job.use_indices(indices);
  } else {
    job.use_tuples(indices);
  }
}

}  // namespace pluck::detail
