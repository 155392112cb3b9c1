// Reading elements and slices by index. Data may have any dtype, which `out` shares; indices may
// have any integer dtype. None of these kernels needs scratch.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/index_policy.h>

namespace pluck {

struct GatherOptions : WithIndexPolicy<GatherOptions> {
  /// The leading axes that data and indices share: each batch has its own indices.
  int batch_dims = 0;

  constexpr GatherOptions& set_batch_dims(int value) {
    batch_dims = value;
    return *this;
  }
};

/// Picks slices along `axis`, like `index_select`, an embedding lookup or ONNX Gather. The shape is
/// `data[:axis] + indices[batch_dims:] + data[axis+1:]`, so a 0-d index drops the axis.
/// `batch_dims` is at most `axis`.
Error gather_out(KernelContext& ctx, const TensorView& data, const TensorView& indices, int axis,
                 Output out, const GatherOptions& options = {});
Shape gather_shape(const TensorView& data, const TensorView& indices, int axis,
                   const GatherOptions& options = {});
ScratchSize gather_scratch(const TensorView& data, const TensorView& indices, int axis,
                           const GatherOptions& options = {});

/// Picks one element for each index, like `torch.gather`: with axis 1,
/// `out[i][j] = data[i][indices[i][j]]`. `out` has the shape of `indices`. The ranks are equal (0-d
/// and 1-d mix), and off the axis `indices` may be smaller than `data`.
Error gather_elements_out(KernelContext& ctx, const TensorView& data, const TensorView& indices,
                          int axis, Output out, const IndexOptions& options = {});
Shape gather_elements_shape(const TensorView& data, const TensorView& indices, int axis,
                            const IndexOptions& options = {});
ScratchSize gather_elements_scratch(const TensorView& data, const TensorView& indices, int axis,
                                    const IndexOptions& options = {});

/// Picks slices by coordinate, like ONNX GatherND. The last axis of `indices` holds tuples of d >=
/// 1 positions, for the axes that follow the batch. The shape is `indices[:-1] +
/// data[batch_dims+d:]`.
Error gather_nd_out(KernelContext& ctx, const TensorView& data, const TensorView& indices,
                    Output out, const GatherOptions& options = {});
Shape gather_nd_shape(const TensorView& data, const TensorView& indices,
                      const GatherOptions& options = {});
ScratchSize gather_nd_scratch(const TensorView& data, const TensorView& indices,
                              const GatherOptions& options = {});

/// Advanced indexing, like `data[:, i, j]`: one tensor of indices for each of the ascending `axes`,
/// broadcast together. Their shape replaces those axes if they are adjacent, and goes first
/// otherwise.
Error index_out(KernelContext& ctx, const TensorView& data, const TensorList& indices,
                const IntList& axes, Output out, const IndexOptions& options = {});
Shape index_shape(const TensorView& data, const TensorList& indices, const IntList& axes,
                  const IndexOptions& options = {});
ScratchSize index_scratch(const TensorView& data, const TensorList& indices, const IntList& axes,
                          const IndexOptions& options = {});

}  // namespace pluck
