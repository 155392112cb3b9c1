// The loops of one_hot, bincount and the coordinate conversions, for contiguous indices that are
// all in range and contiguous results. Every type is an unsigned integer.
#pragma once

#include "kernels/common/element_bits.h"

#if defined(PLUCK_USES_HELIUM)
#include "kernels/indexing/loops/encode_loops_helium.h"
#endif

namespace pluck::detail {

// Calls `visit(A(), B())` with unsigned types of these widths and returns true, unless one is
// below its least or above `kMost`. The first is of indices, and the second of `kSetB`.
template <std::size_t kLeastA, std::size_t kLeastB, DtypeSet kSetB = kBuiltIndices,
          std::size_t kMost = kPositionBytes, class Visit>
PLUCK_ALWAYS_INLINE bool with_widths(std::ptrdiff_t a, std::ptrdiff_t b, Visit visit) {
  bool found = false;
  with_width<kBuiltIndices>(a, [&](auto first) PLUCK_INLINE_LAMBDA {
    using A = decltype(first);
    with_width<kSetB>(b, [&](auto second) PLUCK_INLINE_LAMBDA {
      if constexpr (sizeof(A) >= kLeastA && sizeof second >= kLeastB &&
                    greater(sizeof(A), sizeof second) <= kMost) {
        visit(A{}, second);
        found = true;
      }
    });
  });
  return found;
}

// Calls `step()` `count` times, `kGroup` in a turn.
template <int kGroup, class Step>
PLUCK_ALWAYS_INLINE void repeat_step(std::size_t count, Step step) {
  if constexpr (kGroup > 1 && !kPreferSize) {
    for (std::size_t turns = count / kGroup; turns != 0; --turns) {
      PLUCK_UNROLL(8)
      for (int i = 0; i < kGroup; ++i) step();
    }
    count %= kGroup;
  }
  PLUCK_NO_UNROLL
  for (; count != 0; --count) step();
}

// Sets the element that each index picks in its row of `depth`.
template <class Index, class Bits>
PLUCK_NOINLINE void mark_rows(const Byte* indices, std::size_t count, Byte* rows, std::size_t depth,
                              Bits on) {
#if defined(PLUCK_USES_HELIUM)
  mark_rows_in_lanes<Index>(indices, count, rows, depth, on);
#endif
  repeat_step<4>(count, [&]() PLUCK_INLINE_LAMBDA {
    store(rows + static_cast<std::size_t>(load<Index>(indices)) * sizeof on, on);
    indices += sizeof(Index);
    rows += depth * sizeof on;
    keep_in_register(rows);
  });
}

// Sets the `bins` counts.
template <class Index, class Count>
PLUCK_NOINLINE void count_positions(const Byte* indices, std::size_t count, Byte* counts,
                                    std::size_t bins) {
  Byte* next = counts;
  repeat_step<8>(bins, [&]() PLUCK_INLINE_LAMBDA {
    store(next, Count{0});
    next += sizeof(Count);
    // Or the compiler would call memset.
    keep_in_register(next);
  });
#if defined(PLUCK_USES_HELIUM)
  count_few_bins_in_lanes<Index, Count>(indices, count, counts, bins);
#endif
  repeat_step<8>(count, [&]() PLUCK_INLINE_LAMBDA {
    Byte* const counter = counts + static_cast<std::size_t>(load<Index>(indices)) * sizeof(Count);
    store(counter, static_cast<Count>(load<Count>(counter) + 1));
    indices += sizeof(Index);
  });
}

// Turns tuples of coordinates in a shape of `kRank` sizes into row-major positions.
template <class In, class Out, int kRank>
PLUCK_NOINLINE void ravel_tuples(const Byte* in, std::size_t count, Byte* out,
                                 const std::int64_t* shape) {
  std::uint32_t sizes[kRank];
  for (int i = 0; i < kRank; ++i) sizes[i] = static_cast<std::uint32_t>(shape[i]);
#if defined(PLUCK_USES_HELIUM)
  if constexpr (kRank == 2) ravel_pairs_in_lanes<In, Out>(in, count, out, sizes[1]);
#endif
  repeat_step<kRank == 2 ? 4 : 1>(count, [&]() PLUCK_INLINE_LAMBDA {
    std::uint32_t position = load<In>(in);
    PLUCK_PRAGMA(GCC unroll 3)
    for (std::size_t i = 1; i < kRank; ++i)
      position = position * sizes[i] + load<In>(in + i * sizeof(In));
    store(out, static_cast<Out>(position));
    in += kRank * sizeof(In);
    out += sizeof(Out);
  });
}

// The inverse. It divides by multiplying, which is exact where each size but the first is above 1,
// and its product with the shape's count is at most 2^32.
template <class In, class Out, int kRank>
PLUCK_NOINLINE void unravel_positions(const Byte* in, std::size_t count, Byte* out,
                                      const std::int64_t* shape) {
  std::uint32_t sizes[kRank];
  std::uint32_t reciprocals[kRank];
  PLUCK_PRAGMA(GCC unroll 3)
  for (int i = 1; i < kRank; ++i) {
    sizes[i] = static_cast<std::uint32_t>(shape[i]);
    reciprocals[i] = UINT32_MAX / sizes[i] + 1;
  }
#if defined(PLUCK_USES_HELIUM)
  if constexpr (kRank == 2)
    unravel_pairs_in_lanes<In, Out>(in, count, out, sizes[1], reciprocals[1]);
#endif
  repeat_step<kRank == 2 ? 4 : 1>(count, [&]() PLUCK_INLINE_LAMBDA {
    std::uint32_t rest = load<In>(in);
    PLUCK_PRAGMA(GCC unroll 3)
    for (std::size_t i = kRank - 1; i > 0; --i) {
      const auto quotient = static_cast<std::uint32_t>(std::uint64_t{rest} * reciprocals[i] >> 32);
      store(out + i * sizeof(Out), static_cast<Out>(rest - quotient * sizes[i]));
      // Or the compiler would join narrow stores into an unaligned one.
      if constexpr (sizeof(Out) < 4) __asm__ volatile("" ::: "memory");
      rest = quotient;
    }
    store(out, static_cast<Out>(rest));
    in += sizeof(In);
    out += kRank * sizeof(Out);
  });
}

}  // namespace pluck::detail
