// SPDX-License-Identifier: Apache-2.0
#include "kernels/layout/loops/copy_bytes.h"

#if defined(PLUCK_USES_HELIUM)

namespace pluck::detail {

// Vectors of bytes need no alignment. The last one moves back to fit.
void copy_bytes_aligned(Byte* to, const Byte* from, std::ptrdiff_t bytes) {
  using namespace baseline;
  if (bytes <= 16) return copy_within_vector(to, from, bytes);
  vstore(to + bytes - 16, vload<Byte>(from + bytes - 16));
  for (auto turns = static_cast<std::size_t>(bytes - 1) / 16; turns != 0; --turns) {
    vstore(to, vload<Byte>(from));
    keep_in_register(to += 16);
    keep_in_register(from += 16);
  }
}

}  // namespace pluck::detail

#endif
