// The thresholds and buffer sizes of the masking kernels.
#pragma once

#include "kernels/common/tuning.h"
#include "platform/target.h"

namespace pluck::detail::tuning {

// The hits that are listed on the stack, at two bytes each, before they are used. Handing over a
// batch costs one or two hundred instructions.
inline constexpr std::ptrdiff_t kHitsPerBatch = by_profile(48, 1024);

// Up to this many hits in a block of 64 elements are listed bit by bit, in one unrolled turn. More
// go by a table for each byte, whose cost is fixed.
inline constexpr int kFewHitsPerBlock = 3;

// With fewer hits than this for each coordinate of an axis, a superscalar core multiplies for each
// hit, since it would mispredict where the coordinate changes.
inline constexpr std::size_t kLeastHitsPerCoordinate = 12;

// The most elements that a superscalar core tests with a branch each, to save the set-up of lists.
inline constexpr std::ptrdiff_t kLongestBranchyScan = 32;

// The least matrix of several, and the least line of a larger one, that repay the set-up of a
// direct pass of `nonzero`.
inline constexpr std::ptrdiff_t kLeastNonzeroMatrix = kSuperscalar ? 8 : 48;
inline constexpr std::ptrdiff_t kLeastNonzeroLine = kSuperscalar ? 4 : 16;

// `compress` copies rows of up to this many bytes without a call: on Helium, one vector.
inline constexpr std::ptrdiff_t kLongestInlineRow = PLUCK_HAS_VECTORS ? 16 : 40;

// A mask's hit that stands for this many neighbouring elements is worth a call of `copy_bytes`.
// Fewer are moved in one pass over the batch for each.
inline constexpr std::ptrdiff_t kLeastMaskedRun = 6;

}  // namespace pluck::detail::tuning
