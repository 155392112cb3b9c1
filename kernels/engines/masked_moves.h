// Moving the elements at a compaction's hits. Outputs have their shapes already, except where only
// their places are passed.
#pragma once

#include "kernels/engines/compaction.h"

namespace pluck::detail {

// The places of the 1-d result in `out`, whether or not room has its shape yet.
PLUCK_ALWAYS_INLINE Places list_places(const Tensor& out) {
  return {address_of(out.data()), out.is_room() ? width_of(out) : step_of(out, 0)};
}

// Packs the hits of `data`, which is operand 1, into `to`, and returns their number.
std::ptrdiff_t pack_elements(Compaction& compaction, const TensorView& data, const Places& to);

// Packs the slices of `data` along `axis` into `out`, which is not empty. The compaction covers
// the mask alone.
void pack_slices(Compaction& compaction, const TensorView& data, int axis, const Tensor& out);

// Writes the elements of `source` in turn to the hits of `out`, which is operand 1.
void spread_elements(Compaction& compaction, const TensorView& source, const Tensor& out);

// Packs the run starts of the tested tensor, which is also operand 1, into `values`, and returns
// their number. The runs' lengths go to `counts`, if that is not null.
std::ptrdiff_t pack_runs(Compaction& compaction, const Tensor& values, const Tensor* counts);

}  // namespace pluck::detail
