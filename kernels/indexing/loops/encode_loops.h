// SPDX-License-Identifier: Apache-2.0
// The loops of one_hot, bincount and the coordinate conversions, for contiguous indices that are
// all in range and contiguous results. Every type is an unsigned integer.
#pragma once

#include "kernels/common/element_bits.h"
#include "platform/repeat_step.h"
#include "runtime/access.h"

#if defined(PLUCK_USES_HELIUM)
#include "kernels/indexing/loops/encode_loops_helium.h"
#endif

namespace pluck::detail {

// Whether some dtype of `kSet` is as wide as the elements of `view`.
template <DtypeSet kSet>
PLUCK_ALWAYS_INLINE bool has_width_among(const TensorView& view) {
  return kWidthsOf<kSet> == kWidthsOf<kAllDtypes> || (width_of(view) & kWidthsOf<kSet>) != 0;
}

// If both views are dense and have widths of these sets, calls `visit(A(), B())` with the unsigned
// types of those widths, and returns true.
template <DtypeSet kSetA, DtypeSet kSetB, class Visit>
PLUCK_ALWAYS_INLINE bool with_dense_widths(const TensorView& a, const TensorView& b, Visit visit) {
  if (!a.is_dense() || !b.is_dense() || !has_width_among<kSetA>(a) || !has_width_among<kSetB>(b))
    return false;
  with_width<kSetA>(width_of(a), [&](auto first) PLUCK_INLINE_LAMBDA {
    with_width<kSetB>(width_of(b), [&](auto second) PLUCK_INLINE_LAMBDA { visit(first, second); });
  });
  return true;
}

// The dtypes that a register holds, and those that suit counts and coordinates.
inline constexpr DtypeSet kRegisterDtypes = kAllDtypes & ~(kWideRegisters ? 0 : dtypes_of_width(8));
inline constexpr DtypeSet kCountDtypes = kBuiltIndices & ~dtypes_of_width(1);

PLUCK_ALWAYS_INLINE std::uint32_t multiply_high(std::uint32_t a, std::uint32_t b) {
  if constexpr (!PLUCK_THUMB1) return static_cast<std::uint32_t>(std::uint64_t{a} * b >> 32);
  // Thumb-1 has no long multiply.
  const std::uint32_t middle = (a & 0xFFFFU) * (b >> 16) + ((a & 0xFFFFU) * (b & 0xFFFFU) >> 16);
  return (a >> 16) * (b >> 16) + (middle >> 16) +
         (((a >> 16) * (b & 0xFFFFU) + (middle & 0xFFFFU)) >> 16);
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
  if constexpr (kRank == 2 && sizeof(In) <= 4 && sizeof(Out) <= 4)
    ravel_pairs_in_lanes<In, Out>(in, count, out, sizes[1]);
#endif
  repeat_step<kRank == 2 ? 4 : 1>(count, [&]() PLUCK_INLINE_LAMBDA {
    auto position = static_cast<std::uint32_t>(load<In>(in));
    PLUCK_PRAGMA(GCC unroll 3)
    for (std::size_t i = 1; i < kRank; ++i)
      position = position * sizes[i] + static_cast<std::uint32_t>(load<In>(in + i * sizeof(In)));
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
  if constexpr (kRank == 2 && sizeof(Out) <= 4)
    unravel_pairs_in_lanes<In, Out>(in, count, out, sizes[1], reciprocals[1]);
#endif
  repeat_step<kRank == 2 ? 4 : 1>(count, [&]() PLUCK_INLINE_LAMBDA {
    auto rest = static_cast<std::uint32_t>(load<In>(in));
    PLUCK_PRAGMA(GCC unroll 3)
    for (std::size_t i = kRank - 1; i > 0; --i) {
      const std::uint32_t quotient = multiply_high(rest, reciprocals[i]);
      std::uint32_t remainder = rest - quotient * sizes[i];
      // Or GCC would take two more instructions to work in the narrow type.
      if constexpr (sizeof(Out) < 4) keep_in_register(remainder);
      store(out + i * sizeof(Out), static_cast<Out>(remainder));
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
