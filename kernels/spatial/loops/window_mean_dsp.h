// SPDX-License-Identifier: Apache-2.0
// The means of four windows of i8 in a word, as an `Op` of pool_windows.isa.h.
#pragma once

#include "kernels/spatial/loops/byte_mean.h"
#include "platform/vector/word.h"

#if defined(PLUCK_USES_DSP)
namespace pluck::detail {

struct WordMean : ByteDivisor {
  static constexpr std::ptrdiff_t kCount = 4, kBytes = 4;
  // Two sums of 16 bits each.
  struct State {
    Word even, odd;

    PLUCK_ALWAYS_INLINE std::int32_t lane(std::size_t i) const {
      return static_cast<std::int16_t>((i % 2 == 0 ? even : odd) >> (i / 2 * 16));
    }
  };
  struct Total {
    std::uint32_t of[4];
  };

  using ByteDivisor::ByteDivisor;

  static State empty() { return {0, 0}; }
  static PLUCK_ALWAYS_INLINE State start(std::uintptr_t from) {
    const auto word = load_at<Word>(from);
    State state{};
    __asm__("sxtb16 %0, %1" : "=r"(state.even) : "r"(word));
    __asm__("sxtb16 %0, %1, ror #8" : "=r"(state.odd) : "r"(word));
    return state;
  }
  static PLUCK_ALWAYS_INLINE void add(State& state, std::uintptr_t from) {
    const auto word = load_at<Word>(from);
    __asm__("sxtab16 %0, %0, %1" : "+r"(state.even) : "r"(word));
    __asm__("sxtab16 %0, %0, %1, ror #8" : "+r"(state.odd) : "r"(word));
  }
  template <int kTaps>
  PLUCK_ALWAYS_INLINE void finish(std::uintptr_t to, State state) const {
    PLUCK_UNROLL(4)
    for (std::size_t i = 0; i < 4; ++i) write_mean(to + i, state.lane(i));
  }

  static Total no_total() { return {{0, 0, 0, 0}}; }
  static PLUCK_ALWAYS_INLINE void add_part(Total& total, State state) {
    PLUCK_UNROLL(4)
    for (std::size_t i = 0; i < 4; ++i) total.of[i] += static_cast<std::uint32_t>(state.lane(i));
  }
  void finish_total(std::uintptr_t to, Total total) const {
    for (std::size_t i = 0; i < 4; ++i) write_long_mean(to + i, total.of[i]);
  }
};

}  // namespace pluck::detail
#endif
