// SPDX-License-Identifier: Apache-2.0
// A Cortex-M FPU tests an f32 in fewer instructions than the integer unit does. The result is the
// same unless the FPU flushes subnormals, or the compiler was told that there are no NaNs.
#pragma once

#include "kernels/common/fpu_status_vfp.h"
#include "kernels/reduction/loops/extreme_lines.h"

namespace pluck::detail {

#if PLUCK_COMPARES_WITH_FPU
// If `high` exceeds `low`, runs the one or two conditional `moves`.
#define PLUCK_IF_GREATER(moves, ...)                                                          \
  __asm__ volatile("vcmpe.f32 %[high], %[low]\n\tvmrs APSR_nzcv, fpscr\n\t" moves:__VA_ARGS__ \
                   : [high] "t"(kOrder == Order::greatest_first ? value : best),              \
                     [low] "t"(kOrder == Order::greatest_first ? best : value),               \
                     [value] "t"(value), [turn] "ri"(turn)                                    \
                   : "cc")

// The lines of `kLength` elements whose results go from `out` to `end`. It ignores NaN.
template <Order kOrder, class Result, bool kAreRows, int kLength>
void compare_channels(const Byte* data, std::ptrdiff_t step, Byte* out, const Byte* end) {
  const Byte* from[kLength];
  PLUCK_UNROLL(4)
  for (int i = 0; i < kLength; ++i) from[i] = data + i * step;
  const auto next = [&from](int turn) PLUCK_INLINE_LAMBDA {
    const Byte*& element = from[kAreRows ? 0 : turn];
    const auto value = load<float>(element);
    element += sizeof value;
    keep_in_register(element);
    return value;
  };
  do {
    float best = next(0);
    std::uint32_t position = 0;
    PLUCK_UNROLL(4)
    for (int turn = 1; turn < kLength; ++turn) {
      const float value = next(turn);
      if constexpr (std::is_same_v<Result, float>) {
        PLUCK_IF_GREATER("it gt\n\tvmovgt.f32 %0, %[value]", "+t"(best));
      } else if (turn == kLength - 1) {
        PLUCK_IF_GREATER("it gt\n\tmovgt %0, %[turn]", "+r"(position));
      } else {
        PLUCK_IF_GREATER("itt gt\n\tmovgt %0, %[turn]\n\tvmovgt.f32 %1, %[value]", "+r"(position),
                         "+t"(best));
      }
    }
    if constexpr (std::is_same_v<Result, float>) {
      store(out, best);
    } else {
      store(out, static_cast<Result>(position));
    }
    keep_in_register(out += sizeof(Result));
  } while (out != end);
}

#undef PLUCK_IF_GREATER

template <Order kOrder, class Result>
inline constexpr decltype(&compare_channels<kOrder, Result, true, 2>) kChannelComparisons[2][3] = {
    {compare_channels<kOrder, Result, false, 2>, compare_channels<kOrder, Result, false, 3>,
     compare_channels<kOrder, Result, false, 4>},
    {compare_channels<kOrder, Result, true, 2>, compare_channels<kOrder, Result, true, 3>,
     compare_channels<kOrder, Result, true, 4>}};

// For `are_fpu_channels`.
template <Order kOrder, bool kWinners>
void search_fpu_channels(const ExtremeLines& lines) {
  const auto& loops =
      lines.result_width == 1
          ? kChannelComparisons<kOrder, std::conditional_t<kWinners, float, Byte>>
          : kChannelComparisons<kOrder, std::conditional_t<kWinners, float, std::uint32_t>>;
  loops[lines.line_step != 4 ? 1 : 0][lines.length - 2](lines.data, lines.step, lines.result(0),
                                                        lines.result(lines.count));
}
#else

// Never called.
template <Order kOrder, bool kWinners>
void search_fpu_channels(const ExtremeLines& lines);
#endif

// `kIgnoringNan` tests no element for NaN. Comparing one, or a subnormal that is flushed, raises a
// sticky flag, and then `kExact` starts again.
template <ExtremeLoop kIgnoringNan, ExtremeLoop kExact>
void search_unless_flagged(const ExtremeLines& lines) {
  constexpr std::uint32_t kInvalidOrFlushed = kInvalidOperation | kFlushedInput;
  const std::uint32_t status = fpu_status();
  set_fpu_status(status & ~kInvalidOrFlushed);
  kIgnoringNan(lines);
  const bool is_exact = (fpu_status() & kInvalidOrFlushed) == 0;
  set_fpu_status(status);
  if (!is_exact) kExact(lines);
}

// Whether these are packed rows, or columns, of 2 to 4 floats, with adjacent results.
inline bool are_fpu_channels(const ExtremeLines& lines) {
  return lines.length >= 2 && lines.length <= 4 && !lines.rule.last &&
         (lines.line_step == 4 || (lines.step == 4 && lines.line_step == 4 * lines.length)) &&
         (absolute(lines.dense_width()) == 4 || lines.dense_width() == 1);
}

// A leader as in extreme_scalar.h. A NaN is unordered, so the leader loses to it.
template <bool kGreatest>
class FpuLeader {
 public:
  using Element = float;

  explicit FpuLeader(ExtremeRule /*rule*/) {}

  static bool is_nan(float /*value*/) { return false; }
  bool loses_to(float value) const {
    return kGreatest ? __builtin_islessequal(value, best_) == 0
                     : __builtin_isgreaterequal(value, best_) == 0;
  }
  bool take(float value) {
    const bool is_number = __builtin_isunordered(value, best_) == 0;
    best_ = value;
    return is_number;
  }

 private:
  float best_ = 0;
};

}  // namespace pluck::detail
