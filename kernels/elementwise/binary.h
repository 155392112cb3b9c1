// SPDX-License-Identifier: Apache-2.0
// The three functions of a kernel whose result has the dtype of its two inputs, which broadcast.
#pragma once

#include "kernels/common/map.h"
#include "kernels/elementwise/loops/widened_loop.h"
#include "runtime/call.h"

namespace pluck::detail {

inline constexpr InputSet kEitherInput = 0b11;

// What errors call the inputs.
struct BinaryNames {
  Name a;
  Name b;
};
inline constexpr BinaryNames kAAndB = {"a", "b"};

// Checks the inputs and finds the result's shape, for a kernel that has more to check.
bool plan_binary(Call& call, Role role, const TensorView& a, const TensorView& b, Shape& shape,
                 const BinaryNames& names = kAAndB);

// The first and the last of such a kernel's checks. If the last passes, it has shaped `out`.
PLUCK_FAST_INLINE bool check_binary_inputs(Call& call, Role role, const TensorView& a,
                                           const TensorView& b, const BinaryNames& names) {
  return call.input(a, role, names.a) && call.input(b, exactly(a.dtype()), names.b);
}
bool place_binary(Call& call, const TensorView& a, const TensorView& b, Tensor& out, Name b_name);

// `loop` suits the dtype of `a`, if that is a built one of `role`. `out` may be either input.
Error binary_out(KernelContext& ctx, const char* kernel, Role role, const TensorView& a,
                 const TensorView& b, Tensor& out, MapLoop loop, const void* parameters = nullptr,
                 const BinaryNames& names = kAAndB);

// Likewise, but for f16 and bf16 `loop` is that of f32.
Error binary_widened_out(KernelContext& ctx, const char* kernel, Role role, const TensorView& a,
                         const TensorView& b, Tensor& out, MapLoop loop,
                         const void* parameters = nullptr, const BinaryNames& names = kAAndB);

// What those two do after their checks. Unlike `map`, they give the loop long rows where an input
// has one element for each of many short ones.
void map_pair(const KernelContext& ctx, const Tensor& out, const TensorView& a, const TensorView& b,
              MapLoop loop, const void* parameters = nullptr);
PLUCK_ALWAYS_INLINE void map_widened(const KernelContext& ctx, const Tensor& out,
                                     const TensorView& a, const TensorView& b, MapLoop loop,
                                     const void* parameters = nullptr) {
  if (is_built_among<kHalfDtypes>(out.dtype()))
    return map_halves(ctx, out, a, &b, loop, parameters);
  map_pair(ctx, out, a, b, loop, parameters);
}

Shape binary_shape(Role role, const TensorView& a, const TensorView& b);

}  // namespace pluck::detail
