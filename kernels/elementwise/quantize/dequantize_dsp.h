// SPDX-License-Identifier: Apache-2.0
// `dequantize` from dense bytes to f32, on a core with Arm's DSP instructions and an FPU.
// dequantize.cpp includes it after the general loops.
#pragma once

#include "kernels/common/tuning.h"

namespace pluck::detail::baseline {
namespace {

// One instruction picks a byte and adds the offset, and one moves two numbers to the FPU.
#define PLUCK_STEPS_OF(name, extend)                                                               \
  PLUCK_ALWAYS_INLINE Four<float> name(Word bytes, int32_t offset) {                               \
    register float a __asm__("s4"), b __asm__("s5"), c __asm__("s6"), d __asm__("s7");             \
    Word even = 0, odd = 0;                                                                        \
    __asm__(extend " %4, %7, %6\n\t" extend                                                        \
                   " %5, %7, %6, ror #8\n\tvmov %0, %1, %4, %5\n\t" extend                         \
                   " %4, %7, %6, ror #16\n\t" extend " %5, %7, %6, ror #24\n\tvmov %2, %3, %4, %5" \
            : "=t"(a), "=t"(b), "=t"(c), "=t"(d), "=&r"(even), "=&r"(odd)                          \
            : "r"(bytes), "r"(offset));                                                            \
    __asm__(                                                                                       \
        "vcvt.f32.s32 %0, %0\n\tvcvt.f32.s32 %1, %1\n\tvcvt.f32.s32 %2, %2\n\tvcvt.f32.s32 %3, %3" \
        : "+t"(a), "+t"(b), "+t"(c), "+t"(d));                                                     \
    return {{a, b, c, d}};                                                                         \
  }
PLUCK_STEPS_OF(signed_steps_of, "sxtab")
PLUCK_STEPS_OF(unsigned_steps_of, "uxtab")
#undef PLUCK_STEPS_OF

template <class From>
PLUCK_NOINLINE void dequantize_words(const TensorView& data, const Scaling& scaling,
                                     const Tensor& out) {
  constexpr std::ptrdiff_t kTurn = 2 * kWordBytes;
  const auto [scale, zero_point] = scaling.quantization;
  const std::ptrdiff_t rest = data.count() % kTurn;
  std::uintptr_t to = address_of(out.data());
  std::uintptr_t from = address_of(data.data());
  const std::uintptr_t end = from + static_cast<std::uintptr_t>(data.count() - rest);
  do {
    PLUCK_UNROLL(2)
    for (std::ptrdiff_t i = 0; i < kTurn / kWordBytes; ++i, from += kWordBytes) {
      const Word bytes = load_at<Word>(from);
      const auto [a, b, c, d] = (std::is_signed_v<From> ? signed_steps_of(bytes, -zero_point)
                                                        : unsigned_steps_of(bytes, -zero_point))
                                    .of;
      store_four(to, Four<float>{{a * scale, b * scale, c * scale, d * scale}});
    }
  } while (from != end);
  if (rest != 0)
    map_loop<Dequantize, float, From>(one_row(rest, to, sizeof(float), from, 1), &scaling);
}

// Returns whether it has done the call.
PLUCK_ALWAYS_INLINE bool dequantize_dense(const KernelContext& ctx, const TensorView& data,
                                          const Scaling& scaling, const Tensor& out) {
  if (data.count() < tuning::kLeastDequantizedByWords || width_of(data) != 1 ||
      out.dtype() != Dtype::f32 || !data.is_dense() || !out.is_dense() ||
      bytes_to_word(data.data()) != 0 || ctx.executor() != nullptr) {
    return false;
  }
  if (is_built_among<PLUCK_BUILD_I8>(data.dtype())) dequantize_words<int8_t>(data, scaling, out);
  if (is_built_among<PLUCK_BUILD_U8>(data.dtype())) dequantize_words<uint8_t>(data, scaling, out);
  return true;
}

}  // namespace
}  // namespace pluck::detail::baseline
