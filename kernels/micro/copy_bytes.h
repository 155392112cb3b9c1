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

// Copies `kWords` 32-bit words between addresses aligned for them, and moves both past them. Arm
// compilers make one load-multiple and one store-multiple of three or four.
template <int kWords>
PLUCK_ALWAYS_INLINE void copy_words(Byte*& to, const Byte*& from) {
  struct __attribute__((may_alias)) Words {
    std::uint32_t word[kWords];
  };
  *reinterpret_cast<Words*>(to) = *reinterpret_cast<const Words*>(from);
  to += sizeof(Words);
  from += sizeof(Words);
}

}  // namespace pluck::detail
