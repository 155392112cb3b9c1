// SPDX-License-Identifier: Apache-2.0
// The functions of a quantized kernel with two inputs. They are inlined, since a frame of their own
// would take too much stack.
#pragma once

#include "kernels/common/quantized/prepared.h"
#include "kernels/elementwise/binary.h"
#include "kernels/elementwise/quantized/binary_scaling.h"

namespace pluck::detail {

// The base of a kernel's description, which may redeclare these members. It adds `kName`, `kKind`,
//
//   bool derive(call, dtype, given, scaling)   which sets the multipliers of valid scales, or fails
//   MapLoop loop(isa, dtype)                   whose parameters are a `BinaryScaling`
struct QuantizedBinary {
  // Whether it takes i16 beside i8, and a `FusedClampOptions`.
  static constexpr bool kHasI16AndBounds = false;
  static constexpr auto map_inputs = map_pair;
  static constexpr BinaryNames kInputs = kAAndB;
  static constexpr QuantizationNames kNames = {"a_scale", "a_zero_point", "b_scale",
                                               "b_zero_point"};
};

template <class Kernel>
class QuantizedCall {
 public:
  PLUCK_ALWAYS_INLINE static Error out(KernelContext& ctx, const TensorView& a, const TensorView& b,
                                       const BinaryQuantization& given, Tensor& out,
                                       const FusedClampOptions* options = nullptr) {
    Call call(ctx, Kernel::kName);
    BinaryScaling scaling;
    if (check_binary_inputs(call, kRole, a, b, Kernel::kInputs) &&
        plan(call, a.dtype(), given, options, scaling) &&
        place_binary(call, a, b, out, Kernel::kInputs.b)) {
      compute(ctx, a, b, &scaling, out);
    }
    return call.finish();
  }

  static Shape shape(const TensorView& a, const TensorView& b, const BinaryQuantization& given,
                     const FusedClampOptions* options = nullptr) {
    Query query;
    Shape shape;
    BinaryScaling scaling;
    if (plan_binary(query.call(), kRole, a, b, shape)) {
      plan(query.call(), a.dtype(), given, options, scaling);
    }
    return query.answer(shape);
  }

  template <class Prepared>
  static Error prepare(KernelContext& ctx, Dtype dtype, const BinaryQuantization& given,
                       Prepared& prepared, const FusedClampOptions* options = nullptr) {
    Call call(ctx, Kernel::kName);
    BinaryScaling scaling{};
    if (check_dtype(call, dtype, kRole, "dtype") && plan(call, dtype, given, options, scaling)) {
      store_prepared(prepared, Kernel::kKind, dtype, scaling);
    }
    return call.finish();
  }

  template <class Prepared>
  PLUCK_ALWAYS_INLINE static Error run(KernelContext& ctx, const TensorView& a, const TensorView& b,
                                       const Prepared& prepared, Tensor& out) {
    Call call(ctx, Kernel::kName);
    if (check_binary_inputs(call, kRole, a, b, Kernel::kInputs) &&
        check_prepared(call, prepared, Kernel::kKind, a.dtype()) &&
        place_binary(call, a, b, out, Kernel::kInputs.b)) {
      compute(ctx, a, b, &prepared.words[1], out);
    }
    return call.finish();
  }

 private:
  static constexpr Role kRole =
      make_role(PLUCK_BUILD_I8 | (Kernel::kHasI16AndBounds ? PLUCK_BUILD_I16 : 0), kBuiltData);

  PLUCK_NOINLINE static bool plan(Call& call, Dtype dtype, const BinaryQuantization& given,
                                  const FusedClampOptions* options, BinaryScaling& scaling) {
    if (!start_scaling(call, dtype, given, Kernel::kNames, scaling)) return false;
    if constexpr (Kernel::kHasI16AndBounds) {
      const bool has_bounds = options->low || options->high;
      if (has_bounds && !set_bounds(call, dtype, *options, scaling)) return false;
    }
    return Kernel::derive(call, dtype, given, scaling);
  }

  PLUCK_ALWAYS_INLINE static void compute(const KernelContext& ctx, const TensorView& a,
                                          const TensorView& b, const void* scaling,
                                          const Tensor& out) {
    const bool swaps = scaling_at(scaling).swaps_inputs != 0;
    Kernel::map_inputs(ctx, out, swaps ? b : a, swaps ? a : b, Kernel::loop(ctx.isa(), out.dtype()),
                       scaling);
    if constexpr (Kernel::kHasI16AndBounds) {
      const BinaryScaling& given = scaling_at(scaling);
      if (given.low < given.above_high) clamp_fused(ctx, given.low, given.above_high - 1, out);
    }
  }
};

}  // namespace pluck::detail
