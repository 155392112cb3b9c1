// Copying a run of bytes. A firmware's memcpy may go byte by byte (newlib-nano) or use unaligned
// words, which trap on request, so microcontrollers get their own.
#pragma once

#include "platform/compiler.h"
#include "platform/target.h"

namespace pluck::detail {

// Copies `bytes` bytes, at least one, at any alignment. The runs do not overlap.
#if PLUCK_MICROCONTROLLER
void copy_bytes(Byte* to, const Byte* from, std::ptrdiff_t bytes);
#else
PLUCK_ALWAYS_INLINE void copy_bytes(Byte* to, const Byte* from, std::ptrdiff_t bytes) {
  __builtin_memcpy(to, from, static_cast<std::size_t>(bytes));
}
#endif

// Copies `kWords` 32-bit words, at most four, between addresses aligned for them, and moves both
// past them.
template <int kWords>
PLUCK_ALWAYS_INLINE void copy_words(Byte*& to, const Byte*& from) {
#if PLUCK_MICROCONTROLLER
  // Compilers do not use the forms of these instructions that also move the pointers.
#define PLUCK_COPY_THROUGH(list, ...)                        \
  __asm__ volatile("ldmia %1!, " list "\n\tstmia %0!, " list \
                   : "+l"(to), "+l"(from)                    \
                   :                                         \
                   : __VA_ARGS__, "memory")
  if constexpr (kWords == 2) PLUCK_COPY_THROUGH("{r3, r4}", "r3", "r4");
  if constexpr (kWords == 3) PLUCK_COPY_THROUGH("{r3, r4, r5}", "r3", "r4", "r5");
  if constexpr (kWords == 4) PLUCK_COPY_THROUGH("{r2, r3, r4, r5}", "r2", "r3", "r4", "r5");
#undef PLUCK_COPY_THROUGH
  if constexpr (kWords > 1) return;
  store(to, load<std::uint32_t>(from));
#else
  __builtin_memcpy(to, from, sizeof(std::uint32_t) * kWords);
#endif
  to += sizeof(std::uint32_t) * kWords;
  from += sizeof(std::uint32_t) * kWords;
}

}  // namespace pluck::detail
