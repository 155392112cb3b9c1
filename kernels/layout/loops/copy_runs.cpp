// Lines that are contiguous on both sides.
#include "kernels/common/running_address.h"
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

template <class T, std::size_t kCount>
void copy_columns(std::uintptr_t to, std::uintptr_t from, const CopyAxis& lines) {
  for (CopyAxis left = lines; left.size != 0; --left.size) {
    PLUCK_UNROLL(8)
    for (std::size_t i = 0; i < kCount; ++i) {
      store_at(to + i * sizeof(T), load_at<T>(from + i * sizeof(T)));
    }
    keep_in_register(to += static_cast<std::size_t>(left.to_step));
    keep_in_register(from += static_cast<std::size_t>(left.from_step));
  }
}

// Goes down the block once for every eight columns, so that a line needs no loop of its own.
template <class T, std::size_t... kCounts>
void copy_short_runs(Byte* to, const Byte* from, const CopyBlock& block) {
  static constexpr decltype(&copy_columns<T, 1>) kLoops[] = {copy_columns<T, kCounts>...};
  for (std::ptrdiff_t done = 0; done < block.inner.size; done += 8) {
    kLoops[lesser<std::ptrdiff_t>(block.inner.size - done, 8) - 1](
        address_of(to + done * block.width), address_of(from + done * block.width), block.outer);
  }
}

}  // namespace

CopyLoop short_run_loop(std::ptrdiff_t width) {
  CopyLoop loop = nullptr;
  with_width<kCopiedDtypes>(
      width, [&](auto bits) { loop = copy_short_runs<decltype(bits), 1, 2, 3, 4, 5, 6, 7, 8>; });
  return loop;
}

CopyLoop run_loop([[maybe_unused]] std::ptrdiff_t bytes) {
#if defined(PLUCK_USES_HELIUM)
  if (bytes < 16) return copy_runs<copy_within_vector>;
  if constexpr (!kPreferSize) return vector_run_loop(bytes);
#endif
  if constexpr (kSuperscalar && !kPreferSize) {
    if (bytes >= 4 && bytes <= 8) return copy_runs<copy_ends<4>>;
    if (bytes > 8 && bytes <= 16) return copy_runs<copy_ends<8>>;
    if (bytes > 16 && bytes <= 32) return copy_runs<copy_ends<16>>;
  }
  return copy_runs<copy_bytes>;
}

}  // namespace pluck::detail
