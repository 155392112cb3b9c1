// SPDX-License-Identifier: Apache-2.0
#include "kernels/masking/loops/move_hits.h"

#include "kernels/common/element_bits.h"
#include "kernels/common/tuning.h"
#include "kernels/layout/loops/copy_bytes.h"

namespace pluck::detail {
namespace {

// Moves the first element of each run.
template <class T, bool kGather>
PLUCK_NOINLINE void move_elements(const HitMove& move) {
  PLUCK_ASSERT(move.count > 0);
  const auto move_one = [](std::uintptr_t hit, std::uintptr_t place) PLUCK_INLINE_LAMBDA {
    store_at(kGather ? place : hit, load_at<T>(kGather ? hit : place));
  };
  const StridedPointer sparse = move.sparse;
  StridedPointer packed = move.packed;
  const Hit* hits = move.hits;
  const Hit* const end = hits + move.count;
  if (!kPreferSize && sparse.step == sizeof(T) && packed.step == sizeof(T)) {
    constexpr std::size_t kGroup = 8;
    for (auto groups = static_cast<std::size_t>(move.count) / kGroup; groups != 0; --groups) {
      PLUCK_UNROLL(8)
      for (std::size_t i = 0; i < kGroup; ++i) {
        move_one(sparse.address + hits[i] * sizeof(T), packed.address + i * sizeof(T));
      }
      hits += kGroup;
      packed.address += kGroup * sizeof(T);
      // Or GCC keeps a second copy of each, which Thumb-1 has no registers for.
      if constexpr (!kSuperscalar) keep_in_register(hits), keep_in_register(packed.address);
    }
  }
  for (; hits != end; ++hits, packed = packed.after(1)) {
    move_one(sparse.after(*hits).address, packed.address);
  }
}

}  // namespace

// Short runs take one pass over the hits for each element. Where the addresses allow it, neighbours
// move as one wider element.
template <bool kGather>
void move_hits(const HitMove& move, const HitRun& given) {
  HitRun run = given;
  if (run.length > 1 && run.sparse_step == run.width && run.packed_step == run.width) {
    const std::ptrdiff_t bytes = run.length * run.width;
    if (run.length >= tuning::kLeastMaskedRun) {
      for (std::ptrdiff_t i = 0; i < move.count; ++i) {
        Byte* const sparse = move.sparse.after(move.hits[i]).get();
        Byte* const packed = move.packed.after(i).get();
        copy_bytes(kGather ? packed : sparse, kGather ? sparse : packed, bytes);
      }
      return;
    }
    if constexpr (!kPreferSize && kHasWidth<2> && kHasWidth<4> && kHasWidth<8>) {
      const std::uintptr_t bits =
          move.sparse.address | move.packed.address |
          static_cast<std::uintptr_t>(move.sparse.step | move.packed.step | bytes | 8);
      const std::ptrdiff_t width =
          greater(static_cast<std::ptrdiff_t>(bits & (0 - bits)), run.width);
      run = {bytes >> __builtin_ctz(static_cast<unsigned>(width)), width, width, width};
    }
  }
  for (HitMove pass = move; run.length != 0; --run.length) {
    with_width(run.width, [&](auto bits) { move_elements<decltype(bits), kGather>(pass); });
    pass.sparse = pass.sparse.shifted(run.sparse_step);
    pass.packed = pass.packed.shifted(run.packed_step);
  }
}

template void move_hits<true>(const HitMove& move, const HitRun& given);
template void move_hits<false>(const HitMove& move, const HitRun& given);

}  // namespace pluck::detail
