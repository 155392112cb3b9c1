// The thresholds and buffer sizes of the sorting kernels.
#pragma once

#include "kernels/common/tuning.h"
#include "platform/target.h"

namespace pluck::detail::tuning {

// Words of stack for the keys and positions of one line. 32 hold any top-k for which the scratch
// query asks nothing; 40 also hold the keys of the top 40 that language models commonly sample.
inline constexpr std::ptrdiff_t kSortStackWords = by_profile(40, 1024);

// The hits that a top-k takes from one scan. More share its set-up, but meet a staler bound.
inline constexpr std::ptrdiff_t kTopkHitBatch = by_profile(6, 16);

// An insertion list beats a scan and a heap up to this k and this length. For 64-bit keys its
// rival is the slow heap of positions, so it goes further.
inline constexpr std::ptrdiff_t kMostInserted = 16;
inline constexpr std::ptrdiff_t kLongestInserted = 256;
inline constexpr std::ptrdiff_t kMostInsertedWide = by_profile(16, 64);
inline constexpr std::ptrdiff_t kLongestInsertedWide = 4096;

// A sample saves more than it costs from this length on, and from this many elements for each of k.
inline constexpr std::ptrdiff_t kShortestSampled = 256;
inline constexpr std::ptrdiff_t kSampledPerEntry = 16;

// The maxima of 16 byte lanes bound a top-k well up to this k, and pay from this length on.
inline constexpr std::ptrdiff_t kMostLaneBounded = 12;
inline constexpr std::ptrdiff_t kShortestLaneBounded = 128;

// Comparing all pairs in vectors beats a heap up to this length, and this many pairs for each of k.
inline constexpr std::ptrdiff_t kLongestRankSorted = 256;
inline constexpr std::ptrdiff_t kRankSortPairsPerEntry = 1024;
// It beats a radix sort or selection up to this length.
inline constexpr std::ptrdiff_t kRankSortOverRadix = 128;

// With a line in each lane, registers hold lists of this length. A longer row than the second
// figure is quicker to scan, as few of its elements get into the list.
inline constexpr int kMostInLanes = 16;
inline constexpr std::ptrdiff_t kLongestInLanes = 1024;
// The elements of each line that become keys at a time: 2 KiB of AVX2 vectors.
inline constexpr std::ptrdiff_t kLaneTopkTile = 64;

// Quicksort stops partitioning at this length, where a quadratic sort is quicker.
inline constexpr std::ptrdiff_t kQuickSortLeaf = 12;
// The parts that can wait their turn. Random input of 100,000 seldom needs more than 20.
inline constexpr int kQuickSortDepth = by_profile(16, 48);

// The length, for each byte of a key, from which a radix sort repays its tables: against
// quicksort, and against the heap of positions.
inline constexpr std::ptrdiff_t kRadixOverQuickSort = kSuperscalar ? 32 : 48;
inline constexpr std::ptrdiff_t kRadixOverHeapSort = 4;

// kthvalue keeps a counter for each value of a digit, and a tile of keys, on the stack.
inline constexpr int kSelectDigitBits = by_profile(5, 8);
inline constexpr std::ptrdiff_t kSelectTile = by_profile(32, 256);

// Binary searches that run together, so that their loads overlap.
inline constexpr int kInterleavedSearches = kSuperscalar ? 8 : 1;

// Work in the unit of `parallel_for`: a binary search, an element of a line, and a ranked entry.
inline constexpr std::ptrdiff_t kBinarySearchCost = 128;
inline constexpr std::ptrdiff_t kScannedElementCost = 8;
inline constexpr std::ptrdiff_t kRankedEntryCost = 32;

}  // namespace pluck::detail::tuning
