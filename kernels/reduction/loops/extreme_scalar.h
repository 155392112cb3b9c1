// Searches lines one element at a time. The last of tied elements is the first on a backward walk.
//
// A leader is the best element so far. Few elements beat it, so the test for that is made cheaper
// than an order key, at the price of more work when one does. Each kind of leader has:
//
//   is_nan(element)    whether nothing can beat it; this may be left to `take`
//   loses_to(element)  whether it strictly beats the leader
//   take(element)      makes it the leader; false if it is a NaN
#pragma once

#include "kernels/reduction/loops/extreme_lines.h"
#include "kernels/reduction/loops/extreme_vfp.h"
#include "kernels/reduction/reduction_tuning.h"

namespace pluck::detail {

// The keys of i8, u8, i16, i32 and f32, which get tuned loops. u16 and u32 share them.
template <class Keys, class Bits = typename Keys::Bits>
inline constexpr bool kIsCommon = std::is_same_v<Keys, FloatKeys<std::uint32_t>> ||
                                  (std::is_same_v<Keys, IntegerKeys<Bits>> && sizeof(Bits) <= 4);

// Unrolling doubles a walk's flash, so cores with faster loops for integers leave it to f32.
#if defined(PLUCK_USES_DSP) || defined(PLUCK_USES_HELIUM)
template <class Element>
inline constexpr bool kUnrollsWalks = !kPreferSize && std::is_same_v<Element, float>;
#else
template <class Element>
inline constexpr bool kUnrollsWalks = !kPreferSize;
#endif

// Keeps a rare block behind its branch: as conditional instructions it would cost on every turn.
inline void keep_branch() { __asm__ volatile(""); }

template <class Bits>
class IntegerLeader {
 public:
  using Element = Bits;

  explicit IntegerLeader(ExtremeRule rule) : flip_(IntegerKeys<Bits>(rule.dtype, rule.order).flip) {
    // Otherwise GCC narrows each key to the element's width, and widens it again.
    keep_in_register(flip_);
  }

  static bool is_nan(Bits /*bits*/) { return false; }
  bool loses_to(std::size_t bits) const { return (bits ^ flip_) > best_; }
  bool take(std::size_t bits) {
    best_ = bits ^ flip_;
    return true;
  }

 private:
  std::size_t flip_;
  std::size_t best_ = 0;
};

// Against a positive leader, floats compare as signed integers. Against a negative one they do once
// their magnitude bits are inverted.
template <class Bits>
class FloatLeader {
 public:
  using Element = std::make_signed_t<Bits>;

  explicit FloatLeader(ExtremeRule rule)
      : infinity_(static_cast<std::size_t>(infinity_bits<Bits>(rule.dtype)) << kSignShift),
        flip_(rule.order == Order::greatest_first ? kMagnitude : -1) {
    // Otherwise GCC builds the constant again for each element.
    keep_in_register(infinity_);
  }

  bool is_nan(std::ptrdiff_t bits) const {
    return static_cast<std::size_t>(bits) << kSignShift > infinity_;
  }
  bool loses_to(std::ptrdiff_t bits) const { return (bits ^ flip_) > best_; }
  bool take(std::ptrdiff_t bits) {
    std::ptrdiff_t rank = bits ^ flip_;
    keep_in_register(rank);
    // A negative leader has a rank below -1, and is followed by any sign. -0 leads as +0 does.
    if (best_ < 0 && rank >= -1) {
      flip_ ^= kMagnitude;
      rank = rank < 0 ? 0 : rank ^ kMagnitude;
    }
    best_ = rank;
    return true;
  }

 private:
  static constexpr auto kMagnitude = static_cast<std::ptrdiff_t>(kSignBit<Bits> - 1);
  static constexpr unsigned kSignShift = 8 * (sizeof(std::size_t) - sizeof(Bits)) + 1;

  std::size_t infinity_;
  std::ptrdiff_t flip_;
  std::ptrdiff_t best_ = -1;
};

// How many elements follow the winner on a walk over `1 + left` elements. It does not branch on the
// data, and it is small.
template <class KeyAt>
std::ptrdiff_t walk_by_keys(KeyAt key_of, const Byte* element, std::ptrdiff_t step,
                            std::ptrdiff_t left) {
  decltype(key_of(element)) best = 0;
  std::ptrdiff_t after_best = left;
  for (;; element += step) {
    const auto key = key_of(element);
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
  const auto first = load<typename Leader::Element>(element);
  if (leader.is_nan(first) || !leader.take(first)) return after_best;
  // Returns whether the walk goes on.
  const auto offer = [&](const Byte* candidate, std::ptrdiff_t extra) PLUCK_INLINE_LAMBDA {
    const auto value = load<typename Leader::Element>(candidate);
    if (PLUCK_UNLIKELY(leader.is_nan(value))) {
      keep_branch();
      after_best = left + extra;
      return false;
    }
    if (PLUCK_LIKELY(!leader.loses_to(value))) return true;
    keep_branch();
    after_best = left + extra;
    return leader.take(value);
  };
  if constexpr (kUnrollsWalks<typename Leader::Element>) {
    while ((left -= 4) >= 0) {
      if (!offer(element + step, 3) || !offer(element + 2 * step, 2) ||
          !offer(element + 3 * step, 1) || !offer(element += 4 * step, 0)) {
        return after_best;
      }
      keep_in_register(element);
    }
    left += 4;
  }
  while (--left >= 0 && offer(element += step, 0)) {
  }
  return after_best;
}

// Calls `walk(first, step, left)` on each line. A `kStep` other than 0 is the step of a forward
// walk, which then needs no address arithmetic.
template <class Bits, std::ptrdiff_t kStep = 0, class WalkLine>
PLUCK_ALWAYS_INLINE void walk_lines(ExtremeLines lines, WalkLine walk) {
  PLUCK_ASSERT(kStep == 0 || (lines.step == kStep && !lines.rule.last));
  if (kStep != 0) lines.step = kStep;
  const std::ptrdiff_t final = lines.length - 1;
  // All along a broadcast line ties, so its walk ends where it starts.
  const std::ptrdiff_t left = lines.step != 0 ? final : 0;
  const bool backward = kStep == 0 && lines.rule.last;
  const std::ptrdiff_t start = backward ? final * lines.step : 0;
  const std::ptrdiff_t direction = backward ? -1 : 1;
  const std::ptrdiff_t end = backward ? final - left : left;
  const std::ptrdiff_t step = direction * lines.step;
  do {
    lines.answer<Bits>(end - direction * walk(lines.data + start, step, left));
  } while (lines.count != 0);
}

template <class Keys>
void search_by_keys(const ExtremeLines& lines) {
  using Bits = typename Keys::Bits;
  const Keys keys(lines.rule.dtype, lines.rule.order);
  const auto key_of = [keys](const Byte* at) { return keys(load<Bits>(at)); };
  walk_lines<Bits>(lines, [&](auto... line) { return walk_by_keys(key_of, line...); });
}

// One loop for all dtypes, with a call for each element.
PLUCK_COLD inline void search_any_dtype(const ExtremeLines& lines) {
  const ExtremeRule rule = lines.rule;
  const auto key_of = [rule](const Byte* at) { return key_at(at, rule.dtype, rule.order); };
  walk_lines<void>(lines, [&](auto... line) { return walk_by_keys(key_of, line...); });
}

template <class Leader, std::ptrdiff_t kStep = 0>
void search_by_leader(const ExtremeLines& lines) {
  using Element = typename Leader::Element;
  // Each thread has a mode of its own, so this cannot be part of the choice of loop.
  if constexpr (std::is_same_v<Element, float>) {
    if (fpu_flushes_to_zero()) {
      return kPreferSize ? search_any_dtype(lines)
                         : search_by_keys<FloatKeys<std::uint32_t>>(lines);
    }
  }
  const Leader leader(lines.rule);
  walk_lines<Element, kStep>(
      lines, [&](auto... line) PLUCK_INLINE_LAMBDA { return walk_by_leader(leader, line...); });
}

// Rows get a loop of their own where no vector loop would take them.
template <class Leader>
ExtremeLoop choose_by_step(const ExtremeLines& lines) {
  using Element = typename Leader::Element;
  constexpr std::ptrdiff_t kWidth = sizeof(Element);
  if constexpr (kUnrollsWalks<Element> && !PLUCK_HAS_VECTORS && kWidth != 2) {
    if (lines.step == kWidth && !lines.rule.last) return search_by_leader<Leader, kWidth>;
  }
  return search_by_leader<Leader>;
}

template <class Keys, Order kOrder, bool kWinners>
ExtremeLoop choose_scalar_loop(const ExtremeLines& lines) {
  using Bits = typename Keys::Bits;
  constexpr bool kIsInteger = std::is_same_v<Keys, IntegerKeys<Bits>>;
  if constexpr (kPreferSize && (!kIsCommon<Keys> || (kIsInteger && sizeof(Bits) == 4))) {
    return search_any_dtype;
  } else if constexpr (sizeof(Bits) > sizeof(std::size_t) || std::is_same_v<Keys, BoolKeys>) {
    return kSuperscalar || kIsInteger || sizeof(Bits) == 1 ? search_by_keys<Keys>
                                                           : search_any_dtype;
  } else if (kSuperscalar && !kPreferSize && lines.length < tuning::kPredictableExtremeLength) {
    return search_by_keys<Keys>;
  } else if constexpr (kIsInteger) {
    return choose_by_step<IntegerLeader<Bits>>(lines);
  } else if constexpr (sizeof(Bits) == 4 && kComparesWithFpu) {
    using Leader = FpuLeader<kOrder == Order::greatest_first>;
    if constexpr (!kPreferSize && !PLUCK_HAS_VECTORS) {
      if (are_fpu_channels(lines)) {
        return search_fpu_channels<kOrder, kWinners, search_by_leader<Leader>>;
      }
    }
    return choose_by_step<Leader>(lines);
  } else {
    return search_by_leader<FloatLeader<Bits>>;
  }
}

}  // namespace pluck::detail
