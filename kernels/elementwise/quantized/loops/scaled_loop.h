// `scaled_loop<Op, To, From...>` is a `map_loop` whose parameters are a `BinaryScaling`. Those of
// `Op` are made from it in the loop's own registers, which saves both time and stack.
#pragma once

#include "kernels/elementwise/quantized/binary_scaling.h"
#include "kernels/elementwise/quantized/loops/scaler.h"

// clang-format off
PLUCK_EACH_ISA(
template <class Op, class To, class... From>
__attribute__((flatten, noinline)) void scaled_loop(const MapBlock& block, const void* scaling) {
  const auto parameters = Op::Parameters::of(scaling_at(scaling));
  map_loop<Op, To, From...>(block, &parameters);
}
);
// clang-format on
