// SPDX-License-Identifier: Apache-2.0
/// @file
/// Reads elements and slices by index.
///
/// The data may have any dtype, and `out` has the same one. Indices may have any integer dtype, and
/// the options say what happens to one that is out of range (see `<pluck/index_policy.h>`). These
/// kernels need no scratch memory.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/index_policy.h>

namespace pluck {

/// Options for `gather_out` and `gather_nd_out`.
struct GatherOptions : WithIndexPolicy<GatherOptions> {
  /// The number of leading axes that `data` and `indices` share. Each batch then has its own
  /// indices.
  int batch_dims = 0;

  constexpr GatherOptions& set_batch_dims(int value) {
    batch_dims = value;
    return *this;
  }
};

/// Selects slices along `axis`, like `index_select`, an embedding lookup or ONNX Gather. The
/// result's shape is `data[:axis] + indices[batch_dims:] +
/// data[axis+1:]`, so a scalar index removes the axis. `batch_dims` must not exceed `axis`.
Error gather_out(KernelContext& ctx, const TensorView& data, const TensorView& indices, int axis,
                 Output out, const GatherOptions& options = {});
Shape gather_shape(const TensorView& data, const TensorView& indices, int axis,
                   const GatherOptions& options = {});
ScratchSize gather_scratch(const TensorView& data, const TensorView& indices, int axis,
                           const GatherOptions& options = {});

/// Selects one element per index, like `torch.gather`. For axis 1,
/// `out[i][j] = data[i][indices[i][j]]`.
///
/// `out` has the shape of `indices`. The inputs must have the same rank, except that 0-d and 1-d
/// may be mixed. Along the other axes, `indices` may be smaller than `data`.
Error gather_elements_out(KernelContext& ctx, const TensorView& data, const TensorView& indices,
                          int axis, Output out, const IndexOptions& options = {});
Shape gather_elements_shape(const TensorView& data, const TensorView& indices, int axis,
                            const IndexOptions& options = {});
ScratchSize gather_elements_scratch(const TensorView& data, const TensorView& indices, int axis,
                                    const IndexOptions& options = {});

/// Selects slices by coordinate, like ONNX GatherND. The last axis of `indices` holds tuples of d
/// positions, where d is at least 1. They index the d axes of `data` that follow the batch axes.
/// The result's shape is `indices[:-1] + data[batch_dims+d:]`.
Error gather_nd_out(KernelContext& ctx, const TensorView& data, const TensorView& indices,
                    Output out, const GatherOptions& options = {});
Shape gather_nd_shape(const TensorView& data, const TensorView& indices,
                      const GatherOptions& options = {});
ScratchSize gather_nd_scratch(const TensorView& data, const TensorView& indices,
                              const GatherOptions& options = {});

/// Performs NumPy's advanced indexing, as in `data[:, i, j]`. `axes` is in ascending order, and
/// `indices` has one tensor for each of them. These tensors are broadcast together. Their shape
/// replaces the indexed axes if those are adjacent, and otherwise comes first in the result's
/// shape.
Error index_out(KernelContext& ctx, const TensorView& data, const TensorList& indices,
                const IntList& axes, Output out, const IndexOptions& options = {});
Shape index_shape(const TensorView& data, const TensorList& indices, const IntList& axes,
                  const IndexOptions& options = {});
ScratchSize index_scratch(const TensorView& data, const TensorList& indices, const IntList& axes,
                          const IndexOptions& options = {});

}  // namespace pluck
