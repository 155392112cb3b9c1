// SPDX-License-Identifier: Apache-2.0
// Copying a run of bytes.
#pragma once

#include "kernels/layout/loops/copy_words.h"
#include "platform/vector/vector.h"

namespace pluck::detail {

#if defined(PLUCK_USES_HELIUM)
// Copies at most 16 bytes.
PLUCK_ALWAYS_INLINE void copy_within_vector(Byte* to, const Byte* from, std::ptrdiff_t bytes) {
  const auto lanes = baseline::first_lanes<Byte>(bytes);
  vstore(to, vload(from, lanes), lanes);
}
#endif

// `copy_bytes` with aligned accesses only. Without vectors, it goes from low addresses to high.
void copy_bytes_aligned(Byte* to, const Byte* from, std::ptrdiff_t bytes);

// Copies `bytes` bytes, at least one, at any alignment. The runs do not overlap. A firmware's
// memcpy may go byte by byte (newlib-nano), or use unaligned words, which trap on request.
inline void copy_bytes(Byte* to, const Byte* from, std::ptrdiff_t bytes) {
  PLUCK_ASSERT(bytes > 0 && (address_of(to + bytes) <= address_of(from) ||
                             address_of(from + bytes) <= address_of(to)));
  if constexpr (kSuperscalar) {
    __builtin_memcpy(to, from, static_cast<std::size_t>(bytes));
  } else {
    copy_bytes_aligned(to, from, bytes);
  }
}

}  // namespace pluck::detail
