// SPDX-License-Identifier: Apache-2.0
/// @file
/// Copying, transposing, and choosing between two tensors.
///
/// The data may have any dtype. `out` has the same dtype, and values are copied bit for bit. These
/// kernels need no scratch memory.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

namespace pluck {

/// Copies the elements of any view. An output from `Tensor::room` takes the shape of `data`, which
/// is also what `copy_shape` returns. If the output has a fixed shape, `data` is broadcast to that
/// shape.
///
/// Together with views, this implements slice, flip, expand, fill, concatenate and slice update.
/// For example, to write one row of a cache, copy into the view that selects that row.
Error copy_out(KernelContext& ctx, const TensorView& data, Output out);
Shape copy_shape(const TensorView& data);
ScratchSize copy_scratch(const TensorView& data);

/// Copies `data` with its axes reordered, like ONNX Transpose or `permute_copy`. Axis i of `out` is
/// axis `perm[i]` of `data`, and `perm` must name each axis once. The kernel cannot work in place.
///
/// On x86 and NEON, a large transpose may use 16 KiB of stack as a buffer. So may `copy_out` of a
/// permuted view.
Error transpose_out(KernelContext& ctx, const TensorView& data, const IntList& perm, Output out);
Shape transpose_shape(const TensorView& data, const IntList& perm);
ScratchSize transpose_scratch(const TensorView& data, const IntList& perm);

/// Takes `a` where `mask` is nonzero, and `b` elsewhere. `mask` is bool, u8 or i8. All three inputs
/// are broadcast together, so with a scalar `a` this is `masked_fill`. Unlike PyTorch, it does not
/// promote dtypes. `out` may be any input that has the same shape, strides and element size.
/// @in_place out: mask, a, b
Error where_out(KernelContext& ctx, const TensorView& mask, const TensorView& a,
                const TensorView& b, Output out);
Shape where_shape(const TensorView& mask, const TensorView& a, const TensorView& b);
ScratchSize where_scratch(const TensorView& mask, const TensorView& a, const TensorView& b);

}  // namespace pluck
