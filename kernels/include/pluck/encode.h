// Turning indices into other forms: one-hot rows, counts, coordinates and flat positions. Indices
// may have any integer dtype. None of these kernels needs scratch.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/index_policy.h>

#include <cstddef>

namespace pluck {

/// Gives each index a row of `depth` elements along `axis`, a new axis of `out`: `values[1]` at the
/// index, and `values[0]` elsewhere. `values` has shape [2] and the dtype of `out`. A skipped index
/// gives a row that is all off, so `OutOfRange::skip` is ONNX OneHot.
/// @size depth
Error one_hot_out(KernelContext& ctx, const TensorView& indices, const TensorView& values,
                  std::ptrdiff_t depth, int axis, Output out, const IndexOptions& options = {});
Shape one_hot_shape(const TensorView& indices, const TensorView& values, std::ptrdiff_t depth,
                    int axis, const IndexOptions& options = {});
ScratchSize one_hot_scratch(const TensorView& indices, const TensorView& values,
                            std::ptrdiff_t depth, int axis, const IndexOptions& options = {});

/// Counts how often each position in [0, size) occurs among all of `indices`. `counts` has shape
/// [size], and an integer dtype that can hold the number of indices. Unlike `torch.bincount`, the
/// size is given, and negative indices count from the end unless the options forbid it.
/// @size size
Error bincount_out(KernelContext& ctx, const TensorView& indices, std::ptrdiff_t size,
                   Output counts, const IndexOptions& options = {});
Shape bincount_shape(const TensorView& indices, std::ptrdiff_t size,
                     const IndexOptions& options = {});
ScratchSize bincount_scratch(const TensorView& indices, std::ptrdiff_t size,
                             const IndexOptions& options = {});

/// Turns row-major positions in `shape` into coordinates, along a new last axis of `shape.size()`
/// (NumPy gives a tuple of arrays instead). A negative position is out of range. The product of
/// `shape` may be up to INT64_MAX on any core. The dtype of `coordinates` must hold the greatest
/// size less one.
Error unravel_index_out(KernelContext& ctx, const TensorView& flat, const IntList& shape,
                        Output coordinates);
Shape unravel_index_shape(const TensorView& flat, const IntList& shape);
ScratchSize unravel_index_scratch(const TensorView& flat, const IntList& shape);

/// The inverse, like `ravel_multi_index`: the last axis of `coordinates` holds one position for
/// each size in `shape`. The dtype of `flat` must hold the product of `shape` less one.
Error ravel_index_out(KernelContext& ctx, const TensorView& coordinates, const IntList& shape,
                      Output flat);
Shape ravel_index_shape(const TensorView& coordinates, const IntList& shape);
ScratchSize ravel_index_scratch(const TensorView& coordinates, const IntList& shape);

}  // namespace pluck
