// SPDX-License-Identifier: Apache-2.0
/// @file
/// Concatenates, pads and tiles tensors, and updates sliding windows.
///
/// The data may have any dtype, which all tensors of a call share. Values are copied bit for bit.
/// These kernels need no scratch memory.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/tensor_span.h>

#include <cstdint>

namespace pluck {

/// Concatenates one or more tensors along `axis`. They must have the same sizes along all other
/// axes. The number of tensors is not limited by PLUCK_MAX_RANK.
Error concat_out(KernelContext& ctx, TensorSpan data, int axis, Output out);
Shape concat_shape(TensorSpan data, int axis);
ScratchSize concat_scratch(TensorSpan data, int axis);

/// How `pad_out` fills the padding, as in NumPy. Here, n is the size of the axis.
enum class PadMode : std::uint8_t {
  constant,   ///< Fills it with one value.
  reflect,    ///< Mirrors the data without repeating the edge. Adds at most n - 1 per side.
  symmetric,  ///< Mirrors the data and repeats the edge. Adds at most n per side.
  edge,       ///< Repeats the edge element. An empty axis cannot be padded.
};

/// Options for `pad_out`.
struct PadOptions {
  /// How the padding is filled.
  PadMode mode = PadMode::constant;

  constexpr PadOptions& set_mode(PadMode value) {
    mode = value;
    return *this;
  }
};

/// Pads each axis i with `before[i]` elements at its start and `after[i]` at its end. The amounts
/// must not be negative: to crop, slice the view instead.
///
/// In the constant mode, the padding is filled with the scalar `value`, or with zero if that is
/// `none`. For quantized data, pass the zero point.
Error pad_out(KernelContext& ctx, const TensorView& data, const OptionalInput& value,
              const IntList& before, const IntList& after, Output out,
              const PadOptions& options = {});
Shape pad_shape(const TensorView& data, const OptionalInput& value, const IntList& before,
                const IntList& after, const PadOptions& options = {});
ScratchSize pad_scratch(const TensorView& data, const OptionalInput& value, const IntList& before,
                        const IntList& after, const PadOptions& options = {});

/// Repeats the whole tensor `repeats[i]` times along each axis i. An entry of `repeats` may be 0.
Error tile_out(KernelContext& ctx, const TensorView& data, const IntList& repeats, Output out);
Shape tile_shape(const TensorView& data, const IntList& repeats);
ScratchSize tile_scratch(const TensorView& data, const IntList& repeats);

/// Appends `items` to `window` along `axis`, and drops the same number of the oldest positions. The
/// inputs must have the same sizes along all other axes. `out` has the shape of `window`.
/// @in_place out: window
Error slide_out(KernelContext& ctx, const TensorView& window, const TensorView& items, int axis,
                Output out);
Shape slide_shape(const TensorView& window, const TensorView& items, int axis);
ScratchSize slide_scratch(const TensorView& window, const TensorView& items, int axis);

}  // namespace pluck
