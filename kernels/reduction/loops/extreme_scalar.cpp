// Searches lines one element at a time. The last of tied elements is the first on a backward walk.
#include "kernels/reduction/loops/extreme_leaders.h"
#include "kernels/reduction/loops/extreme_lines.h"

namespace pluck::detail {
namespace {

// Lines shorter than this change their leader too often for a branch predictor.
constexpr std::ptrdiff_t kPredictableLength = 128;

// How many elements follow the winner on a walk over `1 + left` elements. It does not branch on the
// data, and it is small.
template <class Keys>
PLUCK_ALWAYS_INLINE std::ptrdiff_t walk_by_keys(const Keys& keys, const Byte* element,
                                                std::ptrdiff_t step, std::ptrdiff_t left) {
  using Bits = typename Keys::Bits;
  Bits best = 0;
  std::ptrdiff_t after_best = left;
  for (;; element += step) {
    const Bits key = keys(load<Bits>(element));
    after_best = key > best ? left : after_best;
    best = greater(best, key);
    if (left-- == 0) return after_best;
  }
}

// Likewise, with a cheap test for each element and a branch for the few that take the lead.
template <class Leader>
PLUCK_ALWAYS_INLINE std::ptrdiff_t walk_by_leader(Leader leader, const Byte* element,
                                                  std::ptrdiff_t step, std::ptrdiff_t left) {
  std::ptrdiff_t after_best = left;
  const auto first = leader.read(element);
  if (leader.is_final(first) || !leader.take(leader.rank(first))) return after_best;
  // Returns whether the walk goes on.
  const auto offer = [&](const Byte* candidate, std::ptrdiff_t extra) PLUCK_INLINE_LAMBDA {
    const auto value = leader.read(candidate);
    if (PLUCK_UNLIKELY(leader.is_final(value))) {
      keep_branch();
      after_best = left + extra;
      return false;
    }
    const auto rank = leader.rank(value);
    if (PLUCK_LIKELY(!leader.loses_to(rank))) return true;
    keep_branch();
    after_best = left + extra;
    return leader.take(rank);
  };
  while ((left -= 4) >= 0) {
    if (!offer(element + step, 3) || !offer(element + 2 * step, 2) ||
        !offer(element + 3 * step, 1) || !offer(element += 4 * step, 0)) {
      return after_best;
    }
    keep_in_register(element);
  }
  for (left += 3; left >= 0 && offer(element += step, 0); --left) {
  }
  return after_best;
}

// Calls `walk(first, step, left)` on each line.
template <class WalkLine>
PLUCK_ALWAYS_INLINE void walk_lines(const ExtremeLines& lines, WalkLine walk) {
  const std::ptrdiff_t final = lines.length - 1;
  const bool backward = lines.rule.last;
  const std::ptrdiff_t step = backward ? -lines.step : lines.step;
  const Byte* line = lines.data + (backward ? final * lines.step : 0);
  std::ptrdiff_t* position = lines.positions;
  std::ptrdiff_t* const end = position + lines.count;
  for (;; line += lines.line_step) {
    const std::ptrdiff_t after_best = walk(line, step, final);
    store(position++, backward ? after_best : final - after_best);
    if (position == end) return;
  }
}

// A `kStep` other than 0 is the step of a forward walk, which then needs no address arithmetic.
template <class Leader, std::ptrdiff_t kStep = 0>
PLUCK_NOINLINE void search_by_leader(const ExtremeLines& lines) {
  const Leader leader(lines.rule.dtype, lines.rule.order);
  if constexpr (kStep == 0) {
    walk_lines(lines,
               [&](const Byte* first, std::ptrdiff_t step, std::ptrdiff_t left)
                   PLUCK_INLINE_LAMBDA { return walk_by_leader(leader, first, step, left); });
  } else {
    const std::ptrdiff_t final = lines.length - 1;
    const Byte* line = lines.data;
    std::ptrdiff_t* position = lines.positions;
    std::ptrdiff_t* const end = position + lines.count;
    for (;; line += lines.line_step) {
      store(position++, final - walk_by_leader(leader, line, kStep, final));
      if (position == end) return;
    }
  }
}

template <class Keys>
PLUCK_NOINLINE void search_by_keys(const ExtremeLines& lines) {
  const Keys keys(lines.rule.dtype, lines.rule.order);
  walk_lines(lines, [&](const Byte* first, std::ptrdiff_t step, std::ptrdiff_t left)
                        PLUCK_INLINE_LAMBDA { return walk_by_keys(keys, first, step, left); });
}

template <class Leader, std::ptrdiff_t kWidth>
PLUCK_ALWAYS_INLINE void search_by_leader_and_step(const ExtremeLines& lines) {
  if (lines.step == kWidth && !lines.rule.last) return search_by_leader<Leader, kWidth>(lines);
  search_by_leader<Leader>(lines);
}

template <class Keys>
PLUCK_ALWAYS_INLINE void search(const ExtremeLines& lines) {
  using Bits = typename Keys::Bits;
  if constexpr (sizeof(Bits) > sizeof(Register) || std::is_same_v<Keys, BoolKeys>) {
    search_by_keys<Keys>(lines);
  } else if (!PLUCK_MICROCONTROLLER && lines.length < kPredictableLength) {
    search_by_keys<Keys>(lines);
  } else if constexpr (std::is_same_v<Keys, FloatKeys<std::uint32_t>> && kComparesWithFpu) {
    if (PLUCK_UNLIKELY(fpu_flushes_to_zero())) return search_by_keys<Keys>(lines);
    if (lines.rule.order == Order::greatest_first) {
      return search_by_leader_and_step<FpuLeader<true>, 4>(lines);
    }
    search_by_leader_and_step<FpuLeader<false>, 4>(lines);
  } else if constexpr (std::is_same_v<Keys, FloatKeys<Bits>>) {
    search_by_leader<FloatLeader<Bits>>(lines);
  } else if constexpr (sizeof(Bits) == 1 && PLUCK_MICROCONTROLLER && !PLUCK_HAS_VECTORS) {
    search_by_leader_and_step<IntegerLeader<Bits>, 1>(lines);
  } else {
    search_by_leader<IntegerLeader<Bits>>(lines);
  }
}

}  // namespace

void find_extremes_scalar(const ExtremeLines& lines) {
  if constexpr (kPreferSize) {
    walk_lines(lines, [&](const Byte* first, std::ptrdiff_t step,
                          std::ptrdiff_t left) PLUCK_INLINE_LAMBDA {
      std::ptrdiff_t after_best = left;
      with_keys(lines.rule.dtype, lines.rule.order, [&](auto keys) PLUCK_INLINE_LAMBDA {
        if (step != 0) after_best = walk_by_keys(keys, first, step, left);
      });
      return after_best;
    });
  } else {
    with_keys(lines.rule.dtype, lines.rule.order,
              [&](auto keys) PLUCK_INLINE_LAMBDA { search<decltype(keys)>(lines); });
  }
}

void mirror_positions(const ExtremeLines& lines) {
  const std::ptrdiff_t final = lines.length - 1;
  std::ptrdiff_t* const end = lines.positions + lines.count;
  for (std::ptrdiff_t* position = lines.positions; position != end; ++position) {
    store(position, final - load<std::ptrdiff_t>(position));
  }
}

}  // namespace pluck::detail
