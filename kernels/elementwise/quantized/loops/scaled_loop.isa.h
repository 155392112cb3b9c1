// SPDX-License-Identifier: Apache-2.0
// See scaled_loop.h.

template <class Op, class To, class... From>
__attribute__((flatten, noinline)) void scaled_loop(const MapBlock& block, const void* scaling) {
  const auto parameters = Op::Parameters::of(scaling_at(scaling));
  map_loop<Op, To, From...>(block, &parameters);
}
