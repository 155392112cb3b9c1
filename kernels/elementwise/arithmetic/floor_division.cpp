// SPDX-License-Identifier: Apache-2.0
#include <pluck/arithmetic.h>

#include "kernels/common/checks/data_roles.h"
#include "kernels/common/element_bits.h"
#include "kernels/common/loop_nest.h"
#include "kernels/elementwise/arithmetic/typed_loops.h"
#include "kernels/elementwise/arithmetic/wrapping_quotient_arm.h"
#include "kernels/elementwise/binary.h"

namespace pluck {
namespace detail {
namespace {

// `a / b`, where the least value over -1 stays as it is. In C++ that overflows, and on x86 traps.
template <class T>
T wrapping_quotient(T a, T b) {
  if constexpr (std::is_signed_v<T>) {
#if defined(PLUCK_HAS_WRAPPING_DIVISION)
    if constexpr (sizeof(T) == 4) return divide_wrapping(a, b);
#endif
    if (PLUCK_UNLIKELY(b == -1)) return (Scalar<T>(0) - a).raw;
  }
  return a / b;
}

template <bool kGivesRemainder>
struct FloorDivide : MapOp<> {
  // No instruction set divides vectors of integers, and Thumb-1 calls a function for each element.
  static constexpr MapForm kBestForm =
      kSuperscalar || PLUCK_THUMB1 ? MapForm::single : MapForm::unrolled;

  template <class T>
  Scalar<T> operator()(Scalar<T> a, Scalar<T> b) const {
    // Narrow integers are promoted, and so cannot overflow.
    using Promoted = decltype(a.raw / b.raw);
    using Lane = Scalar<Promoted>;
    Promoted quotient =
        sizeof(T) < sizeof(Promoted) ? a.raw / b.raw : wrapping_quotient<Promoted>(a.raw, b.raw);
    Promoted remainder = (Lane(a.raw) - Lane(quotient) * Lane(b.raw)).raw;
    if constexpr (std::is_signed_v<T>) {
      // All ones if the quotient was rounded up.
      const auto excess = remainder != 0 ? (remainder ^ b.raw) >> (8 * sizeof remainder - 1) : 0;
      quotient += excess;
      remainder += excess & b.raw;
    }
    return static_cast<T>(kGivesRemainder ? remainder : quotient);
  }
};

template <class Bits>
bool line_has_zero(std::uintptr_t at, std::ptrdiff_t step, std::ptrdiff_t count) {
  if (!kPreferSize && step == sizeof(Bits)) {
    for (; count >= 8; count -= 8, at += 8 * sizeof(Bits)) {
      PLUCK_UNROLL(8)
      for (std::size_t i = 0; i < 8; ++i) {
        if (load_at<Bits>(at + i * sizeof(Bits)) == 0) return true;
      }
    }
  }
  for (; count != 0; --count, at += static_cast<std::uintptr_t>(step)) {
    if (load_at<Bits>(at) == 0) return true;
  }
  return false;
}

bool line_has_zero(const Byte* first, std::ptrdiff_t width, std::ptrdiff_t step,
                   std::ptrdiff_t count) {
  bool found = false;
  with_width<kIntegerDtypes & kBuiltData>(width, [&](auto bits) {
    found = line_has_zero<decltype(bits)>(address_of(first), step, count);
  });
  return found;
}

PLUCK_NOINLINE bool has_zero(const TensorView& view) {
  const std::ptrdiff_t width = width_of(view);
  if (view.count() == 0 || view.is_dense())
    return line_has_zero(bytes_of(view), width, width, view.count());
  LoopNest nest;
  for (int axis = view.rank() - 1; axis >= 0; --axis) {
    if (step_of(view, axis) != 0) add_outer_axes(nest, view, axis, axis + 1);
  }
  for (Walk walk(nest); walk.next_line();) {
    if (line_has_zero(bytes_of(view) + walk.offset(0), width, nest[0].step[0], walk.columns()))
      return true;
  }
  return false;
}

Error divide(KernelContext& ctx, const char* kernel, const TensorView& a, const TensorView& b,
             Tensor& out, MapLoop loop) {
  Call call(ctx, kernel);
  Shape shape = Access::uncleared_shape();
  if (plan_binary(call, kIntegerData, a, b, shape) &&
      call.output(out, shape, exactly(a.dtype()), "out", kEitherInput) &&
      (!has_zero(b) || call.fail(Error::invalid_argument, "b"))) {
    set_shape(out, shape);
    map_pair(ctx, out, a, b, loop);
  }
  return call.finish();
}

}  // namespace
}  // namespace detail

using namespace detail;

Error floor_div_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out) {
  return divide(ctx, "floor_div", a, b, *out,
                baseline::integer_loop<FloorDivide<false>, 2>(a.dtype()));
}

Shape floor_div_shape(const TensorView& a, const TensorView& b) {
  return binary_shape(kIntegerData, a, b);
}

ScratchSize floor_div_scratch(const TensorView& a, const TensorView& b) {
  return no_scratch(floor_div_shape(a, b));
}

Error floor_mod_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out) {
  return divide(ctx, "floor_mod", a, b, *out,
                baseline::integer_loop<FloorDivide<true>, 2>(a.dtype()));
}

Shape floor_mod_shape(const TensorView& a, const TensorView& b) {
  return binary_shape(kIntegerData, a, b);
}

ScratchSize floor_mod_scratch(const TensorView& a, const TensorView& b) {
  return no_scratch(floor_mod_shape(a, b));
}

}  // namespace pluck
