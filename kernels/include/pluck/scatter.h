// SPDX-License-Identifier: Apache-2.0
/// @file
/// Writes elements and slices by index.
///
/// `out` becomes a copy of `data` with the updates applied in row-major order. `out` may be `data`
/// itself, in which case only the updates are written. If any index is rejected (see
/// `<pluck/index_policy.h>`), nothing is written. The data may have any dtype, and the updates and
/// `out` have the same one. To write the same value at every index, pass a broadcast view of it.
///
/// Only `Reduce::mean` needs scratch memory: about 200 bytes, plus 4 per element of `data`, or 8
/// per element if there are more than 2^31 updates.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/index_policy.h>

#include <cstdint>

namespace pluck {

/// How an update is combined with the element that it targets. Integers wrap around on overflow.
/// Floats, including f16 and bf16, are rounded after each step. For bool, `add` and `max` are a
/// logical OR, and `mul` and `min` are a logical AND.
enum class Reduce : std::uint8_t {
  replace,  ///< Overwrites the element. The last of several updates wins.
  add,      ///< Adds the update.
  mul,      ///< Multiplies by the update.
  min,      ///< Keeps the smaller value, or the existing one in a tie. NaN propagates.
  max,      ///< Keeps the larger value, or the existing one in a tie. NaN propagates.
  mean,  ///< Divides the result of `add` by the number of terms. Integers round down, and bool is
         ///< rejected.
};

/// Options for `scatter_slices_out`, `scatter_nd_out` and `index_put_out`.
struct ScatterOptions : WithIndexPolicy<ScatterOptions> {
  /// How updates are combined with existing elements.
  Reduce reduce = Reduce::replace;

  constexpr ScatterOptions& set_reduce(Reduce value) {
    reduce = value;
    return *this;
  }
};

/// Options for `scatter_elements_out`.
struct ScatterElementsOptions : WithIndexPolicy<ScatterElementsOptions> {
  /// How updates are combined with existing elements.
  Reduce reduce = Reduce::replace;
  /// If true, an element's original value takes part in the reduction. Otherwise its first update
  /// replaces it.
  bool include_self = true;

  constexpr ScatterElementsOptions& set_reduce(Reduce value) {
    reduce = value;
    return *this;
  }
  constexpr ScatterElementsOptions& set_include_self(bool value) {
    include_self = value;
    return *this;
  }
};

/// Writes one element per index, like `torch.scatter` and `scatter_reduce`. It is the counterpart
/// of `gather_elements_out`: for axis 1, `out[i][indices[i][j]] = updates[i][j]`. `updates` may be
/// larger than `indices`.
/// @in_place out: data
Error scatter_elements_out(KernelContext& ctx, const TensorView& data, const TensorView& indices,
                           const TensorView& updates, int axis, Output out,
                           const ScatterElementsOptions& options = {});
Shape scatter_elements_shape(const TensorView& data, const TensorView& indices,
                             const TensorView& updates, int axis,
                             const ScatterElementsOptions& options = {});
ScratchSize scatter_elements_scratch(const TensorView& data, const TensorView& indices,
                                     const TensorView& updates, int axis,
                                     const ScatterElementsOptions& options = {});

/// Writes slices along `axis`, like `index_copy`, `index_add` or an update of a KV cache. It is the
/// counterpart of `gather_out`, and `updates` has the shape that the gather would return.
/// @in_place out: data
Error scatter_slices_out(KernelContext& ctx, const TensorView& data, const TensorView& indices,
                         const TensorView& updates, int axis, Output out,
                         const ScatterOptions& options = {});
Shape scatter_slices_shape(const TensorView& data, const TensorView& indices,
                           const TensorView& updates, int axis, const ScatterOptions& options = {});
ScratchSize scatter_slices_scratch(const TensorView& data, const TensorView& indices,
                                   const TensorView& updates, int axis,
                                   const ScatterOptions& options = {});

/// Writes slices by coordinate, like ONNX ScatterND. It is the counterpart of `gather_nd_out`, and
/// `updates` has the shape that the gather would return.
/// @in_place out: data
Error scatter_nd_out(KernelContext& ctx, const TensorView& data, const TensorView& indices,
                     const TensorView& updates, Output out, const ScatterOptions& options = {});
Shape scatter_nd_shape(const TensorView& data, const TensorView& indices, const TensorView& updates,
                       const ScatterOptions& options = {});
ScratchSize scatter_nd_scratch(const TensorView& data, const TensorView& indices,
                               const TensorView& updates, const ScatterOptions& options = {});

/// Assigns through advanced indexing, as in `data[:, i, j] = values`. It is the counterpart of
/// `index_out`, and `values` is broadcast to the shape that `index_out` would return.
/// @in_place out: data
Error index_put_out(KernelContext& ctx, const TensorView& data, const TensorView& values,
                    const TensorList& indices, const IntList& axes, Output out,
                    const ScatterOptions& options = {});
Shape index_put_shape(const TensorView& data, const TensorView& values, const TensorList& indices,
                      const IntList& axes, const ScatterOptions& options = {});
ScratchSize index_put_scratch(const TensorView& data, const TensorView& values,
                              const TensorList& indices, const IntList& axes,
                              const ScatterOptions& options = {});

}  // namespace pluck
