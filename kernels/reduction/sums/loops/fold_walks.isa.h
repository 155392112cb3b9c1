// SPDX-License-Identifier: Apache-2.0
// The walks along rows and down columns, over lanes of any kind. A kind `L` has:
//
//   Rule, V, kCount            the running results `V` take a group of `kCount` adjacent terms
//   read(at)                   the results of one group
//   absorb(v, at)              `v` with one more group
//   kAccumulates               whether `absorb` is cheaper than `read` and `Rule::combine`
//   write(results, v, scale)   for columns
//   L(length), across(v)       for rows
//   start(at)                  a row's last group, less the terms that the whole groups cover

// 2e-6 is 33 roundings. Merging a sum's runs takes four at most and a mean three, so that within a
// run no term may pass through more than this many additions.
inline constexpr std::ptrdiff_t kDeepestSum = 26;
// Down a line that is no row, terms are added in pairs first.
template <class Rule>
inline constexpr bool kAddsPairs = !kPreferSize && Rule::kIsFloatSum;
inline constexpr std::ptrdiff_t kLongestFloatRun = kPreferSize ? kDeepestSum : 2 * kDeepestSum - 2;

// The groups of a row that are combined in one turn. Their tree, the groups left over and the sum
// across lanes are each three deep at most.
template <class Rule>
inline constexpr std::size_t kRowBlock = kSuperscalar || Rule::kRounds ? 8 : 4;
template <class L>
inline constexpr std::ptrdiff_t kLongestFloatRow = (kDeepestSum - 3 - 3 - (L::kCount > 1 ? 3 : 0)) *
                                                   8 * L::kCount;

template <class L>
inline constexpr std::ptrdiff_t kGroupBytes = L::kCount* L::Rule::kTermBytes;

template <class RuleType>
struct ScalarLanes {
  using Rule = RuleType;
  using Result = typename Rule::Result;
  // A narrower type would have to be extended after each step.
  using Lane = std::conditional_t<sizeof(Result) == 1, int32_t, Result>;
  using V = Scalar<Lane>;
  static constexpr std::ptrdiff_t kCount = 1;
  static constexpr bool kAccumulates = false;

  explicit ScalarLanes(std::ptrdiff_t /*length*/) {}
  PLUCK_ALWAYS_INLINE static V read(const Byte* at) {
    return static_cast<Lane>(value_at<typename Rule::Term>(at));
  }
  PLUCK_ALWAYS_INLINE static V absorb(V v, const Byte* at) { return Rule::combine(v, read(at)); }
  PLUCK_ALWAYS_INLINE static void write(Byte* results, V v, float scale) {
    store(results, static_cast<Result>(Rule::finish(v, scale).raw));
  }
  PLUCK_ALWAYS_INLINE static V start(const Byte* at) { return read(at); }
  PLUCK_ALWAYS_INLINE static Lane across(V v) { return v.raw; }
};

// `kGroups` groups that lie `step` bytes apart, combined pairwise.
template <class L, std::size_t kGroups>
PLUCK_ALWAYS_INLINE typename L::V read_tree(const Byte* at, std::ptrdiff_t step = kGroupBytes<L>) {
  if constexpr (kGroups == 1) {
    return L::read(at);
  } else {
    constexpr std::ptrdiff_t kHalf = kGroups / 2;
    const auto front = read_tree<L, kHalf>(at, step);
    return L::Rule::combine(front, read_tree<L, kGroups - kHalf>(at + kHalf * step, step));
  }
}

// Likewise for adjacent groups, and moves past them. Four words come in one load where a core can.
template <class L, std::size_t kGroups>
PLUCK_ALWAYS_INLINE typename L::V take_tree(const Byte*& at) {
  using Rule = typename L::Rule;
  using V = typename L::V;
  if constexpr (L::kCount > 1 || kGroups < 4 || !kHasFours<typename Rule::Term>) {
    return read_tree<L, kGroups>(std::exchange(at, at + kGroups * kGroupBytes<L>));
  } else if constexpr (kGroups == 4) {
    std::uintptr_t address = address_of(at);
    const auto [a, b, c, d] = load_four<typename Rule::Term, 0>(address).of;
    at = pointer_to(address);
    return Rule::combine(Rule::combine(V(a), V(b)), Rule::combine(V(c), V(d)));
  } else {
    const V front = take_tree<L, kGroups / 2>(at);
    return Rule::combine(front, take_tree<L, kGroups / 2>(at));
  }
}

// Takes `kGroups` adjacent groups into `total`, and moves past them.
template <class L, std::size_t kGroups>
PLUCK_ALWAYS_INLINE void absorb_groups(typename L::V& total, const Byte*& at) {
  if constexpr (!L::kAccumulates) {
    total = L::Rule::combine(total, take_tree<L, kGroups>(at));
  } else if constexpr (kGroups == 1) {
    total = L::absorb(total, at);
    at += kGroupBytes<L>;
  } else {
    absorb_groups<L, kGroups / 2>(total, at);
    absorb_groups<L, kGroups / 2>(total, at);
  }
}

// Likewise for any number of them.
template <class L>
PLUCK_ALWAYS_INLINE void absorb_run(typename L::V& total, const Byte*& at, std::size_t groups) {
  constexpr std::size_t kBlock = kRowBlock<typename L::Rule>;
  if (groups >= kBlock) {
    const Byte* const end = at + groups / kBlock * kBlock * kGroupBytes<L>;
    do absorb_groups<L, kBlock>(total, at);
    while (at != end);
  }
  if constexpr (kBlock > 4) {
    if ((groups & 4) != 0) absorb_groups<L, 4>(total, at);
  }
  if ((groups & 2) != 0) absorb_groups<L, 2>(total, at);
  if ((groups & 1) != 0) absorb_groups<L, 1>(total, at);
}

// The rows from `first` on. A group that ends with a row may be read, even if that is shorter.
template <class L>
PLUCK_NOINLINE void fold_rows(const FoldLines& lines, std::ptrdiff_t first) {
  using Rule = typename L::Rule;
  PLUCK_ASSERT(lines.step == Rule::kTermBytes && first < lines.count);
  const L lanes(lines.length);
  const auto groups = static_cast<std::size_t>(lines.length - 1) / L::kCount;
  const std::ptrdiff_t last = (lines.length - L::kCount) * Rule::kTermBytes;
  const std::ptrdiff_t line_step = lines.line_step;
  const float scale = lines.scale;
  const Byte* row = lines.data + first * line_step;
  Byte* result = lines.results + first * Rule::kResultBytes;
  Byte* const end = lines.results + lines.count * Rule::kResultBytes;
  do {
    const Byte* at = row;
    typename L::V total = lanes.start(row + last);
    absorb_run<L>(total, at, groups);
    ScalarLanes<Rule>::write(result, lanes.across(total), scale);
    row = advanced(row, line_step);
  } while ((result += Rule::kResultBytes) != end);
}

// Short rows, four at a time, which share the cost of the loop. Returns how many it did.
template <class L>
PLUCK_NOINLINE std::ptrdiff_t fold_four_rows(const FoldLines& lines) {
  using Rule = typename L::Rule;
  PLUCK_ASSERT(lines.step == Rule::kTermBytes && lines.count >= 4 && lines.length >= 2);
  static_assert(kLongestGroupedRow <= kDeepestSum);
  const std::ptrdiff_t line_step = lines.line_step;
  const std::ptrdiff_t further = lines.length - 1;
  const float scale = lines.scale;
  const Byte* first = lines.data;
  Byte* results = lines.results;
  Byte* const results_end = results + (lines.count & -4) * Rule::kResultBytes;
  const auto next = [](const Byte*& at) PLUCK_INLINE_LAMBDA {
    const auto term = L::read(at);
    keep_in_register(at += Rule::kTermBytes);
    return term;
  };
  do {
    const Byte *a = first, *b = a + line_step, *c = b + line_step, *d = c + line_step;
    typename L::V totals[] = {next(a), next(b), next(c), next(d)};
    std::ptrdiff_t left = further;
    do {
      totals[0] = Rule::combine(totals[0], next(a));
      totals[1] = Rule::combine(totals[1], next(b));
      totals[2] = Rule::combine(totals[2], next(c));
      totals[3] = Rule::combine(totals[3], next(d));
    } while (--left != 0);
    L::write(results, totals[0], scale);
    L::write(results + Rule::kResultBytes, totals[1], scale);
    L::write(results + 2 * Rule::kResultBytes, totals[2], scale);
    L::write(results + 3 * Rule::kResultBytes, totals[3], scale);
    first = advanced(first, 4 * line_step);
  } while ((results += 4 * Rule::kResultBytes) != results_end);
  return lines.count & -4;
}

// The columns [first, end), in strips of adjacent groups. Folds over the groups keep each in a
// register.
template <class L, int... kGroup>
PLUCK_NOINLINE void fold_strips(const FoldLines& lines, std::ptrdiff_t first, std::ptrdiff_t end,
                                std::integer_sequence<int, kGroup...> /*groups*/) {
  using Rule = typename L::Rule;
  constexpr std::ptrdiff_t kLines = L::kCount * static_cast<std::ptrdiff_t>(sizeof...(kGroup));
  constexpr std::ptrdiff_t kBytes = kGroupBytes<L>;
  PLUCK_ASSERT(first < end && (end - first) % kLines == 0 && lines.length > 0);
  PLUCK_ASSERT(lines.line_step == Rule::kTermBytes);
  const std::ptrdiff_t step = lines.step;
  const std::ptrdiff_t further = lines.length - 1;
  const float scale = lines.scale;
  const Byte* top = lines.data + first * Rule::kTermBytes;
  Byte* results = lines.results + first * Rule::kResultBytes;
  Byte* const results_end = lines.results + end * Rule::kResultBytes;
  do {
    const Byte* at = top;
    typename L::V totals[] = {L::read(at + kGroup * kBytes)...};
    const auto take_one = [&]() PLUCK_INLINE_LAMBDA {
      keep_in_register(at += step);
      ((totals[kGroup] = L::absorb(totals[kGroup], at + kGroup * kBytes)), ...);
    };
    if constexpr (kAddsPairs<Rule>) {
      if (further % 2 != 0) take_one();
      for (std::ptrdiff_t pairs = further >> 1; pairs != 0; --pairs) {
        const Byte* upper = at + step;
        at = upper + step;
        keep_in_register(upper), keep_in_register(at);
        ((totals[kGroup] =
              totals[kGroup] + L::absorb(L::read(upper + kGroup * kBytes), at + kGroup * kBytes)),
         ...);
      }
    } else {
      for (std::ptrdiff_t left = further; left != 0; --left) take_one();
    }
    (L::write(results + kGroup * L::kCount * Rule::kResultBytes, totals[kGroup], scale), ...);
    top += kLines * Rule::kTermBytes;
  } while ((results += kLines * Rule::kResultBytes) != results_end);
}

// As many whole strips of `kGroups` as there are from line `first` on. Returns where they end.
template <class L, int kGroups>
PLUCK_ALWAYS_INLINE std::ptrdiff_t fold_whole_strips(const FoldLines& lines, std::ptrdiff_t first) {
  const std::ptrdiff_t end = first + ((lines.count - first) & -(L::kCount * kGroups));
  if (end != first) fold_strips<L>(lines, first, end, std::make_integer_sequence<int, kGroups>());
  return end;
}
