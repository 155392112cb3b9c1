// SPDX-License-Identifier: Apache-2.0
// The mean of a window, as an `Op` of pool_windows.isa.h.
// clang-format off
#include "kernels/spatial/loops/lane_groups.isa.h"
#include "kernels/spatial/loops/pool_windows.isa.h"
// clang-format on

// Sums in lanes of 32 bits.
template <class Lanes>
struct ByteMean : ByteDivisor {
  static constexpr std::ptrdiff_t kCount = Lanes::kCount, kBytes = kCount;
  using State = decltype(Lanes::all(0));
  using Total = State;

  using ByteDivisor::ByteDivisor;

  static PLUCK_ALWAYS_INLINE State empty() { return Lanes::all(0); }
  static PLUCK_ALWAYS_INLINE State start(std::uintptr_t from) {
    return Lanes::template read<int8_t>(from);
  }
  static PLUCK_ALWAYS_INLINE void add(State& sum, std::uintptr_t from) { sum = sum + start(from); }
  template <int kTaps>
  PLUCK_ALWAYS_INLINE void finish(std::uintptr_t to, State sum) const {
    Lanes::template write<int8_t>(to, (sum * reciprocal + kHalf) >> kShift);
  }

  static PLUCK_ALWAYS_INLINE Total no_total() { return empty(); }
  static PLUCK_ALWAYS_INLINE void add_part(Total& total, State sum) { total = total + sum; }
  PLUCK_ALWAYS_INLINE void finish_total(std::uintptr_t to, Total total) const {
    uint32_t sums[kCount] = {};
    Lanes::template write<int32_t>(address_of(sums), total);
    for (std::size_t i = 0; i < kCount; ++i) write_long_mean(to + i, sums[i]);
  }
};

template <class Lanes>
struct FloatMean {
  static constexpr std::ptrdiff_t kCount = Lanes::kCount, kBytes = 4 * kCount;
  // Each term may cost 2^-24 of the sum of the sizes. Adding up the parts and the lanes, and
  // dividing, cost at most nine more, which leaves the error under 2e-6.
  static constexpr std::ptrdiff_t kMostTerms = 24;
  using State = decltype(Lanes::all(0));
  // Kahan's sum of the parts. An infinity would turn it into NaN, so the plain sum is kept too.
  struct Total {
    State sum, compensation, plain;
  };

  explicit FloatMean(const Window& window) : reciprocal(1 / to_float(window.count())) {}

  PLUCK_ALWAYS_INLINE State empty() const { return Lanes::all(0); }
  PLUCK_ALWAYS_INLINE State start(std::uintptr_t from) const {
    return Lanes::template read<float>(from);
  }
  PLUCK_ALWAYS_INLINE void add(State& sum, std::uintptr_t from) const { sum = sum + start(from); }
  template <int kTaps>
  PLUCK_ALWAYS_INLINE void finish(std::uintptr_t to, State sum) const {
    Lanes::template write<float>(to, sum * reciprocal);
  }

  PLUCK_ALWAYS_INLINE Total no_total() const { return {empty(), empty(), empty()}; }
  PLUCK_ALWAYS_INLINE void add_part(Total& total, State part) const {
    const State corrected = part - total.compensation;
    const State sum = total.sum + corrected;
    total = {sum, (sum - total.sum) - corrected, total.plain + part};
  }
  static PLUCK_ALWAYS_INLINE State sum_of(const Total& total) {
    const auto sum = vcast<int32_t>(total.sum);
    return vcast<float>(select_greater(splat_like(sum, kInfinityBits), sum & INT32_MAX, sum,
                                       vcast<int32_t>(total.plain)));
  }
  PLUCK_ALWAYS_INLINE void finish_total(std::uintptr_t to, const Total& total) const {
    finish<0>(to, sum_of(total));
  }

  float reciprocal;
};

#if !PLUCK_NOW_AVX2
// Only for `pool_in_parts`.
struct HalfMean : FloatMean<OneLane<float>> {
  explicit HalfMean(const Window& window) : FloatMean(window), dtype(window.dtype) {}

  void add(State& sum, std::uintptr_t from) const { sum = sum + read_half(from, dtype); }
  void finish_total(std::uintptr_t to, const Total& total) const {
    write_half(to, dtype, sum_of(total).raw * reciprocal);
  }

  Dtype dtype;
};
#endif

#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
// Sums in lanes of 16 bits.
struct VectorByteMean : ByteDivisor {
  using Lanes = VectorLanes<int16_t>;
  static constexpr std::ptrdiff_t kCount = Lanes::kCount, kBytes = kCount;
  using State = Vec<int16_t>;
  struct Total {
    Vec<int32_t> even, odd;
  };

  using ByteDivisor::ByteDivisor;

  static PLUCK_ALWAYS_INLINE Total widened(State sum) {
    const auto pairs = vcast<int32_t>(sum);
    return {pairs << 16 >> 16, pairs >> 16};
  }

  static PLUCK_ALWAYS_INLINE State empty() { return Lanes::all(0); }
  static PLUCK_ALWAYS_INLINE State start(std::uintptr_t from) { return Lanes::read<int8_t>(from); }
  static PLUCK_ALWAYS_INLINE void add(State& sum, std::uintptr_t from) { sum = sum + start(from); }
  template <int kTaps>
  PLUCK_ALWAYS_INLINE void finish(std::uintptr_t to, State sum) const {
    if constexpr (kTaps == 2 || kTaps == 4) {
      Lanes::write<int8_t>(to, (sum + (sum >> 15) + kTaps / 2) >> kTaps / 2);
    } else {
      const Total sums = widened(sum);
      const auto even = (sums.even * reciprocal + kHalf) >> kShift;
      const auto odd = (sums.odd * reciprocal + kHalf) >> kShift;
      Lanes::write<int8_t>(to, vcast<int16_t>((even & 0xFFFF) | odd << 16));
    }
  }

  static PLUCK_ALWAYS_INLINE Total no_total() { return widened(empty()); }
  static PLUCK_ALWAYS_INLINE void add_part(Total& total, State sum) {
    const Total part = widened(sum);
    total = {total.even + part.even, total.odd + part.odd};
  }
  PLUCK_ALWAYS_INLINE void finish_total(std::uintptr_t to, const Total& total) const {
    uint32_t sums[2][kLanes<uint32_t>];
    vstore(sums[0], vcast<uint32_t>(total.even));
    vstore(sums[1], vcast<uint32_t>(total.odd));
    for (std::size_t i = 0; i < kCount; ++i) write_long_mean(to + i, sums[i % 2][i / 2]);
  }
};

// For `is_long_run`: the lanes lie along the window, and `Single` takes the elements left over.
template <class Op, class Single>
void mean_along_taps(const PoolBlock& block) {
  const Op op(block.window);
  const Single single(block.window);
  const std::ptrdiff_t vectors = block.window.columns.count / Op::kCount;
  const std::ptrdiff_t rest = block.window.columns.count % Op::kCount;
  each_turn(block, [&](std::uintptr_t from, std::uintptr_t to) PLUCK_INLINE_LAMBDA {
    auto sum = single.empty();
    if (rest != 0) add_taps(single, sum, from, {rest, Single::kBytes});
    auto total = op.no_total();
    add_in_parts(op, total, from, {vectors, Op::kBytes});
    if constexpr (Single::kBytes == 1) {
      single.finish_total(to, sum + reduce_sum(total.even + total.odd));
    } else {
      single.template finish<0>(to, sum + reduce_sum(op.sum_of(total)));
    }
  });
}

template <class Lanes>
PLUCK_ALWAYS_INLINE PoolKernel float_mean_kernel(const Window& window, std::ptrdiff_t adjacent) {
  using Op = FloatMean<Lanes>;
  if constexpr (Op::kCount > 1) {
    if (adjacent >= Op::kCount) return vector_kernel<Op>(window, adjacent);
    if (adjacent < 4 && is_long_run<Op>(window))
      return {mean_along_taps<Op, FloatMean<OneLane<float>>>, 1, false};
  }
  return {};
}

// Its loop is null if no vector suits.
PoolKernel vector_mean_kernel(const Window& window, std::ptrdiff_t adjacent) {
  if (is_built_among<PLUCK_BUILD_F32>(window.dtype))
    return float_mean_kernel<FloatLanes>(window, adjacent);
  if (is_built_among<PLUCK_BUILD_I8>(window.dtype)) {
    using Op = VectorByteMean;
    if (adjacent >= Op::kCount) return vector_kernel<Op>(window, adjacent);
    if constexpr (!PLUCK_NOW_AVX2) {
      if (adjacent >= kLanes<int32_t>) return tuned_kernel<ByteMean<VectorLanes<int32_t>>>(window);
      if (is_long_run<Op>(window))
        return {mean_along_taps<Op, ByteMean<OneLane<int32_t>>>, 1, false};
    }
  }
  return {};
}
#endif
