// Lines that are contiguous on both sides.
#include "kernels/layout/loops/copy_bytes.h"
#include "kernels/layout/loops/copy_loops.h"

namespace pluck::detail {
namespace {

// Moves from kPiece to twice as many bytes, as two unaligned pieces that may overlap.
template <std::ptrdiff_t kPiece>
void copy_ends(Byte* to, const Byte* from, std::ptrdiff_t bytes) {
  PLUCK_ASSERT(bytes >= kPiece && bytes <= 2 * kPiece);
  __builtin_memcpy(to, from, kPiece);
  __builtin_memcpy(to + bytes - kPiece, from + bytes - kPiece, kPiece);
}

template <auto kCopy>
void copy_runs(Byte* to, const Byte* from, const CopyBlock& block) {
  const CopyAxis outer = block.outer;
  const std::ptrdiff_t bytes = block.inner.size * block.width;
  for (std::ptrdiff_t line = 0; line < outer.size; ++line) {
    kCopy(to + line * outer.to_step, from + line * outer.from_step, bytes);
  }
}

}  // namespace

CopyLoop run_loop(std::ptrdiff_t bytes) {
  if constexpr (kCopiesByGathers) {
    if (bytes <= 16) return copy_predicated_runs;
  } else if constexpr (kSuperscalar && !kPreferSize) {
    if (bytes >= 4 && bytes <= 8) return copy_runs<copy_ends<4>>;
    if (bytes > 8 && bytes <= 16) return copy_runs<copy_ends<8>>;
    if (bytes > 16 && bytes <= 32) return copy_runs<copy_ends<16>>;
  }
  return copy_runs<copy_bytes>;
}

}  // namespace pluck::detail
