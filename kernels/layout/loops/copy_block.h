// SPDX-License-Identifier: Apache-2.0
// Copying a two-dimensional block of elements between any two layouts.
#pragma once

#include <pluck/isa.h>

#include "kernels/common/element_bits.h"

namespace pluck::detail {

// Outputs of indices and counts are filled and copied too.
inline constexpr DtypeSet kCopiedDtypes = kBuiltData | kBuiltIndices;

constexpr bool copies_width(std::ptrdiff_t width) {
  return (width & kWidthsOf<kCopiedDtypes>) != 0;
}

// One side of a block: its length, which is positive, and the bytes between its elements.
struct CopyAxis {
  std::ptrdiff_t size;
  std::ptrdiff_t to_step;
  std::ptrdiff_t from_step;
};

struct CopyBlock {
  CopyAxis inner;
  CopyAxis outer;
  std::ptrdiff_t width;
  // A third side, which only the loops of `channel_loop` take.
  CopyAxis layers = {1, 0, 0};
};

// Copies the block's elements, in any order. Those of `to` are distinct, and none is in `from`.
using CopyLoop = void (*)(Byte* to, const Byte* from, const CopyBlock& block);

// The best loop for `block`, whose sides it may swap. `address_bits` is the OR of all addresses at
// which such blocks will start.
CopyLoop choose_copy_loop(Isa isa, CopyBlock& block, std::uintptr_t address_bits);

// For dense pixels of 2 to 4 channels that go to or from planes. Null for any other block.
CopyLoop channel_loop(Isa isa, const CopyBlock& block);

// Sets `count` contiguous elements of `width` bytes to the one at `element`.
void fill_dense(Byte* to, std::ptrdiff_t count, const Byte* element, std::ptrdiff_t width, Isa isa);

// Copies one block, a line along `inner` after another.
void copy_in_order(Byte* to, const Byte* from, const CopyBlock& block);

}  // namespace pluck::detail
