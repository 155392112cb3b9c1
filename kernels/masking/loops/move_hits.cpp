#include "kernels/masking/loops/move_hits.h"

#include "kernels/common/element_bits.h"
#include "kernels/layout/loops/copy_bytes.h"
#include "kernels/masking/masking_tuning.h"

namespace pluck::detail {
namespace {

template <class T, bool kGather>
void move_one(std::uintptr_t sparse, std::uintptr_t packed) {
  store_at(kGather ? packed : sparse, load_at<T>(kGather ? sparse : packed));
}

// Moves the first element of each run.
template <class T, bool kGather>
void move_elements(const HitMove& move, const HitRun& /*run*/) {
  PLUCK_ASSERT(move.count > 0);
  const StridedPointer sparse = move.sparse;
  StridedPointer packed = move.packed;
  const Hit* hits = move.hits;
  const Hit* const end = hits + move.count;
  if (!kPreferSize && sparse.step == sizeof(T) && packed.step == sizeof(T)) {
    constexpr std::size_t kGroup = 8;
    for (auto groups = static_cast<std::size_t>(move.count) / kGroup; groups != 0; --groups) {
      PLUCK_UNROLL(8)
      for (std::size_t i = 0; i < kGroup; ++i) {
        move_one<T, kGather>(sparse.address + hits[i] * sizeof(T), packed.address + i * sizeof(T));
      }
      hits += kGroup;
      packed.address += kGroup * sizeof(T);
      // Or GCC keeps a second copy of each, which Thumb-1 has no registers for.
      if constexpr (!kSuperscalar) keep_in_register(hits), keep_in_register(packed.address);
    }
  }
  for (; hits != end; ++hits, packed = packed.after(1)) {
    move_one<T, kGather>(sparse.after(*hits).address, packed.address);
  }
}

template <bool kGather>
MoveLoop element_loop(std::ptrdiff_t width) {
  MoveLoop loop = nullptr;
  with_width(width, [&](auto bits) { loop = move_elements<decltype(bits), kGather>; });
  return loop;
}

bool is_dense(const HitRun& run) {
  return run.sparse_step == run.width && run.packed_step == run.width;
}

// Goes over the hits once for each element of a run. Where the addresses allow it, neighbours move
// as one wider element.
template <bool kGather>
void move_in_passes(const HitMove& move, const HitRun& given) {
  HitRun run = given;
  if (!kPreferSize && kHasWidth<2> && kHasWidth<4> && kHasWidth<8> && is_dense(run)) {
    const std::ptrdiff_t bytes = run.length * run.width;
    const std::uintptr_t bits =
        move.sparse.address | move.packed.address |
        static_cast<std::uintptr_t>(move.sparse.step | move.packed.step | bytes | 8);
    const std::ptrdiff_t width = greater(static_cast<std::ptrdiff_t>(bits & (0 - bits)), run.width);
    run = {bytes >> __builtin_ctz(static_cast<unsigned>(width)), width, width, width};
  }
  const MoveLoop loop = element_loop<kGather>(run.width);
  for (HitMove pass = move; run.length != 0; --run.length) {
    loop(pass, given);
    pass.sparse = pass.sparse.shifted(run.sparse_step);
    pass.packed = pass.packed.shifted(run.packed_step);
  }
}

template <bool kGather>
void copy_runs(const HitMove& move, const HitRun& run) {
  const std::ptrdiff_t bytes = run.length * run.width;
  for (std::ptrdiff_t i = 0; i < move.count; ++i) {
    Byte* const sparse = move.sparse.after(move.hits[i]).get();
    Byte* const packed = move.packed.after(i).get();
    copy_bytes(kGather ? packed : sparse, kGather ? sparse : packed, bytes);
  }
}

template <bool kGather>
MoveLoop move_loop(const HitRun& run) {
  if (run.length == 1) return element_loop<kGather>(run.width);
  return is_dense(run) && run.length >= tuning::kLeastMaskedRun ? copy_runs<kGather>
                                                                : move_in_passes<kGather>;
}

}  // namespace

MoveLoop gather_hits_loop(const HitRun& run) { return move_loop<true>(run); }

MoveLoop scatter_hits_loop(const HitRun& run) { return move_loop<false>(run); }

}  // namespace pluck::detail
