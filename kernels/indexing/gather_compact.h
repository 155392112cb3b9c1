// gather and gather_elements for the size-first build. They find each element by division, which
// takes far less flash than the engine of indexed.h, and use no threads.
#pragma once

#include "kernels/indexing/indexed.h"

namespace pluck::detail {

// The indices are checked, and `out` has its shape.
void gather_compactly(const Indexing& indexing, const TensorView& data, const Tensor& out,
                      bool by_elements);

}  // namespace pluck::detail
