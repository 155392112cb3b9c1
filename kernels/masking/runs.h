// The runs of equal elements in a flattened tensor.
#pragma once

#include <pluck/context.h>
#include <pluck/tensor.h>

namespace pluck::detail {

// Takes time in proportion to the elements in memory, however often a broadcast repeats them.
std::ptrdiff_t count_runs(const KernelContext& ctx, const TensorView& data);

// Packs the first element of each run of `data`, which is not empty, into the 1-d `values`, and
// returns their number. The runs' lengths go to `counts`, unless that is null. Both have been
// placed, but room needs no shape yet.
std::ptrdiff_t pack_runs(const KernelContext& ctx, const TensorView& data, const Tensor& values,
                         const Tensor* counts);

}  // namespace pluck::detail
