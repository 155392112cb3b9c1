// SPDX-License-Identifier: Apache-2.0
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

// The first `kCount` elements of each line.
template <class T, std::size_t kCount>
PLUCK_NOINLINE void copy_columns(Byte* to, const Byte* from, const CopyBlock& block) {
  std::uintptr_t out = address_of(to), in = address_of(from);
  CopyAxis left = block.outer;
  do {
    PLUCK_UNROLL(8)
    for (std::size_t i = 0; i < kCount; ++i) {
      store_at(out + i * sizeof(T), load_at<T>(in + i * sizeof(T)));
    }
    keep_in_register(out += static_cast<std::size_t>(left.to_step));
    keep_in_register(in += static_cast<std::size_t>(left.from_step));
  } while (--left.size != 0);
}

// Goes down the block once for every eight columns, so that a line needs no loop of its own.
template <class T, std::size_t... kCounts>
void copy_short_runs(Byte* to, const Byte* from, const CopyBlock& block) {
  auto left = static_cast<std::size_t>(block.inner.size);
  for (; left > 8; left -= 8, to += 8 * sizeof(T), from += 8 * sizeof(T)) {
    copy_columns<T, 8>(to, from, block);
  }
  // Direct calls, since the bound on the stack takes a `CopyLoop` to be any of them.
  static_cast<void>(
      ((left == kCounts && (copy_columns<T, kCounts>(to, from, block), true)) || ...));
}

template <class T, std::size_t... kCounts>
CopyLoop short_run_loop_of(std::ptrdiff_t columns) {
  static constexpr CopyLoop kLoops[] = {copy_columns<T, kCounts>...,
                                        copy_short_runs<T, kCounts...>};
  return kLoops[lesser<std::ptrdiff_t>(columns - 1, sizeof...(kCounts))];
}

}  // namespace

CopyLoop short_run_loop(const CopyBlock& block) {
  CopyLoop loop = nullptr;
  with_width<kCopiedDtypes>(block.width, [&](auto bits) {
    loop = short_run_loop_of<decltype(bits), 1, 2, 3, 4, 5, 6, 7, 8>(block.inner.size);
  });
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
    if (bytes > 32 && bytes <= 64) return copy_runs<copy_ends<32>>;
    if (bytes > 64 && bytes <= 128) return copy_runs<copy_ends<64>>;
  }
  return copy_runs<copy_bytes>;
}

}  // namespace pluck::detail
