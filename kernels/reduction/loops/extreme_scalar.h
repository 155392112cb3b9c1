// SPDX-License-Identifier: Apache-2.0
// Searches lines one element at a time. The last of tied elements is the first on a backward walk.
//
// A leader is the best element so far. Few elements beat it, so the test for that is made cheaper
// than an order key, at the price of more work when one does. Each kind of leader has:
//
//   is_nan(element)    whether nothing can beat it; this may be left to `take`
//   loses_to(element)  whether it strictly beats the leader
//   take(element)      makes it the leader; false if it is a NaN
#pragma once

#include "kernels/common/tuning.h"
#include "kernels/reduction/loops/extreme_lines.h"
#include "kernels/reduction/loops/extreme_vfp.h"

namespace pluck::detail {

// The keys of i8, u8, i16, i32 and f32, which get tuned loops. u16 and u32 share them.
template <class Keys, class Bits = typename Keys::Bits>
inline constexpr bool kIsCommon = std::is_same_v<Keys, FloatKeys<std::uint32_t>> ||
                                  (std::is_same_v<Keys, IntegerKeys<Bits>> && sizeof(Bits) <= 4);

// Unrolling doubles a walk's flash, so cores with faster loops for integers mostly leave it to f32.
#if defined(PLUCK_USES_DSP) || defined(PLUCK_USES_HELIUM)
inline constexpr bool kUnrollsWalks = false;
#else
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
template <bool kUnrolls, class Leader>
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
  if constexpr (kUnrolls) {
    while ((left -= 4) >= 0) {
      if (!offer(element + step, 3) || !offer(element + 2 * step, 2) ||
          !offer(element + 3 * step, 1) || !offer(element += 4 * step, 0)) {
        return after_best;
      }
      keep_in_register(element);
    }
    left += 4;
  }
  if (left == 0) return after_best;
  do {
    // Otherwise GCC counts twice, or tests at the top.
    keep_in_register(--left);
  } while (offer(element += step, 0) && left != 0);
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
  const std::ptrdiff_t direction = backward ? -1 : 1;
  const std::ptrdiff_t end = backward ? final - left : left;
  if (backward) lines.data += final * lines.step;
  const std::ptrdiff_t step = direction * lines.step;
  do {
    const std::ptrdiff_t after_best = walk(lines.data, step, left);
    store_result<Bits>(lines.positions, lines.result_width, end - direction * after_best,
                       lines.data + (left - after_best) * step);
    lines.skip(1);
  } while (lines.count != 0);
}

// Rare dtypes share this loop over the lines. So do floats without an FPU, whose walk needs every
// register of Thumb-1.
using LineWalk = std::ptrdiff_t (*)(ExtremeRule rule, const Byte* first, std::ptrdiff_t step,
                                    std::ptrdiff_t left);
PLUCK_COLD inline void call_for_each_line(const ExtremeLines& lines, LineWalk walk) {
  walk_lines<void>(lines, [&](auto... line) { return walk(lines.rule, line...); });
}

// The keys of any dtype, with a call for each element.
struct AnyKeys {
  using Bits = Byte;
};

template <class Keys, class Bits = typename Keys::Bits>
std::ptrdiff_t walk_line(ExtremeRule rule, const Byte* first, std::ptrdiff_t step,
                         std::ptrdiff_t left) {
  if constexpr (std::is_same_v<Keys, AnyKeys>) {
    const auto key_of = [rule](const Byte* at) { return key_at(at, rule.dtype, rule.order); };
    return walk_by_keys(key_of, first, step, left);
  } else if constexpr (!kSuperscalar && sizeof(Bits) <= 4 &&
                       std::is_same_v<Keys, FloatKeys<Bits>>) {
    return walk_by_leader<kUnrollsWalks>(FloatLeader<Bits>(rule), first, step, left);
  } else {
    const Keys keys(rule.dtype, rule.order);
    const auto key_of = [keys](const Byte* at) { return keys(load<Bits>(at)); };
    return walk_by_keys(key_of, first, step, left);
  }
}

template <class Keys>
void search_by_keys(const ExtremeLines& lines) {
  if constexpr (kSuperscalar && !std::is_same_v<Keys, AnyKeys>) {
    walk_lines<typename Keys::Bits>(
        lines, [rule = lines.rule](auto... line) { return walk_line<Keys>(rule, line...); });
  } else {
    call_for_each_line(lines, walk_line<Keys>);
  }
}

template <class Leader, std::ptrdiff_t kStep = 0>
void search_by_leader(const ExtremeLines& lines) {
  using Element = typename Leader::Element;
  constexpr bool kUnrolls =
      kStep != 0 || (std::is_same_v<Element, float> ? !kPreferSize : kUnrollsWalks);
  const Leader leader(lines.rule);
  walk_lines<Element, kStep>(lines, [&](auto... line) PLUCK_INLINE_LAMBDA {
    return walk_by_leader<kUnrolls>(leader, line...);
  });
}

// The winners of integers, which need no position.
template <class Bits>
void fold_lines(const ExtremeLines& given) {
  ExtremeLines lines = given;
  std::size_t flip = IntegerKeys<Bits>(lines.rule.dtype, lines.rule.order).flip;
  keep_in_register(flip);
  const std::ptrdiff_t length = lines.step != 0 ? lines.length : 1;
  do {
    std::size_t best = 0;
    const Byte* element = lines.data;
    std::ptrdiff_t left = length;
    do {
      best = greater<std::size_t>(best, load<Bits>(element) ^ flip);
      element = advanced(element, lines.step);
    } while (--left != 0);
    store(lines.positions, static_cast<Bits>(best ^ flip));
    lines.skip(1);
  } while (lines.count != 0);
}

// Rows of f32, and of bytes where no vector loop takes them, get a loop of their own.
template <class Leader>
ExtremeLoop choose_by_step(const ExtremeLines& lines) {
  using Element = typename Leader::Element;
  constexpr std::ptrdiff_t kWidth = sizeof(Element);
  if constexpr (!kPreferSize &&
                ((kWidth == 1 && !PLUCK_HAS_VECTORS) || std::is_same_v<Element, float>)) {
    if (lines.step == kWidth && !lines.rule.last) return search_by_leader<Leader, kWidth>;
  }
  return search_by_leader<Leader>;
}

template <class Keys, Order kOrder, bool kWinners>
ExtremeLoop choose_scalar_loop(const ExtremeLines& lines) {
  using Bits = typename Keys::Bits;
  constexpr bool kIsInteger = std::is_same_v<Keys, IntegerKeys<Bits>>;
  if constexpr (kPreferSize && kWinners && kIsInteger && sizeof(Bits) <= 4) {
    return fold_lines<Bits>;
  } else if constexpr (kPreferSize ? !kIsCommon<Keys> || (kIsInteger && sizeof(Bits) == 4)
                                   : !kSuperscalar && !kIsInteger &&
                                         (sizeof(Bits) == 1 || sizeof(Bits) == 8)) {
    return search_by_keys<AnyKeys>;
  } else if constexpr (sizeof(Bits) > sizeof(std::size_t) || (!kSuperscalar && !kIsCommon<Keys>) ||
                       std::is_same_v<Keys, BoolKeys>) {
    return search_by_keys<Keys>;
  } else if (kSuperscalar && !kPreferSize && lines.length < tuning::kPredictableExtremeLength) {
    return search_by_keys<Keys>;
  } else if constexpr (kIsInteger) {
    return choose_by_step<IntegerLeader<Bits>>(lines);
  } else if constexpr (sizeof(Bits) == 4 && kComparesWithFpu) {
    using Leader = FpuLeader<kOrder == Order::greatest_first>;
    if ((fpu_status() & kFlushesToZero) != 0) {
      return search_by_keys<Keys>;
    }
    if constexpr (!kPreferSize && !PLUCK_HAS_VECTORS) {
      if (are_fpu_channels(lines)) {
        return search_unless_flagged<search_fpu_channels<kOrder, kWinners>,
                                     search_by_leader<Leader>>;
      }
    }
    return choose_by_step<Leader>(lines);
  } else if constexpr (kSuperscalar) {
    return search_by_leader<FloatLeader<Bits>>;
  } else {
    return search_by_keys<Keys>;
  }
}

}  // namespace pluck::detail
