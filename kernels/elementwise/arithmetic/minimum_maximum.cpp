#include <pluck/arithmetic.h>

#include "kernels/elementwise/arithmetic/float_extremes.h"
#include "kernels/elementwise/arithmetic/number_roles.h"
#include "kernels/elementwise/arithmetic/typed_loops.h"
#include "kernels/elementwise/binary.h"

// clang-format off
PLUCK_EACH_ISA(
template <bool kGreater>
struct Extreme : MapOp<> {
  template <class V>
  V operator()(V a, V b) const {
    if constexpr (std::is_same_v<typename V::Lane, float>) {
      return extreme<kGreater>(a, b);
    } else {
      return kGreater ? vmax(a, b) : vmin(a, b);
    }
  }

  static constexpr bool kHasWordForm = true;
  template <class Lane>
  Word on_words(Word a, Word b) const {
    return select_at_least<Lane>(a, b, kGreater ? a : b, kGreater ? b : a);
  }
};

template <bool kGreater>
MapLoop extreme_loop(Dtype dtype) {
  if (is_built_as_f32(dtype)) return map_loop<Extreme<kGreater>, float, float, float>;
  return integer_loop<Extreme<kGreater>, 2>(dtype);
}
);
// clang-format on

namespace pluck {
using namespace detail;

Error minimum_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out) {
  return binary_widened_out(ctx, "minimum", kAnyNumber, a, b, *out,
                            PLUCK_FOR_ISA(ctx.isa(), extreme_loop<false>)(a.dtype()));
}

Shape minimum_shape(const TensorView& a, const TensorView& b) {
  return binary_shape(kAnyNumber, a, b);
}

ScratchSize minimum_scratch(const TensorView& a, const TensorView& b) {
  return no_scratch(minimum_shape(a, b));
}

Error maximum_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out) {
  return binary_widened_out(ctx, "maximum", kAnyNumber, a, b, *out,
                            PLUCK_FOR_ISA(ctx.isa(), extreme_loop<true>)(a.dtype()));
}

Shape maximum_shape(const TensorView& a, const TensorView& b) {
  return binary_shape(kAnyNumber, a, b);
}

ScratchSize maximum_scratch(const TensorView& a, const TensorView& b) {
  return no_scratch(maximum_shape(a, b));
}

}  // namespace pluck
