// The three functions of a kernel whose result has the dtype of its two inputs, which broadcast.
#pragma once

#include "kernels/common/map.h"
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

// `loop` suits the dtype of `a`, if that is a built one of `role`. `out` may be either input.
Error binary_out(KernelContext& ctx, const char* kernel, Role role, const TensorView& a,
                 const TensorView& b, Tensor& out, MapLoop loop, const void* parameters = nullptr,
                 const BinaryNames& names = kAAndB);

// Likewise, but for f16 and bf16 `loop` is that of f32. See `WidenedLoop`.
Error binary_widened_out(KernelContext& ctx, const char* kernel, Role role, const TensorView& a,
                         const TensorView& b, Tensor& out, MapLoop loop,
                         const void* parameters = nullptr, const BinaryNames& names = kAAndB);

Shape binary_shape(Role role, const TensorView& a, const TensorView& b);

}  // namespace pluck::detail
