// SPDX-License-Identifier: Apache-2.0
// Copying one strided view to another: transposes, slices, flips and broadcasts.
#pragma once

#include <pluck/context.h>

#include "kernels/common/loop_nest.h"

namespace pluck::detail {

// Copies `from` to `to`, which has its shape already. `from` broadcasts to it and has its width.
// They are exactly the same elements, which costs nothing, or share no byte. Either may be empty.
void copy_view(const KernelContext& ctx, const TensorView& from, const Tensor& to);

// Likewise, from elements that lie `steps[axis]` bytes apart along each axis of `to`, outside it.
void copy_strided(const KernelContext& ctx, const Byte* from, const std::ptrdiff_t* steps,
                  const Tensor& to);

// Sets every element of `to`, which may be empty, to the aligned one at `element`, outside it.
void fill_view(const KernelContext& ctx, const Tensor& to, const Byte* element);

}  // namespace pluck::detail
