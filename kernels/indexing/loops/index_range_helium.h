// SPDX-License-Identifier: Apache-2.0
// `all_at_most` on Helium, where a tail-predicated loop takes any count at next to no set-up.
#pragma once

#include "platform/vector/vector.h"

namespace pluck::detail {

template <class Lane>
PLUCK_ALWAYS_INLINE bool vectors_at_most(const Byte* from, std::ptrdiff_t count, Lane even,
                                         Lane odd) {
  using namespace baseline;
  auto bytes = static_cast<std::size_t>(count) * sizeof(Lane);
  Vec<Lane> most = splat<Lane>(0);
  if constexpr (!kPreferSize) {
    constexpr std::size_t kGroup = 8;
    for (std::size_t turns = bytes / (kGroup * kVectorBytes); turns != 0; --turns) {
      PLUCK_UNROLL(8)
      for (std::size_t i = 0; i < kGroup; ++i) {
        most = vmax(most, vload<Lane>(from));
        // Otherwise GCC works out each address by a separate instruction.
        keep_in_register(from += kVectorBytes);
      }
    }
    bytes %= kGroup * kVectorBytes;
  }
  auto lanes = native(most);
  __asm__(
      "wlstp.8 lr, %2, 2f\n"
      "1:\tvldrb.u8 q0, [%1], #16\n\t"
      "vmax.u%c3 %q0, %q0, q0\n\t"
      "letp lr, 1b\n"
      "2:"
      : "+w"(lanes), "+&r"(from)
      : "r"(bytes), "i"(8 * sizeof(Lane))
      : "lr", "q0", "memory");
  std::uint32_t odd_lanes = sizeof(Lane) == 1 ? 0xAAAA : sizeof(Lane) == 2 ? 0xCCCC : 0xF0F0;
  // GCC 12 cannot assemble every constant predicate.
  keep_in_register(odd_lanes);
  const auto bounds = vdupq_m(native(splat(even)), odd, static_cast<mve_pred16_t>(odd_lanes));
  return !any(vgreater(from_native<Lane>(lanes), from_native<Lane>(bounds)));
}

}  // namespace pluck::detail
