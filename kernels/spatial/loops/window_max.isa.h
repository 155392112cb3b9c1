// SPDX-License-Identifier: Apache-2.0
// The maximum of a window, as an `Op` of pool_windows.isa.h.
// clang-format off
#include "kernels/spatial/loops/lane_groups.isa.h"
#include "kernels/spatial/loops/pool_windows.isa.h"
// clang-format on

template <class Lanes>
struct ByteMax {
  static constexpr std::ptrdiff_t kCount = Lanes::kCount, kBytes = kCount, kMostTerms = PTRDIFF_MAX;
  using State = decltype(Lanes::all(0));

  explicit ByteMax(const Window& /*window*/) {}

  PLUCK_ALWAYS_INLINE State empty() const { return Lanes::all(INT8_MIN); }
  PLUCK_ALWAYS_INLINE State start(std::uintptr_t from) const {
    return Lanes::template read<int8_t>(from);
  }
  PLUCK_ALWAYS_INLINE void add(State& state, std::uintptr_t from) const {
    state = vmax(state, start(from));
  }
  template <int kTaps>
  PLUCK_ALWAYS_INLINE void finish(std::uintptr_t to, State state) const {
    Lanes::template write<int8_t>(to, state);
  }
};

// Three extremes of the floats' bits cost less than a key for each. As signed integers, the
// greatest is right unless all are negative, and then the least is. A positive NaN is the greatest
// of those, and a negative one the greatest as unsigned.
template <class Lanes, class Element>
struct FloatMax {
  static constexpr std::ptrdiff_t kCount = Lanes::kCount, kBytes = kCount * sizeof(Element);
  static constexpr std::ptrdiff_t kMostTerms = PTRDIFF_MAX;
  struct State {
    typename Lanes::template Of<int32_t> greatest, least;
    typename Lanes::template Of<uint32_t> greatest_unsigned;
  };

  explicit FloatMax(const Window& window)
      : minus_infinity(std::numeric_limits<Element>::min() |
                       static_cast<Element>(infinity_bits<Wrapping<Element>>(window.dtype))) {}

  PLUCK_ALWAYS_INLINE State empty() const {
    return {Lanes::all(INT32_MIN), Lanes::all(INT32_MAX), vcast<uint32_t>(Lanes::all(0))};
  }
  PLUCK_ALWAYS_INLINE State start(std::uintptr_t from) const {
    const auto bits = Lanes::template read<Element>(from);
    return {bits, bits, vcast<uint32_t>(bits)};
  }
  PLUCK_ALWAYS_INLINE void add(State& state, std::uintptr_t from) const {
    const auto bits = Lanes::template read<Element>(from);
    state = {vmax(state.greatest, bits), vmin(state.least, bits),
             vmax(state.greatest_unsigned, vcast<uint32_t>(bits))};
  }
  PLUCK_ALWAYS_INLINE auto result(const State& state) const {
    const auto number = select_greater(Lanes::all(0), state.greatest, state.least, state.greatest);
    return vcast<int32_t>(select_greater(state.greatest_unsigned,
                                         vcast<uint32_t>(Lanes::all(minus_infinity)),
                                         state.greatest_unsigned, vcast<uint32_t>(number)));
  }
  template <int kTaps>
  PLUCK_ALWAYS_INLINE void finish(std::uintptr_t to, const State& state) const {
    Lanes::template write<Element>(to, result(state));
  }

  int32_t minus_infinity;
};

// With loops for the two passes of a large window too.
template <class Op>
PLUCK_ALWAYS_INLINE PoolKernel packed_max_kernel(const Window& window, std::ptrdiff_t adjacent) {
  if (!kSuperscalar && adjacent >= tuning::kShortImageLoop * Op::kCount) {
    if (has_shape(window, 1, 3)) return {pool_packed_lines<Op, 3>, Op::kCount, true};
    if (has_shape(window, 1, 4)) return {pool_packed_lines<Op, 4>, Op::kCount, true};
    if (has_shape(window, 1, 5)) return {pool_packed_lines<Op, 5>, Op::kCount, true};
  }
  return vector_kernel<Op>(window, adjacent);
}

#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
// For `is_long_run`: the lanes lie along the window, and `Single` then pools their results.
template <class Op, class Single>
void max_along_taps(const PoolBlock& block) {
  const Op op(block.window);
  const Single single(block.window);
  const std::ptrdiff_t count = block.window.columns.count;
  each_turn(block, [&](std::uintptr_t from, std::uintptr_t to) PLUCK_INLINE_LAMBDA {
    auto state = op.start(from + static_cast<std::size_t>(count * Single::kBytes - Op::kBytes));
    add_taps(op, state, from, {(count - 1) / Op::kCount, Op::kBytes});
    alignas(int32_t) Byte lanes[Op::kBytes];
    std::uintptr_t lane = address_of(lanes);
    op.template finish<0>(lane, state);
    auto greatest = single.empty();
    add_taps(single, greatest, lane, {Op::kCount, Single::kBytes});
    single.template finish<0>(to, greatest);
  });
}

// Its loop is null if no vector suits.
PoolKernel vector_max_kernel(const Window& window, std::ptrdiff_t adjacent) {
  if (is_built_among<PLUCK_BUILD_I8>(window.dtype)) {
    using Op = ByteMax<VectorLanes<int8_t>>;
    if (adjacent >= Op::kCount) return packed_max_kernel<Op>(window, adjacent);
    if constexpr (!PLUCK_NOW_AVX2) {
      // Wider lanes serve fewer channels.
      if (adjacent >= kLanes<int16_t>) return tuned_kernel<ByteMax<VectorLanes<int16_t>>>(window);
      if (adjacent >= kLanes<int32_t>) return tuned_kernel<ByteMax<VectorLanes<int32_t>>>(window);
      if (is_long_run<Op>(window)) return {max_along_taps<Op, ByteMax<OneLane<int32_t>>>, 1, false};
    }
  } else if (is_built_among<PLUCK_BUILD_F32>(window.dtype)) {
    using Op = FloatMax<VectorLanes<int32_t>, int32_t>;
    if (adjacent >= Op::kCount) return vector_kernel<Op>(window, adjacent);
    if (adjacent < 4 && is_long_run<Op>(window))
      return {max_along_taps<Op, FloatMax<OneLane<int32_t>, int32_t>>, 1, false};
  }
  return {};
}
#endif
