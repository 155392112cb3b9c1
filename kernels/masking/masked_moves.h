// Moving the elements at the hits of a compaction. No input is empty. A list is a 1-d output that
// has been placed, but that needs no shape yet if it is room.
#pragma once

#include <pluck/context.h>
#include <pluck/tensor.h>

namespace pluck::detail {

// Packs the elements of `data` at the true places of `mask` into the list `out`, and returns their
// number. Both broadcast to `shape`.
std::ptrdiff_t pack_elements(const KernelContext& ctx, const TensorView& data,
                             const TensorView& mask, const Shape& shape, const Tensor& out);

// Likewise with a 1-d mask over the first elements of `data`.
std::ptrdiff_t pack_flattened(const KernelContext& ctx, const TensorView& data,
                              const TensorView& mask, const Tensor& out);

// Packs the slices of `data` along `axis` that the 1-d `mask` picks into `out`, which has its
// shape.
void pack_slices(const KernelContext& ctx, const TensorView& data, const TensorView& mask, int axis,
                 const Tensor& out);

// Writes the elements of `source`, which has enough, in turn to the places of `out` where `mask` is
// true.
void spread_elements(const KernelContext& ctx, const TensorView& source, const TensorView& mask,
                     const Tensor& out);

}  // namespace pluck::detail
