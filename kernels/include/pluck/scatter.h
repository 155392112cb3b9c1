// Writing elements and slices by index. `out` becomes a copy of `data` with the updates applied in
// row-major order. It may be `data` itself, and the call then costs only its updates. With one bad
// index anywhere, nothing is written. Data may have any dtype, which the updates and `out` share;
// to write one value everywhere, pass a broadcast view of it.
//
// Only `Reduce::mean` needs scratch: about 200 bytes, and 4 for each element of `data` (8 with over
// 2^31 updates).
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/index_policy.h>

#include <cstdint>

namespace pluck {

/// How an update meets what is in its place. Integers wrap; floats round after each step, f16 and
/// bf16 too. On bool, `add` and `max` are "or", and `mul` and `min` are "and".
enum class Reduce : std::uint8_t {
  replace,  ///< The last of several updates wins.
  add,
  mul,
  min,   ///< A NaN spreads; a tie keeps what is there.
  max,   ///< Likewise.
  mean,  ///< The sum as `add` gives it, divided by its terms. Integers floor; bool is refused.
};

struct ScatterOptions : WithIndexPolicy<ScatterOptions> {
  Reduce reduce = Reduce::replace;

  constexpr ScatterOptions& set_reduce(Reduce value) {
    reduce = value;
    return *this;
  }
};

struct ScatterElementsOptions : WithIndexPolicy<ScatterElementsOptions> {
  Reduce reduce = Reduce::replace;
  /// Whether a place's original value takes part. If not, its first update replaces it.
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

/// Mirrors `gather_elements_out`, like `torch.scatter` and `scatter_reduce`: with axis 1,
/// `out[i][indices[i][j]] = updates[i][j]`. `updates` may be larger than `indices`.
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

/// Mirrors `gather_out`, like `index_copy`, `index_add` or a write to a KV cache. `updates` has the
/// shape that the gather would give.
/// @in_place out: data
Error scatter_slices_out(KernelContext& ctx, const TensorView& data, const TensorView& indices,
                         const TensorView& updates, int axis, Output out,
                         const ScatterOptions& options = {});
Shape scatter_slices_shape(const TensorView& data, const TensorView& indices,
                           const TensorView& updates, int axis, const ScatterOptions& options = {});
ScratchSize scatter_slices_scratch(const TensorView& data, const TensorView& indices,
                                   const TensorView& updates, int axis,
                                   const ScatterOptions& options = {});

/// Mirrors `gather_nd_out`, like ONNX ScatterND. `updates` has the shape that the gather would
/// give.
/// @in_place out: data
Error scatter_nd_out(KernelContext& ctx, const TensorView& data, const TensorView& indices,
                     const TensorView& updates, Output out, const ScatterOptions& options = {});
Shape scatter_nd_shape(const TensorView& data, const TensorView& indices, const TensorView& updates,
                       const ScatterOptions& options = {});
ScratchSize scatter_nd_scratch(const TensorView& data, const TensorView& indices,
                               const TensorView& updates, const ScatterOptions& options = {});

/// Mirrors `index_out`, like `data[:, i, j] = values`. `values` broadcasts to the shape that the
/// read would give.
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
