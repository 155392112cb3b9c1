// SPDX-License-Identifier: Apache-2.0
// Two 16-bit products and their sum in one of Arm's DSP instructions. See weighted_pair.h.
#pragma once

namespace pluck::detail {

PLUCK_ALWAYS_INLINE std::uint32_t weigh_pair(std::uint32_t pair, std::uint32_t weights,
                                             std::uint32_t bias) {
  __asm__("smlad %0, %1, %2, %3" : "=r"(pair) : "r"(pair), "r"(weights), "r"(bias));
  return pair;
}

template <int kShift>
PLUCK_ALWAYS_INLINE std::uint32_t even_bytes(std::uint32_t word) {
  __asm__("uxtb16 %0, %1, ror %2" : "=r"(word) : "r"(word), "n"(kShift));
  return word;
}

template <int kShift>
PLUCK_ALWAYS_INLINE std::uint32_t weigh(std::uint32_t a, std::uint32_t b, std::uint32_t weights,
                                        std::uint32_t bias) {
  __asm__("pkhbt %0, %1, %2, lsl %3" : "=r"(a) : "r"(a >> kShift), "r"(b), "n"(16 - kShift));
  return weigh_pair(a, weights, bias);
}

}  // namespace pluck::detail
