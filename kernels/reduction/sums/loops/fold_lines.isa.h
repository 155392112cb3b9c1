// SPDX-License-Identifier: Apache-2.0
// Makes a reducer of a rule: chooses among its walks, and merges its runs.

// clang-format off
#include "kernels/reduction/sums/loops/fold_rules.isa.h"
#include "kernels/reduction/sums/loops/fold_walks.isa.h"
#if defined(PLUCK_USES_SSE2)
#include "kernels/reduction/sums/loops/byte_adder_x86.isa.h"
#endif
#if PLUCK_HAS_VECTORS
#include "kernels/reduction/sums/loops/fold_vectors.isa.h"
#elif defined(PLUCK_USES_DSP) && defined(__ARM_FEATURE_UNALIGNED)
#include "kernels/reduction/sums/loops/fold_words_dsp.isa.h"
#else
template <class Rule> inline constexpr bool kHasVectors = false;
template <class Rule> inline constexpr bool kHasWords = false;
template <class Rule> using RowLanes = ScalarLanes<Rule>;
template <class Rule> using ColumnLanes = ScalarLanes<Rule>;
#endif
// clang-format on

template <class Rule>
inline constexpr bool kHasLanes = !kPreferSize && (kHasVectors<Rule> || kHasWords<Rule>);

template <class Rule>
using LanesOfRows = std::conditional_t<kHasLanes<Rule>, RowLanes<Rule>, ScalarLanes<Rule>>;

// Returns whether the rows were long enough.
template <class Rule>
PLUCK_ALWAYS_INLINE bool fold_long_rows(const FoldLines& lines) {
  using L = LanesOfRows<Rule>;
  constexpr std::ptrdiff_t kShortest =
      kHasLanes<Rule> ? greater(L::kCount, tuning::kShortestFoldedInLanes) : kLongestGroupedRow + 1;
  if (lines.length < kShortest) return false;
  fold_rows<L>(lines, 0);
  return true;
}

// Two or more rows of `kLength` without gaps. Returns how many leading ones it did.
template <class Rule, std::size_t kLength>
PLUCK_ALWAYS_INLINE std::ptrdiff_t fold_packed_rows(const FoldLines& lines) {
#if PLUCK_HAS_VECTORS
  if constexpr (kHasVectors<Rule>) return fold_interleaved<Rule, kLength>(lines);
#elif defined(PLUCK_USES_DSP) && defined(__ARM_FEATURE_UNALIGNED)
  if constexpr (Rule::kResultBytes == 1 && kLength == 2) return fold_byte_pairs<Rule>(lines);
  if constexpr (std::is_same_v<Rule, All>) return find_rows_without_zeros(lines);
#endif
  using L = ScalarLanes<Rule>;
  const std::ptrdiff_t count = lines.count & -2;
  const float scale = lines.scale;
  const Byte* at = lines.data;
  Byte* result = lines.results;
  Byte* const end = result + count * Rule::kResultBytes;
  do {
    L::write(result, take_tree<L, kLength>(at), scale);
    L::write(result + Rule::kResultBytes, take_tree<L, kLength>(at), scale);
    keep_in_register(result += 2 * Rule::kResultBytes);
  } while (result != end);
  return count;
}

// Returns how many leading columns it did.
template <class Rule>
PLUCK_ALWAYS_INLINE std::ptrdiff_t fold_columns(const FoldLines& lines) {
  if constexpr (kHasLanes<Rule>) {
    using L = ColumnLanes<Rule>;
    std::ptrdiff_t done = fold_whole_strips<L, tuning::kFoldStripGroups>(lines, 0);
    done = fold_whole_strips<L, 1>(lines, done);
    if (Rule::kRounds || done == 0 || done == lines.count) return done;
    // The last group overlaps the one before it.
    return fold_whole_strips<L, 1>(lines, lines.count - L::kCount);
  } else {
    return fold_whole_strips<ScalarLanes<Rule>, tuning::kFoldStripScalars>(lines, 0);
  }
}

// The lines [first, end), of any layout, a term at a time.
template <class Rule>
PLUCK_NOINLINE void fold_strided(const FoldLines& lines, std::ptrdiff_t first, std::ptrdiff_t end) {
  using L = ScalarLanes<Rule>;
  const std::ptrdiff_t length = lines.length, step = lines.step, line_step = lines.line_step;
  const float scale = lines.scale;
  const Byte* line = lines.data + first * line_step;
  Byte* const results_end = lines.results + end * Rule::kResultBytes;
  for (Byte* result = lines.results + first * Rule::kResultBytes; result != results_end;
       result += Rule::kResultBytes, line = advanced(line, line_step)) {
    const Byte* at = line;
    typename L::V total = Rule::kIdentity;
    std::ptrdiff_t left = length;
    if constexpr (kAddsPairs<Rule>) {
      for (; left >= 2; left -= 2, at = advanced(at, 2 * step)) {
        total = total + read_tree<L, 2>(at, step);
      }
    }
    // At -Os a `for` would test at its top, and branch back.
    if (left != 0) {
      do {
        total = L::absorb(total, at);
        at = advanced(at, step);
      } while (--left != 0);
    }
    L::write(result, total, scale);
  }
}

template <class Rule>
void fold_simply(const FoldLines& lines) {
  fold_strided<Rule>(lines, 0, lines.count);
}

// At least four rows of at least two terms, which `fold_long_rows` left.
template <class Rule>
PLUCK_ALWAYS_INLINE void fold_short_rows(const FoldLines& lines) {
  const std::ptrdiff_t length = lines.length;
  const bool are_packed = lines.line_step == length * Rule::kTermBytes;
  if constexpr (kHasVectors<Rule> && Rule::kTermBytes == 1) {
    // But for the first few rows, a vector that ends with one starts in those before it.
    if (are_packed && length >= tuning::kShortestMaskedByteRow) {
      static_assert(3 * tuning::kShortestMaskedByteRow >=
                    kVectorBytes - tuning::kShortestMaskedByteRow);
      fold_rows<RowLanes<Rule>>(lines, 3);
      return fold_strided<Rule>(lines, 0, 3);
    }
  }
  const std::ptrdiff_t done = !are_packed || length > 4 ? fold_four_rows<ScalarLanes<Rule>>(lines)
                              : length == 2             ? fold_packed_rows<Rule, 2>(lines)
                              : length == 3             ? fold_packed_rows<Rule, 3>(lines)
                                                        : fold_packed_rows<Rule, 4>(lines);
  if (done != lines.count) fold_strided<Rule>(lines, done, lines.count);
}

template <class Rule>
void fold_quickly(const FoldLines& lines) {
  std::ptrdiff_t done = 0;
  if (lines.step == Rule::kTermBytes) {
    if (fold_long_rows<Rule>(lines)) return;
    if (lines.count >= 4 && lines.length >= 2) return fold_short_rows<Rule>(lines);
  } else if (lines.line_step == Rule::kTermBytes) {
    done = fold_columns<Rule>(lines);
  }
  if (done != lines.count) fold_strided<Rule>(lines, done, lines.count);
}

// Takes one group of partials into the totals, `offset` bytes into their planes.
template <class L>
PLUCK_ALWAYS_INLINE void merge_group(FoldTile& tile, std::ptrdiff_t offset) {
  const auto total = L::read(tile.totals() + offset);
  if constexpr (L::Rule::kIsFloatSum) {
    // Kahan's sum. Once it is not finite its compensation is not either, and is dropped.
    const auto term = L::read(tile.partials() + offset) - L::read(tile.compensations() + offset);
    const auto sum = total + term;
    const auto excess = vcast<int32_t>((sum - total) - term);
    const auto kept = select_greater(splat_like(excess, kInfinityBits), excess & INT32_MAX, excess,
                                     splat_like(excess, 0));
    L::write(tile.compensations() + offset, vcast<float>(kept), 1);
    L::write(tile.totals() + offset, sum, 1);
  } else {
    L::write(tile.totals() + offset, L::absorb(total, tile.partials() + offset), 1);
  }
}

template <class Rule>
void merge_results(FoldTile& tile, const FoldLines& lines) {
  const std::ptrdiff_t end = lines.count * Rule::kResultBytes;
  std::ptrdiff_t offset = 0;
#if PLUCK_HAS_VECTORS
  if constexpr (kHasLanes<Rule>) {
    // Helium flushes subnormals only in vectors, and threads may part rows anywhere.
    if (lines.step != static_cast<std::ptrdiff_t>(dtype_size(lines.dtype))) {
      for (; end - offset >= kVectorBytes; offset += kVectorBytes) {
        merge_group<VectorLanes<Rule>>(tile, offset);
      }
    }
  }
#endif
  for (; offset != end; offset += Rule::kResultBytes) merge_group<ScalarLanes<Rule>>(tile, offset);
}

// Sets all but `store`. A rule that is not tuned gets only the simple loop.
template <class Rule, bool kTuned>
void describe(Reducer& reducer) {
  constexpr bool kQuick = kTuned && !kPreferSize;
  if constexpr (kQuick) {
    reducer.fold = fold_quickly<Rule>;
  } else {
    reducer.fold = fold_simply<Rule>;
  }
  reducer.merge = merge_results<typename Rule::Merging>;
  reducer.result_width = Rule::kResultBytes;
  reducer.merges_cheaply = true;
  if constexpr (Rule::kIsFloatSum) {
    reducer.longest_row = kQuick ? kLongestFloatRow<LanesOfRows<Rule>> : kLongestFloatRun;
    reducer.longest_run = kLongestFloatRun;
    reducer.is_compensated = true;
  } else if constexpr (kQuick && kHasLanes<Rule> && kIsByteSum<Rule>) {
    // What 16 bits can hold.
    reducer.longest_run = 256;
  }
}

template <bool kGreatest>
bool fold_extremes_of_bytes([[maybe_unused]] const FoldLines& lines) {
  using Signed = Extreme<int8_t, kGreatest>;
  if constexpr (kHasLanes<Signed>) {
    if (lines.step != 1) return false;
    if (is_built_among<PLUCK_BUILD_I8>(lines.dtype)) return fold_long_rows<Signed>(lines);
    if (is_built_among<PLUCK_BUILD_U8>(lines.dtype)) {
      return fold_long_rows<Extreme<uint8_t, kGreatest>>(lines);
    }
  }
  return false;
}
