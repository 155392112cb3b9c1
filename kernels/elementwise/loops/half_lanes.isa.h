// SPDX-License-Identifier: Apache-2.0
// Runs of 16-bit floats to and from f32, for widened_loop.cpp. The vector forms do not depend on
// the FPU's flush mode, and give the numbers of the scalar ones.

#if PLUCK_HAS_VECTORS
#include "kernels/elementwise/loops/half_vectors.isa.h"
#endif

template <Dtype kDtype>
void widen_run(float* to, std::uintptr_t from, std::ptrdiff_t step, std::ptrdiff_t count) {
  auto left = static_cast<std::size_t>(count);
#if PLUCK_HAS_VECTORS
  if constexpr (kHasFloatVectors && !kPreferSize) {
    constexpr std::size_t kTurn = kLanes<float>;
    if (step == 2 || step == 0) {
      for (std::size_t turns = left / kTurn; turns != 0; --turns) {
        const auto halves = step == 0 ? splat<int32_t>(load_at<uint16_t>(from))
                                      : vload_widened<int32_t, uint16_t>(pointer_to(from));
        vstore(to, vcast<float>(widen_lanes<kDtype>(halves)));
        to += kTurn;
        from += kTurn * static_cast<std::size_t>(step);
        keep_in_register(from);
      }
      left %= kTurn;
    }
  }
#endif
  for (; left != 0; --left, from += static_cast<std::uintptr_t>(step)) {
    *to++ = HalfCodec<kDtype>::widen(load_at<uint16_t>(from));
  }
}

template <Dtype kDtype>
void narrow_run(float* from, std::uintptr_t to, std::ptrdiff_t step, std::ptrdiff_t count) {
  auto left = static_cast<std::size_t>(count);
#if PLUCK_HAS_VECTORS
  if constexpr (kHasFloatVectors && !kPreferSize) {
    constexpr std::size_t kTurn = kLanes<float>;
    if (step == 2) {
      for (std::size_t turns = left / kTurn; turns != 0; --turns) {
        vstore_narrowed<uint16_t>(pointer_to(to),
                                  narrow_lanes<kDtype>(vcast<int32_t>(vload<float>(from))));
        from += kTurn;
        to += 2 * kTurn;
        keep_in_register(to);
      }
      left %= kTurn;
    }
  }
#endif
  for (; left != 0; --left, to += static_cast<std::uintptr_t>(step)) {
    store_at(to, HalfCodec<kDtype>::narrow(*from++));
  }
}

HalfRuns half_runs(Dtype dtype) {
  if (!is_built(Dtype::bf16) || is_built_among<PLUCK_BUILD_F16>(dtype))
    return {widen_run<Dtype::f16>, narrow_run<Dtype::f16>};
  return {widen_run<Dtype::bf16>, narrow_run<Dtype::bf16>};
}
