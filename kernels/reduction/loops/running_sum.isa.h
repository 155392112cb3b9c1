// SPDX-License-Identifier: Apache-2.0
// The sums of running_sum.cpp for adjacent lines, several at a time.

#if PLUCK_HAS_VECTORS
// A kind of terms, from a vector of lines.
template <class Term, class Out>
struct VectorTerms {
  using Sum = typename Vec<Out>::Raw;
  static constexpr std::ptrdiff_t kLines = kLanes<Out>;

  static Sum read(const Byte* from, SumRule /*rule*/) {
    if constexpr (sizeof(Term) == sizeof(Out)) {
      return vload<Out>(from).raw;
    } else {
      return vcast<Out>(vload_widened<IntegerLike<Term, sizeof(Out)>, Term>(from)).raw;
    }
  }
  static void write(Byte* to, Sum sums, SumRule /*rule*/) { vstore(to, Vec<Out>{sums}); }
};
#else
template <class Term, class Out>
struct VectorTerms;
#endif

// Sums whole groups of lines, in `kSums` registers of `kLines` each, and drops them from `block`.
template <class Terms, class Term, class Out, int kSums, std::ptrdiff_t kLines>
PLUCK_ALWAYS_INLINE void take_groups_of_lines(LineBlock& block, SumRule rule) {
  using Sum = typename Terms::Sum;
  constexpr std::ptrdiff_t kTermBytes = kLines * std::ptrdiff_t{sizeof(Term)};
  constexpr std::ptrdiff_t kSumBytes = kLines * std::ptrdiff_t{sizeof(Out)};
  constexpr std::ptrdiff_t kGroup = kSums * kLines;
  const Loop along = block.along;
  const Byte* data = block.data;
  Byte* out = block.out[0];
  for (std::ptrdiff_t groups = block.across.size / kGroup; groups != 0; --groups) {
    const Byte* from = data;
    Byte* to = out;
    Sum sums[kSums] = {};
    if (!rule.exclusive) {
      PLUCK_UNROLL(8)
      for (int i = 0; i < kSums; ++i) sums[i] += Terms::read(from + i * kTermBytes, rule);
      from = advanced(from, along.step[0]);
    }
    for (std::ptrdiff_t left = along.size - 1; left != 0; --left) {
      PLUCK_UNROLL(8)
      for (int i = 0; i < kSums; ++i) {
        const Sum terms = Terms::read(from + i * kTermBytes, rule);
        Terms::write(to + i * kSumBytes, sums[i], rule);
        sums[i] += terms;
      }
      from = advanced(from, along.step[0]);
      to += along.step[1];
    }
    PLUCK_UNROLL(8)
    for (int i = 0; i < kSums; ++i) Terms::write(to + i * kSumBytes, sums[i], rule);
    data += kSums * kTermBytes;
    out += kSums * kSumBytes;
  }
  block.data = data;
  block.out[0] = out;
  block.across.size %= kGroup;
}

template <class Term, class Out, class Terms, bool kInLanes>
void sum_columns(const LineBlock& block, SumRule rule) {
  PLUCK_ASSERT(block.across.step[0] == sizeof(Term) && block.across.step[1] == sizeof(Out));
  constexpr int kMany = tuning::kCumsumColumnSums;
  LineBlock rest = block;
  if constexpr (kInLanes) {
    using Vectors = VectorTerms<Term, Out>;
    take_groups_of_lines<Vectors, Term, Out, kMany, Vectors::kLines>(rest, rule);
    take_groups_of_lines<Vectors, Term, Out, 1, Vectors::kLines>(rest, rule);
  } else {
    take_groups_of_lines<Terms, Term, Out, kMany, 1>(rest, rule);
  }
  sum_each_line<Terms>(rest, rule);
}
