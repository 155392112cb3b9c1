// SPDX-License-Identifier: Apache-2.0
// Copying or adding a run as vectors of bytes, which need no alignment.
#pragma once

#include "platform/vector/vector.h"

namespace pluck::detail {

// GCC 12 makes no tail-predicated loops, and spends five more instructions a turn on predicates.
PLUCK_ALWAYS_INLINE void copy_byte_vectors(Byte* to, const Byte* from, std::ptrdiff_t bytes) {
  __asm__ volatile(
      "dlstp.8 lr, %2\n"
      "1:\tvldrb.u8 q0, [%1], #16\n\t"
      "vstrb.8 q0, [%0], #16\n\t"
      "letp lr, 1b"
      : "+&r"(to), "+&r"(from)
      : "r"(bytes)
      : "lr", "q0", "memory");
}

// Likewise adds the integers T at `from` to those at `to`.
template <class T>
PLUCK_ALWAYS_INLINE void add_byte_vectors(Byte* to, const Byte* from, std::ptrdiff_t bytes) {
  __asm__ volatile(
      "dlstp.8 lr, %2\n"
      "1:\tvldrb.u8 q0, [%0]\n\t"
      "vldrb.u8 q1, [%1], #16\n\t"
      "vadd.i%c3 q0, q0, q1\n\t"
      "vstrb.8 q0, [%0], #16\n\t"
      "letp lr, 1b"
      : "+&r"(to), "+&r"(from)
      : "r"(bytes), "i"(8 * sizeof(T))
      : "lr", "q0", "q1", "memory");
}

}  // namespace pluck::detail
