// SPDX-License-Identifier: Apache-2.0
// The loops over a block of windows. They take an `Op`, made from the window, which has:
//
//   kCount, kBytes             its lanes, and the bytes of their elements
//   State                      what it holds of a window so far
//   start(from), add(state, from), empty()
//   finish<kTaps>(to, state)   kTaps is the window's count, or 0 if that is not a constant
//
// A sum may take only `kMostTerms` elements. Longer ones go in parts, with:
//
//   Total, no_total(), add_part(total, state), finish_total(to, total)
#include "kernels/spatial/loops/each_turn.isa.h"

// Four of `Op` side by side. They share a loop's cost, and overlap each other's latency.
template <class Op>
struct FourWide {
  static constexpr std::ptrdiff_t kCount = 4 * Op::kCount;
  static constexpr std::ptrdiff_t kBytes = 4 * Op::kBytes;
  static constexpr std::ptrdiff_t kMostTerms = Op::kMostTerms;

  template <class T>
  struct Each {
    T of[4];
  };
  using State = Each<typename Op::State>;

  explicit FourWide(const Window& window) : op(window) {}

  PLUCK_ALWAYS_INLINE State empty() const {
    return {{op.empty(), op.empty(), op.empty(), op.empty()}};
  }
  PLUCK_ALWAYS_INLINE State start(std::uintptr_t from) const {
    return {{op.start(from), op.start(from + Op::kBytes), op.start(from + 2 * Op::kBytes),
             op.start(from + 3 * Op::kBytes)}};
  }
  PLUCK_ALWAYS_INLINE void add(State& state, std::uintptr_t from) const {
    PLUCK_UNROLL(4)
    for (std::size_t i = 0; i < 4; ++i) op.add(state.of[i], from + i * Op::kBytes);
  }
  template <int kTaps>
  PLUCK_ALWAYS_INLINE void finish(std::uintptr_t to, const State& state) const {
    PLUCK_UNROLL(4)
    for (std::size_t i = 0; i < 4; ++i) op.template finish<kTaps>(to + i * Op::kBytes, state.of[i]);
  }

  PLUCK_ALWAYS_INLINE auto no_total() const {
    return Each<typename Op::Total>{{op.no_total(), op.no_total(), op.no_total(), op.no_total()}};
  }
  template <class Total>
  PLUCK_ALWAYS_INLINE void add_part(Total& total, const State& state) const {
    PLUCK_UNROLL(4)
    for (std::size_t i = 0; i < 4; ++i) op.add_part(total.of[i], state.of[i]);
  }
  template <class Total>
  PLUCK_ALWAYS_INLINE void finish_total(std::uintptr_t to, const Total& total) const {
    PLUCK_UNROLL(4)
    for (std::size_t i = 0; i < 4; ++i) op.finish_total(to + i * Op::kBytes, total.of[i]);
  }

  Op op;
};

// Moves `from` past the taps.
template <class Op>
PLUCK_ALWAYS_INLINE void add_taps(const Op& op, typename Op::State& state, std::uintptr_t& from,
                                  Taps taps) {
  if constexpr (Op::kCount == 1 && !kPreferSize) {
    // A single lane would spend most of its time on the loop.
    const auto step = static_cast<std::size_t>(taps.step);
    if ((taps.count & 1) != 0) op.add(state, from), from += step;
    for (std::ptrdiff_t pairs = taps.count >> 1; pairs != 0; --pairs) {
      op.add(state, from), op.add(state, from + step);
      keep_in_register(from += 2 * step);
    }
    return;
  }
  do {
    op.add(state, from);
    keep_in_register(from += static_cast<std::size_t>(taps.step));
  } while (--taps.count != 0);
}

template <class Op>
void pool_any_windows(const PoolBlock& block) {
  const Window window = block.window;
  const Op op(window);
  each_turn(block, [&](std::uintptr_t row, std::uintptr_t to) PLUCK_INLINE_LAMBDA {
    auto state = op.empty();
    std::ptrdiff_t rows = window.rows.count;
    do {
      std::uintptr_t from = row;
      add_taps(op, state, from, window.columns);
      row += static_cast<std::size_t>(window.rows.step);
    } while (--rows != 0);
    op.template finish<0>(to, state);
  });
}

template <class Op, class Total>
PLUCK_ALWAYS_INLINE void add_in_parts(const Op& op, Total& total, std::uintptr_t from, Taps taps) {
  do {
    auto state = op.empty();
    add_taps(op, state, from, {lesser(taps.count, Op::kMostTerms), taps.step});
    op.add_part(total, state);
  } while ((taps.count -= Op::kMostTerms) > 0);
}

template <class Op>
void pool_in_parts(const PoolBlock& block) {
  const Window window = block.window;
  const Op op(window);
  each_turn(block, [&](std::uintptr_t row, std::uintptr_t to) PLUCK_INLINE_LAMBDA {
    auto total = op.no_total();
    std::ptrdiff_t rows = window.rows.count;
    do {
      add_in_parts(op, total, row, window.columns);
      row += static_cast<std::size_t>(window.rows.step);
    } while (--rows != 0);
    op.finish_total(to, total);
  });
}

// Squares of four that lie side by side in a plane. A Cortex-M FPU cannot add a register to an
// address, but counts one up for nothing.
template <class Op>
void pool_packed_squares(const PoolBlock& block) {
  const Op op(block.window);
  const ImageLoop outer = *block.outer;
  const std::ptrdiff_t columns = block.inner->size, down = block.window.rows.step;
  const Byte* const from = block.from;
  Byte* const first = block.to;
  for (std::ptrdiff_t line = 0; line < outer.size; ++line) {
    std::uintptr_t upper = address_of(from + line * outer.from_step);
    std::uintptr_t lower = upper + static_cast<std::size_t>(down);
    std::uintptr_t to = address_of(first + line * outer.to_step);
    const auto next = [](std::uintptr_t& at) PLUCK_INLINE_LAMBDA { keep_in_register(at += 4); };
    std::ptrdiff_t left = columns;
    do {
      auto state = op.start(upper);
      next(upper), op.add(state, upper), next(upper);
      op.add(state, lower), next(lower), op.add(state, lower), next(lower);
      op.template finish<4>(to, state), next(to);
    } while (--left != 0);
  }
}

template <class Op, int kRows, int kColumns>
void pool_small_windows(const PoolBlock& block) {
  if constexpr (!kSuperscalar && !kHasFloatVectors && !PLUCK_THUMB1 && Op::kCount == 1 &&
                Op::kBytes == 4 && kRows == 2) {
    if (block.window.columns.step == 4 && block.inner->from_step == 8 &&
        block.inner->to_step == 4) {
      return pool_packed_squares<Op>(block);
    }
  }
  const Op op(block.window);
  const auto down = static_cast<std::size_t>(block.window.rows.step);
  const auto right = static_cast<std::size_t>(block.window.columns.step);
  std::size_t diagonal = down + right;
  keep_in_register(diagonal);
  each_turn(block, [&](std::uintptr_t row, std::uintptr_t to) PLUCK_INLINE_LAMBDA {
    auto state = op.start(row);
    if constexpr (kRows == 2 && kColumns == 2) {
      op.add(state, row + right), op.add(state, row + down), op.add(state, row + diagonal);
    } else {
      PLUCK_UNROLL(3)
      for (int y = 0; y < kRows; ++y) {
        // Or GCC keeps a pointer for each tap, and runs out of registers.
        if (y != 0) keep_in_register(row += down);
        PLUCK_UNROLL(3)
        for (std::size_t x = y == 0 ? 1 : 0; x < kColumns; ++x) op.add(state, row + x * right);
      }
    }
    op.template finish<kRows * kColumns>(to, state);
  });
}

// Windows of one row, for an inner loop along the lanes: each tap has a pointer that counts up.
template <class Op, int kTaps>
void pool_packed_lines(const PoolBlock& block) {
  const Op op(block.window);
  const ImageLoop& outer = *block.outer;
  for (std::ptrdiff_t line = 0; line < outer.size; ++line) {
    std::uintptr_t from[kTaps];
    PLUCK_UNROLL(5)
    for (int i = 0; i < kTaps; ++i) {
      from[i] = address_of(block.from + line * outer.from_step + i * block.window.columns.step);
    }
    std::uintptr_t to = address_of(block.to + line * outer.to_step);
    std::ptrdiff_t left = block.inner->size;
    do {
      auto state = op.start(from[0]);
      keep_in_register(from[0] += Op::kBytes);
      PLUCK_UNROLL(4)
      for (int i = 1; i < kTaps; ++i) {
        op.add(state, from[i]);
        keep_in_register(from[i] += Op::kBytes);
      }
      op.template finish<kTaps>(to, state);
      keep_in_register(to += Op::kBytes);
    } while (--left != 0);
  }
}

template <class Op>
PLUCK_ALWAYS_INLINE PoolKernel general_kernel(const Window& window) {
  if constexpr (Op::kMostTerms != PTRDIFF_MAX) {
    if (window.count() > Op::kMostTerms) return {pool_in_parts<Op>, Op::kCount, false};
  }
  return {pool_any_windows<Op>, Op::kCount, false};
}

PLUCK_ALWAYS_INLINE bool has_shape(const Window& window, int rows, int columns) {
  return window.rows.count == rows && window.columns.count == columns;
}

// Whether the window is itself a run of two vectors or more, as in the global pooling of a plane.
template <class Op>
PLUCK_ALWAYS_INLINE bool is_long_run(const Window& window) {
  return window.rows.count == 1 && window.columns.step == Op::kBytes / Op::kCount &&
         window.columns.count >= 2 * Op::kCount;
}

// With loops of their own for the commonest windows.
template <class Op>
PLUCK_ALWAYS_INLINE PoolKernel tuned_kernel(const Window& window) {
  if constexpr (!kPreferSize) {
    if (has_shape(window, 2, 2)) return {pool_small_windows<Op, 2, 2>, Op::kCount, false};
    if (has_shape(window, 3, 3)) return {pool_small_windows<Op, 3, 3>, Op::kCount, false};
    if (has_shape(window, 1, 2)) return {pool_small_windows<Op, 1, 2>, Op::kCount, false};
  }
  return general_kernel<Op>(window);
}

template <class Op>
PLUCK_ALWAYS_INLINE PoolKernel four_wide_kernel(const Window& window) {
  using Four = FourWide<Op>;
  if (has_shape(window, 2, 2)) return {pool_small_windows<Four, 2, 2>, Four::kCount, false};
  return general_kernel<Four>(window);
}

// For an `Op` of vectors. The last turn moves back to fit, and must not repeat much.
template <class Op>
PLUCK_ALWAYS_INLINE PoolKernel vector_kernel(const Window& window, std::ptrdiff_t adjacent) {
  if constexpr (kSuperscalar) {
    constexpr std::ptrdiff_t kFour = 4 * Op::kCount;
    if (adjacent % kFour == 0 || adjacent > 3 * kFour) return four_wide_kernel<Op>(window);
  }
  return tuned_kernel<Op>(window);
}
