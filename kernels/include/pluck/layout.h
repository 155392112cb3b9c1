// Joining, padding and repeating tensors. Data may have any dtype, which all tensors of a call
// share, and keeps its exact bits. None of these kernels needs scratch.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/tensor_span.h>

#include <cstdint>

namespace pluck {

/// Joins one or more tensors along `axis`. They have the same sizes along the other axes. The rank
/// limit does not bound their number.
Error concat_out(KernelContext& ctx, TensorSpan data, int axis, Output out);
Shape concat_shape(TensorSpan data, int axis);
ScratchSize concat_scratch(TensorSpan data, int axis);

/// What `pad_out` puts in the margins, as in NumPy.
enum class PadMode : std::uint8_t {
  constant,   ///< One value.
  reflect,    ///< The data mirrored about its edge: at most n - 1 positions on a side.
  symmetric,  ///< Likewise, but the edge repeats: at most n positions on a side.
  edge,       ///< The nearest element. An empty axis cannot grow.
};

struct PadOptions {
  PadMode mode = PadMode::constant;

  constexpr PadOptions& set_mode(PadMode value) {
    mode = value;
    return *this;
  }
};

/// Adds `before[i]` and `after[i]` positions to each axis i. No entry is negative: slice the view
/// to crop. The 0-d `value` fills the margins in the constant mode, and is zero if it is `none`;
/// for quantized data, pass the zero point.
Error pad_out(KernelContext& ctx, const TensorView& data, const OptionalInput& value,
              const IntList& before, const IntList& after, Output out,
              const PadOptions& options = {});
Shape pad_shape(const TensorView& data, const OptionalInput& value, const IntList& before,
                const IntList& after, const PadOptions& options = {});
ScratchSize pad_scratch(const TensorView& data, const OptionalInput& value, const IntList& before,
                        const IntList& after, const PadOptions& options = {});

/// Repeats the whole of `data` `repeats[i]` times along each axis i. An entry may be 0.
Error tile_out(KernelContext& ctx, const TensorView& data, const IntList& repeats, Output out);
Shape tile_shape(const TensorView& data, const IntList& repeats);
ScratchSize tile_scratch(const TensorView& data, const IntList& repeats);

/// Appends `items` to `window` along `axis`, and drops as many of the oldest positions. They have
/// the same sizes along the other axes. `out` has the shape of `window`, and may be `window`
/// itself.
/// @in_place out: window
Error slide_out(KernelContext& ctx, const TensorView& window, const TensorView& items, int axis,
                Output out);
Shape slide_shape(const TensorView& window, const TensorView& items, int axis);
ScratchSize slide_scratch(const TensorView& window, const TensorView& items, int axis);

}  // namespace pluck
