// SPDX-License-Identifier: Apache-2.0
/// @file
/// The complete C++ interface of pluck.
///
/// A program links only the kernels that it calls. Each kernel has three functions:
///
///     Error name_out(ctx, inputs..., attributes..., outputs..., options = {});
///     Shape name_shape(inputs..., attributes..., options = {});
///     ScratchSize name_scratch(inputs..., attributes..., options = {});
///
/// Inputs and outputs are tensors, and attributes are all other arguments. Rarely used attributes
/// are fields of an options struct. Its `set_` functions return the struct, so that they can be
/// chained: `TopkOptions().set_axis(0).set_largest(false)`.
///
/// `name_out` runs the kernel. It validates all arguments before it writes anything, so a call that
/// returns an error leaves its outputs unchanged. The context holds the details of the error. These
/// rules apply to all kernels:
///
/// - Inputs may be views with any strides.
/// - An output must not overlap any other memory of the call, unless the kernel works in place.
///   Such a kernel's comment has an `in_place` line, which names the output and the inputs that may
///   be the same tensor.
/// - A negative axis counts from the end.
/// - A scalar (0-d) tensor acts as one element along axis 0 or -1.
/// - A mask is a bool, u8 or i8 tensor, in which any nonzero element is true.
///
/// `name_shape` and `name_scratch` are the kernel's queries. They need no data (see
/// `TensorView::spec`), and their result carries the error if the inputs or attributes are not
/// valid. `name_shape` returns the shape of the result, or an upper bound if that depends on the
/// data. If the outputs differ in shape, it returns an array with one shape per output.
/// `name_scratch` returns how much temporary memory the call needs from its context.
#pragma once

#include <pluck/activations.h>
#include <pluck/arguments.h>
#include <pluck/arithmetic.h>
#include <pluck/camera.h>
#include <pluck/cast.h>
#include <pluck/compare.h>
#include <pluck/context.h>
#include <pluck/coordinates.h>
#include <pluck/copy.h>
#include <pluck/cumsum.h>
#include <pluck/elementary.h>
#include <pluck/encode.h>
#include <pluck/extremes.h>
#include <pluck/gather.h>
#include <pluck/geometry.h>
#include <pluck/heads.h>
#include <pluck/layout.h>
#include <pluck/lookup.h>
#include <pluck/masked.h>
#include <pluck/nms.h>
#include <pluck/nonzero.h>
#include <pluck/norms.h>
#include <pluck/ordering.h>
#include <pluck/pooling.h>
#include <pluck/quantize.h>
#include <pluck/quantized_arithmetic.h>
#include <pluck/reductions.h>
#include <pluck/registry.h>
#include <pluck/resize.h>
#include <pluck/scatter.h>
#include <pluck/searchsorted.h>
#include <pluck/softmax.h>
#include <pluck/softmax_quantized.h>
#include <pluck/tensor.h>
#include <pluck/unique.h>
