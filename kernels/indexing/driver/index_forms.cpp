// SPDX-License-Identifier: Apache-2.0
// The forms with one tensor of indices.
#include "kernels/indexing/driver/index_forms.h"

namespace pluck::detail {

bool ByTensor::check_axis_out_of_line(Call& call) { return check_axis(call); }

void ByElements::run(const KernelContext& ctx, IndexedJob& job, const TensorView& values) const {
  for (int i = indices.rank() - 1; i >= 0; --i) {
    const std::ptrdiff_t size = indices.shape()[i];
    if (size == 1) continue;
    job.add_outer(
        {size, {step_of(values, i), i == axis ? 0 : job.table_step(i), step_of(indices, i)}});
  }
  job.run(ctx, indices);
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
