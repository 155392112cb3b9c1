// SPDX-License-Identifier: Apache-2.0
// Moving the elements at the hits of a scan, between a tensor that lies under the scan (the sparse
// side) and one that has them in a row (the packed side).
#pragma once

#include "kernels/masking/compaction.h"
#include "kernels/masking/loops/move_hits.h"
#include "runtime/call.h"

namespace pluck::detail {

template <bool kGather>
struct HitMover {
  // Each hit stands for one element. `packed` is made of `parts`.
  template <class... Parts>
  HitMover(const TensorView& view, const Shape& shape, const Parts&... parts)
      : sparse(view, shape), packed(parts...), run{1, 0, 0, width_of(view)} {}

  FlatView sparse;
  FlatView packed;
  HitRun run;

  void operator()(const HitBatch& batch) const;
};

// The true elements of `mask`, broadcast to `count` elements.
std::ptrdiff_t count_true(const KernelContext& ctx, const TensorView& mask, std::ptrdiff_t count);

// Places the 1-d `out` for those, and gives the most that there may be.
bool place_selection(Call& call, const TensorView& mask, std::ptrdiff_t count, const Tensor& out,
                     std::ptrdiff_t& most);

// Packs the elements of `data` where `mask` is true into that list, and returns their number. Each
// is broadcast to its shape and flattened. The mask is not empty, and no longer than the data.
std::ptrdiff_t pack_masked(const KernelContext& ctx, const TensorView& data,
                           const Shape& data_shape, const TensorView& mask, const Shape& mask_shape,
                           const Tensor& out);

// Writes the elements of `source`, which has enough, in turn to `out` where `mask` is true. Neither
// is empty.
void expand_masked(const KernelContext& ctx, const TensorView& source, const TensorView& mask,
                   const Tensor& out);

}  // namespace pluck::detail
