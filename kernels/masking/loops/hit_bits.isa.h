// SPDX-License-Identifier: Apache-2.0
// The part of scan_vectors.isa.h that NEON, SSE2 and AVX2 share.

using BlockBits = std::uint64_t;

// All ones in each lane of vector `number` that is no hit.
template <class Test, class T = typename Test::Bits>
PLUCK_ALWAYS_INLINE Mask<T> misses(const Test& test, const Byte* at, std::ptrdiff_t number) {
  return vequal(hit_lanes(test, at + number * kVectorBytes), splat<T>(0));
}

// These give `block_bits`, and `kHasPopcount` if one instruction counts the bits of a block.
#if defined(PLUCK_USES_NEON)
#include "kernels/masking/loops/hit_bits_neon.isa.h"
#elif PLUCK_NOW_AVX2
#include "kernels/masking/loops/hit_bits_avx2.isa.h"
#elif defined(PLUCK_USES_SSE2)
#include "kernels/masking/loops/hit_bits_sse2.isa.h"
#endif

// A loop over the bits would mispredict its end, so both ways of listing them take a fixed number
// of steps. Recent blocks choose between them.
class BitLister {
 public:
  // The entries after the hits that may be overwritten.
  static constexpr std::ptrdiff_t kOverrun = 8;

  PLUCK_ALWAYS_INLINE Hit* operator()(Hit* to, BlockBits bits, unsigned position) {
    Hit* const end =
        recent_hits_ < 8 * kFew ? by_bit(to, bits, position) : by_byte(to, bits, position);
    recent_hits_ += static_cast<unsigned>(end - to) - recent_hits_ / 8;
    return end;
  }

 private:
  static constexpr int kFew = tuning::kFewHitsPerBlock;

  static PLUCK_ALWAYS_INLINE Hit* by_bit(Hit* to, BlockBits bits, unsigned position) {
    // With the end known, no store waits for the one before.
    Hit* const end = kHasPopcount ? to + __builtin_popcountll(bits) : nullptr;
    do {
      PLUCK_UNROLL(4)
      for (int i = 0; i <= kFew; ++i) {
        const int lane = __builtin_ctzll(bits | BlockBits{1} << 63);
        *to = static_cast<Hit>(position + static_cast<unsigned>(lane));
        to += kHasPopcount || bits != 0 ? 1 : 0;
        bits &= bits - 1;
      }
    } while (PLUCK_UNLIKELY(bits != 0));
    return kHasPopcount ? end : to;
  }

  static PLUCK_ALWAYS_INLINE Hit* by_byte(Hit* to, BlockBits bits, unsigned position) {
    using Eight __attribute__((vector_size(16))) = Hit;
    Eight base = Eight{} + static_cast<Hit>(position);
    PLUCK_UNROLL(8)
    for (int i = 0; i < 8; ++i, bits >>= 8, base += 8) {
      const auto byte = static_cast<std::size_t>(bits & 0xFFU);
      const Eight hits = bit_cast<Eight>(kSetBits.positions[byte]) + base;
      __builtin_memcpy(to, &hits, sizeof hits);
      to += kSetBits.counts[byte];
    }
    return to;
  }

  // Eight times the hits of a recent block.
  unsigned recent_hits_ = 8 * kFew;
};

template <class Test, class T = typename Test::Bits>
std::ptrdiff_t count_vectors(const Test& test, const Byte* at, std::ptrdiff_t vectors) {
  Vec<T> missed = splat<T>(0);
  PLUCK_UNROLL(4)
  for (std::ptrdiff_t i = 0; i < vectors; ++i) {
    missed = missed - Vec<T>{reinterpret_cast<typename Vec<T>::Raw>(misses(test, at, i).raw)};
  }
  // Each lane is below 256, so summing the bytes sums the lanes.
  const Vec<std::uint16_t> pairs = vcast<std::uint16_t>(missed);
  const Vec<std::uint16_t> sums = (pairs >> 8) + (pairs & splat<std::uint16_t>(0xFF));
  std::uint16_t total = 0;
  PLUCK_UNROLL(16)
  for (int lane = 0; lane < kLanes<std::uint16_t>; ++lane) {
    total = static_cast<std::uint16_t>(total + sums.raw[lane]);
  }
  return vectors * kLanes<T> - total;
}
