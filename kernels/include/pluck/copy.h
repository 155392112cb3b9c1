// Copying views, and choosing between two. Data may have any dtype, which `out` shares, and keeps
// its exact bits. None of these kernels needs scratch.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

namespace pluck {

/// Copies the elements of any view. Room takes the shape of `data`; into a fixed view, `data`
/// broadcasts to that view's shape. With views this is slice, flip, expand, fill, concatenate and
/// slice update: `copy_out(ctx, row, cache.select(0, position))`. `copy_shape` is that of `data`.
Error copy_out(KernelContext& ctx, const TensorView& data, Output out);
Shape copy_shape(const TensorView& data);
ScratchSize copy_scratch(const TensorView& data);

/// Copies `data.permute(perm)`, like ONNX Transpose or `permute_copy`: axis i of `out` is axis
/// `perm[i]` of `data`. `perm` names each axis once. It cannot work in place. On x86 and NEON, a
/// large transpose (here or in `copy_out`) may take 16 KiB of stack as a buffer.
Error transpose_out(KernelContext& ctx, const TensorView& data, const IntList& perm, Output out);
Shape transpose_shape(const TensorView& data, const IntList& perm);
ScratchSize transpose_scratch(const TensorView& data, const IntList& perm);

/// Takes `a` where `mask` (bool, u8 or i8) is not zero, and `b` elsewhere. All three broadcast
/// together, so with a 0-d `a` this is `masked_fill`. Unlike PyTorch, it promotes no dtype. `out`
/// may be any of the inputs that has its shape, strides and element width.
/// @in_place out: mask, a, b
Error where_out(KernelContext& ctx, const TensorView& mask, const TensorView& a,
                const TensorView& b, Output out);
Shape where_shape(const TensorView& mask, const TensorView& a, const TensorView& b);
ScratchSize where_scratch(const TensorView& mask, const TensorView& a, const TensorView& b);

}  // namespace pluck
