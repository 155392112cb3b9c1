// SPDX-License-Identifier: Apache-2.0
#include "kernels/indexing/driver/scatter_driver.h"

#include "runtime/scratch_layout.h"

namespace pluck::detail {

// `mean` is the last of the reductions.
bool Scatter::check_mean(Call& call) const {
  if (reduce_ != Reduce::mean) {
    return call.fail(Error::invalid_argument, "reduce", static_cast<std::ptrdiff_t>(reduce_));
  }
  return data_.dtype() != Dtype::boolean ||
         call.fail(Error::invalid_dtype, "data", static_cast<std::ptrdiff_t>(Dtype::boolean));
}

Dtype Scatter::count_dtype() const {
  return kWideRegisters && count_ > INT32_MAX ? Dtype::u64 : Dtype::u32;
}

ScratchSize Scatter::scratch() const {
  if (reduce_ != Reduce::mean || count_ == 0) return {};
  const std::size_t bytes = ScratchLayout().add(data_.count(), dtype_size(count_dtype())).bytes();
  return {bytes, bytes};
}

bool Scatter::take_counts(Call& call, Byte*& counts) const {
  ScratchArena arena;
  if (!call.scratch(scratch(), arena)) return false;
  counts = take<Byte>(arena, 0);
  return true;
}

void Scatter::aim_at_counts(IndexedJob& job, Byte* counts, std::ptrdiff_t* strides) const {
  const std::size_t width = dtype_size(count_dtype());
  __builtin_memset(counts, 0, static_cast<std::size_t>(data_.count()) * width);
  std::ptrdiff_t stride = 1;
  for (int axis = greater(data_.rank(), 1) - 1; axis >= 0; --axis) {
    strides[axis] = stride;
    stride *= axis_size(data_, axis);
  }
  job.set_table(counts, count_dtype(), static_cast<std::ptrdiff_t>(width), strides);
}

void Scatter::divide_by_counts(const Tensor& out, const Byte* counts) const {
  const auto width = static_cast<std::ptrdiff_t>(dtype_size(count_dtype()));
  LoopNest nest;
  add_outer_axes(nest, out, 0, out.rank());
  for (Walk walk(nest); walk.next_line(); counts += nest[0].size * width) {
    divide_sums(bytes_of(out) + walk.offset(0), out.dtype(), nest[0], counts, width, include_self_);
  }
}

}  // namespace pluck::detail
