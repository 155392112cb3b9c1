// SPDX-License-Identifier: Apache-2.0
// One loop over an image and its result.
#pragma once

#include <utility>

#include "kernels/common/tuning.h"

namespace pluck::detail {

// Its length, which is positive, and the bytes that the two move in one turn.
struct ImageLoop {
  std::ptrdiff_t size;
  std::ptrdiff_t from_step;
  std::ptrdiff_t to_step;

  // Whether items of so many bytes lie side by side in both.
  bool is_packed(std::ptrdiff_t bytes) const { return from_step == bytes && to_step == bytes; }
  // For tests of alignment.
  std::uintptr_t step_bits() const { return static_cast<std::uintptr_t>(from_step | to_step); }
};

// The three loops over an image. The sizes are the result's.
struct ImageLoops {
  ImageLoop rows;
  ImageLoop columns;
  ImageLoop channels;
};

// What a micro-kernel runs: two loops, from these addresses.
struct ImageBlock {
  const Byte* from;
  Byte* to;
  const ImageLoop* inner;
  const ImageLoop* outer;
};

// A much longer loop goes inside, or where there is a cache the one with the shorter step.
PLUCK_FAST_INLINE void order_loops(const ImageLoop*& inner, const ImageLoop*& outer) {
  const bool by_step = kSuperscalar && lesser(inner->size, outer->size) >= tuning::kShortImageLoop;
  if (by_step ? absolute(outer->from_step) < absolute(inner->from_step)
              : outer->size / 2 >= inner->size) {
    std::swap(inner, outer);
  }
}

// Runs three loops in their best order, by a micro-kernel whose `Block` is an `ImageBlock`. With
// `keeps_inner`, the first stays innermost.
template <class Block>
PLUCK_ALWAYS_INLINE void run_block(void (*kernel)(const Block&), Block& block, const Byte* from,
                                   Byte* to, const ImageLoop (&loops)[3], bool keeps_inner) {
  const ImageLoop *inner = &loops[0], *middle = &loops[1], *outer = &loops[2];
  order_loops(middle, outer);
  if (!keeps_inner) order_loops(inner, middle), order_loops(middle, outer);
  block.inner = inner, block.outer = middle;
  block.from = from, block.to = to;
  for (std::ptrdiff_t left = outer->size; kernel(block), --left != 0;) {
    block.from += outer->from_step;
    block.to += outer->to_step;
  }
}

}  // namespace pluck::detail
