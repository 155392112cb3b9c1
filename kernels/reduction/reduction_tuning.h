// The thresholds and buffer sizes of the reduction kernels.
#pragma once

#include "kernels/common/tuning.h"
#include "platform/target.h"

namespace pluck::detail::tuning {

// Costs for the split among threads, in bytes that a vector scan reads in the same time.
inline constexpr std::ptrdiff_t kExtremeLineCost = 64;
inline constexpr std::ptrdiff_t kCumsumTermCost = 16;
inline constexpr std::ptrdiff_t kSoftmaxTermCost = 32;

// Whether threads share the lines of an argmax, which takes flash, and the search for one result,
// which also takes stack for a winner from each.
inline constexpr bool kSplitsExtremeLines = !kPreferSize;
inline constexpr bool kSplitsOneExtreme = !kPreferSize && !kSmallMemory;

// The positions that wait on the stack to become other results: at least a vector of bytes.
inline constexpr std::ptrdiff_t kExtremeTileLines = by_profile(kSuperscalar        ? 32
                                                               : PLUCK_HAS_VECTORS ? 16
                                                                                   : 12,
                                                               256);

// Up to these lengths, rows that are searched a lane each beat a search along each row: by words
// with Arm's DSP instructions, and by Helium's gathers, which take a cycle for each lane.
inline constexpr std::ptrdiff_t kLongestWordLanesRow = 96;
template <std::size_t kWidth>
inline constexpr std::ptrdiff_t kLongestGatheredRow = kWidth == 4   ? 200
                                                      : kWidth == 2 ? 24
                                                                    : 15;

// Whether f16, bf16, bool and 64-bit extremes get vector loops, at about 2 KB of flash a kind.
inline constexpr bool kVectorExtremesOfRareDtypes = !kSmallMemory;

// Shorter lines change their leader too often for a branch predictor.
inline constexpr std::ptrdiff_t kPredictableExtremeLength = 128;

// In a shorter row, the unaligned ends and the first changes of leader outweigh the gain of words.
// Thumb-1 has few registers, and spills around each change.
inline constexpr std::ptrdiff_t kShortestWordSearchBytes = PLUCK_THUMB1 ? 128 : 48;

// The vectors of a long row between two maxima across lanes, which a pipeline must wait for. The
// winning block is read twice. Floats take twice as many, since their keys are made once a block.
inline constexpr std::ptrdiff_t kExtremeBlockVectors = kSuperscalar ? 16 : 8;

// The vectors of adjacent lines that advance together, so that a cache line is used whole.
inline constexpr int kExtremeColumnVectors = kSuperscalar ? 4 : 1;
// Likewise the registers of cumsum, which also spare an in-order core most of its loop's cost.
inline constexpr int kCumsumColumnSums = kSuperscalar ? 8 : 4;

// Likewise for `byte_maxima`, where a strip of maxima fills the registers.
inline constexpr int kMaximaStripVectors = kSuperscalar ? 4 : 6;
inline constexpr int kMaximaStripWords = 8;

// The most lines of one call of `byte_maxima`: a whole number of strips.
inline constexpr std::ptrdiff_t kByteMaximaTile = by_profile(96, 1024);

// The weights that are added before their sum joins the total. Results do depend on this one.
inline constexpr std::ptrdiff_t kWeightTile = 32;

// The peak weighs 1. Without vectors a test for it costs a seventh of an exponential.
inline constexpr std::ptrdiff_t kLongestPeakSkippingLine = 6;

// A row costs softmax about 100 instructions to start, so shorter ones take a lane each.
inline constexpr std::ptrdiff_t kShortestSoftmaxRow = kSuperscalar ? 24 : 40;

}  // namespace pluck::detail::tuning
