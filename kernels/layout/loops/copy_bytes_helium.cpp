#include "kernels/layout/loops/copy_bytes.h"
#include "platform/vector/vector.h"

#if defined(PLUCK_USES_HELIUM)

namespace pluck::detail {

// Vectors of bytes need no alignment.
void copy_bytes_aligned(Byte* to, const Byte* from, std::ptrdiff_t bytes) {
  using namespace baseline;
  if constexpr (!kPreferSize) {
    for (auto turns = static_cast<std::size_t>(bytes) / 64; turns != 0; --turns) {
      PLUCK_UNROLL(4)
      for (int i = 0; i < 64; i += 16) vstore(to + i, vload<Byte>(from + i));
      to += 64;
      from += 64;
    }
    bytes &= 63;
  }
  for (std::ptrdiff_t i = 0; i < bytes; i += 16) {
    const Mask<Byte> lanes = first_lanes<Byte>(bytes - i);
    vstore(to + i, vload(from + i, lanes), lanes);
  }
}

}  // namespace pluck::detail

#endif
