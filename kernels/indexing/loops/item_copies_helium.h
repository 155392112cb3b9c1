// Items as vectors of bytes, which need no alignment. See item_copies.h, which includes this.
#pragma once

#include "platform/vector/vector.h"

namespace pluck::detail {

inline constexpr bool kCopiesByteVectors = true;

// GCC 12 makes no tail-predicated loops, and spends five more instructions a turn on predicates.
struct ShortCopy {
  static constexpr std::ptrdiff_t kBytes = 0;
  static PLUCK_ALWAYS_INLINE void copy(Byte*& to, const Byte*& from, std::ptrdiff_t bytes) {
    Byte* running_to = to;
    const Byte* running_from = from;
    __asm__ volatile(
        "dlstp.8 lr, %2\n"
        "1:\tvldrb.u8 q0, [%1], #16\n\t"
        "vstrb.8 q0, [%0], #16\n\t"
        "letp lr, 1b"
        : "+&r"(running_to), "+&r"(running_from)
        : "r"(bytes)
        : "lr", "q0", "memory");
    to += bytes;
    from += bytes;
  }
};

// One vector leaves the core's registers to the loop around it.
template <>
PLUCK_ALWAYS_INLINE void FixedCopy<std::uint32_t, 4>::copy(Byte*& to, const Byte*& from,
                                                           std::ptrdiff_t /*bytes*/) {
  baseline::vstore(to, baseline::vload<Byte>(from));
  to += kBytes;
  from += kBytes;
}

}  // namespace pluck::detail
