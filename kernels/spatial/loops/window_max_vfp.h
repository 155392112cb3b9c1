// SPDX-License-Identifier: Apache-2.0
// The maximum of a window of f32 on a Cortex-M FPU, which takes half the instructions of the
// integer unit if it leaves NaN to a second pass. Include it after window_max.isa.h.
#pragma once

#include "kernels/common/fpu_status_vfp.h"

#if PLUCK_COMPARES_WITH_FPU && !PLUCK_PREFER_SIZE
#define PLUCK_POOLS_WITH_FPU 1

namespace pluck::detail::baseline {
namespace {

// It ignores NaN, but comparing one raises a sticky flag.
struct FpuMax {
  static constexpr std::ptrdiff_t kCount = 1, kBytes = 4, kMostTerms = PTRDIFF_MAX;
  using State = float;

  explicit FpuMax(const Window& /*window*/) {}

  static float empty() { return -__builtin_inff(); }
  static float start(std::uintptr_t from) { return load_at<float>(from); }
  static PLUCK_ALWAYS_INLINE void add(float& state, std::uintptr_t from) {
    __asm__ volatile("vcmpe.f32 %1, %0\n\tvmrs APSR_nzcv, fpscr\n\tit gt\n\tvmovgt.f32 %0, %1"
                     : "+t"(state)
                     : "t"(start(from))
                     : "cc");
  }
  template <int kTaps>
  static void finish(std::uintptr_t to, float state) {
    store_at(to, state);
  }
};

// Writes only the NaNs, so that the sign of a zero does not depend on what else is in its block.
struct NanMax : FloatMax<OneLane<int32_t>, int32_t> {
  using FloatMax::FloatMax;

  template <int kTaps>
  void finish(std::uintptr_t to, const State& state) const {
    const float greatest = bit_cast<float>(result(state).raw);
    if (is_nan(greatest)) store_at(to, greatest);
  }
};

template <class Op>
PLUCK_ALWAYS_INLINE void pool_ignoring_nan(const PoolBlock& block) {
  if (has_shape(block.window, 2, 2)) return pool_small_windows<Op, 2, 2>(block);
  if constexpr (Op::kCount == 1) {
    if (has_shape(block.window, 3, 3)) return pool_small_windows<Op, 3, 3>(block);
    if (has_shape(block.window, 1, 2)) return pool_small_windows<Op, 1, 2>(block);
  }
  pool_any_windows<Op>(block);
}

template <class Op>
void pool_with_fpu(const PoolBlock& block) {
  const std::uint32_t status = fpu_status();
  set_fpu_status(status & ~kInvalidOperation);
  pool_ignoring_nan<Op>(block);
  const bool has_nan = (fpu_status() & kInvalidOperation) != 0;
  set_fpu_status(status);
  if (!has_nan) return;
  PoolBlock lane = block;
  for (int i = 0; i < Op::kCount; ++i, lane.from += 4, lane.to += 4) pool_any_windows<NanMax>(lane);
}

PLUCK_ALWAYS_INLINE PoolKernel fpu_max_kernel(std::ptrdiff_t adjacent) {
  if (!PLUCK_HAS_VECTORS && adjacent >= 4) return {pool_with_fpu<FourWide<FpuMax>>, 4, false};
  return {pool_with_fpu<FpuMax>, 1, false};
}

}  // namespace
}  // namespace pluck::detail::baseline

#endif
