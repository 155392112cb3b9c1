// Copying a two-dimensional block of elements between any two layouts.
#pragma once

#include <pluck/isa.h>

#include "kernels/common/element_bits.h"
#include "platform/target.h"

namespace pluck::detail {

// Outputs of indices and counts are filled and copied too.
inline constexpr DtypeSet kCopiedDtypes = kBuiltData | kBuiltIndices;

constexpr bool copies_width(std::ptrdiff_t width) {
  constexpr int kWidths =
      (kHasWidth<1, kCopiedDtypes> ? 1 : 0) | (kHasWidth<2, kCopiedDtypes> ? 2 : 0) |
      (kHasWidth<4, kCopiedDtypes> ? 4 : 0) | (kHasWidth<8, kCopiedDtypes> ? 8 : 0);
  return (width & kWidths) != 0;
}

// Lines of at most this many elements cost less when the block is walked the other way.
inline constexpr std::ptrdiff_t kShortLine = 6;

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
};

// Copies the block's elements, in any order. Those of `to` are distinct, and none is in `from`.
void copy_block(Isa isa, Byte* to, const Byte* from, const CopyBlock& block);

// The parts of `copy_block`, which have its contract.

// One line along `inner` after another: as runs, as fills, or by `copy_lines`.
void copy_in_order(Byte* to, const Byte* from, const CopyBlock& block);

// One line along `inner` after another, whatever the steps.
void copy_lines(Byte* to, const Byte* from, const CopyBlock& block);

// For a block that is contiguous along `inner` in `to` and along `outer` in `from`. Returns false,
// having done nothing, if this core has nothing better for it than `copy_lines`.
bool transpose_block(Isa isa, Byte* to, const Byte* from, const CopyBlock& block);

}  // namespace pluck::detail
