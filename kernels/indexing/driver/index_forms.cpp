// The forms with one tensor of indices.
#include "kernels/indexing/driver/index_forms.h"

namespace pluck::detail {

void ByElements::add_loops(IndexedJob& job, const TensorView& values) const {
  for (int i = indices.rank() - 1; i >= 0; --i) {
    const std::ptrdiff_t size = indices.shape()[i];
    if (size == 1) continue;
    job.add_outer(
        {size, {step_of(values, i), i == axis ? 0 : job.table_step(i), step_of(indices, i)}});
  }
}

bool BySlices::check_batch(Call& call, int most_dims) const {
  if (batch_dims < 0 || batch_dims > most_dims) {
    return call.fail(Error::invalid_argument, "batch_dims", batch_dims, most_dims);
  }
  for (int i = 0; i < lesser(batch_dims, data.rank()); ++i) {
    if (!call.same_size(indices.shape()[i], data.shape()[i], "indices", i)) return false;
  }
  return true;
}

bool BySlices::plan_tuples(Call& call) {
  if (!call.input(data, kData, "data") || !call.input(indices, kIndices, "indices") ||
      !check_policy(call, policy)) {
    return false;
  }
  if (--index_rank < 0) return call.fail_rank("indices", 0, 1);
  const std::ptrdiff_t components = indices.shape()[index_rank];
  if ((batch_dims != 0 && !check_batch(call, index_rank)) ||
      !call.size_at_least(components, 1, "indices", index_rank) ||
      !call.size_at_most(components, data.rank() - batch_dims, "indices", index_rank)) {
    return false;
  }
  axis = batch_dims;
  length = static_cast<int>(components);
  return true;
}

void BySlices::build_picked(ShapeBuilder& picked) const {
  if (kPreferSize || axis > 0) picked.append(data.shape(), 0, axis);
  picked.append(indices.shape(), batch_dims, index_rank);
  if (axis + length < data.rank()) picked.append(data.shape(), axis + length, data.rank());
}

void BySlices::add_loops(IndexedJob& job, const TensorView& values) const {
  // The indices' axes are [axis, after) of the values. The data's later ones are `shift` further
  // on.
  const int after = axis + index_rank - batch_dims;
  const int shift = axis + length - after;
  for (int i = values.rank() - 1; i >= 0; --i) {
    Loop loop{values.shape()[i], {}};
    if (loop.size == 1) continue;
    loop.step[kValues] = step_of(values, i);
    if (i >= after) {
      loop.step[kTable] = job.table_step(i + shift);
    } else if (i >= axis) {
      loop.step[kIndex] = step_of(indices, i - axis + batch_dims);
    } else {
      loop.step[kTable] = job.table_step(i);
      if (i < batch_dims) loop.step[kIndex] = step_of(indices, i);
    }
    job.add_outer(loop);
  }
}

}  // namespace pluck::detail
