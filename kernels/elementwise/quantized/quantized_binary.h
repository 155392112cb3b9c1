// The five functions of a quantized kernel with two inputs.
#pragma once

#include <pluck/quantized_arithmetic.h>

#include "kernels/common/fixed_point.h"
#include "kernels/common/prepared.h"
#include "kernels/elementwise/binary.h"

namespace pluck::detail {

// What is prepared. A kernel's `DeriveScaling` says what its multipliers are for.
struct BinaryScaling {
  int32_t a_zero_point;
  int32_t b_zero_point;
  int32_t out_zero_point;
  // Whether the inputs change places. The zero points above already have.
  int32_t swaps_inputs;
  Multiplier multipliers[2];
  int32_t low;
  int32_t high;
};

struct BinaryQuantization {
  Quantization a;
  Quantization b;
  Quantization out;
  const FusedClampOptions* clamp = nullptr;
};

// What errors call a tensor's attributes.
struct QuantizationNames {
  Name scale;
  Name zero_point;
};

struct QuantizedBinaryNames {
  BinaryNames inputs;
  QuantizationNames a;
  QuantizationNames b;
};
inline constexpr QuantizedBinaryNames kQuantizedAAndB = {
    kAAndB, {"a_scale", "a_zero_point"}, {"b_scale", "b_zero_point"}};

struct QuantizedBinary {
  const char* name;
  PreparedKind kind;
  Role role;
  const QuantizedBinaryNames* names = &kQuantizedAAndB;
};

inline constexpr Role kI8 = make_role(PLUCK_BUILD_I8, kBuiltData);
inline constexpr Role kI8OrI16 = make_role(PLUCK_BUILD_I8 | PLUCK_BUILD_I16, kBuiltData);

// Sets the multipliers for quantizations that have passed their own checks, or fails.
using DeriveScaling = bool (*)(Call& call, Dtype dtype, const BinaryQuantization& given,
                               BinaryScaling& scaling);

// Writes `out`, which has its shape, whatever `scaling` holds.
using RunScaled = void (*)(const KernelContext& ctx, const TensorView& a, const TensorView& b,
                           const BinaryScaling& scaling, const Tensor& out);

// For the kernels that bring both inputs to half the greater scale, which is then a shift for one
// of them. Makes that one `a`, sets the first multiplier to that of `b`, and returns the scale.
float align_inputs(const BinaryQuantization& given,
                   Multiplier (*ratio)(float dividend, float divisor, int exponent),
                   BinaryScaling& scaling);

// Applies the bounds of `scaling` to `out`.
void clamp_fused(const KernelContext& ctx, const BinaryScaling& scaling, const Tensor& out);

Error quantized_binary_out(KernelContext& ctx, const QuantizedBinary& kernel, const TensorView& a,
                           const TensorView& b, const BinaryQuantization& given, Tensor& out,
                           DeriveScaling derive, RunScaled run);

Shape quantized_binary_shape(const QuantizedBinary& kernel, const TensorView& a,
                             const TensorView& b, const BinaryQuantization& given,
                             DeriveScaling derive);

// The array in each of the kernels' prepared structs.
using BinaryWords = decltype(PreparedAdd::words);

Error quantized_binary_prepare(KernelContext& ctx, const QuantizedBinary& kernel, Dtype dtype,
                               const BinaryQuantization& given, BinaryWords& words,
                               DeriveScaling derive);

Error quantized_binary_run(KernelContext& ctx, const QuantizedBinary& kernel, const TensorView& a,
                           const TensorView& b, const BinaryWords& words, Tensor& out,
                           RunScaled run);

}  // namespace pluck::detail
