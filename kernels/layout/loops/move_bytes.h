// SPDX-License-Identifier: Apache-2.0
// Moving a run of bytes over itself.
#pragma once

#include "kernels/layout/loops/copy_bytes.h"

namespace pluck::detail {

// `copy_bytes`, where the runs may overlap if `to` is the lower.
inline void move_bytes_down(Byte* to, const Byte* from, std::ptrdiff_t bytes) {
#if PLUCK_HAS_VECTORS
  using namespace baseline;
  if (bytes < kVectorBytes) {
    for (std::ptrdiff_t i = 0; i < bytes; ++i) {
      to[i] = from[i];
      // Or the compiler would call memmove.
      keep_in_register(from);
    }
    return;
  }
  // The last vector moves back to fit, so it is read before the others can reach it.
  Byte* const last = to + bytes - kVectorBytes;
  const Vec<Byte> last_lanes = vload<Byte>(from + bytes - kVectorBytes);
  for (auto turns = static_cast<std::size_t>(bytes - 1) / kVectorBytes; turns != 0; --turns) {
    vstore(to, vload<Byte>(from));
    keep_in_register(to += kVectorBytes);
    keep_in_register(from += kVectorBytes);
  }
  vstore(last, last_lanes);
#else
  if constexpr (kSuperscalar) {
    __builtin_memmove(to, from, static_cast<std::size_t>(bytes));
  } else {
    copy_bytes_aligned(to, from, bytes);
  }
#endif
}

}  // namespace pluck::detail
