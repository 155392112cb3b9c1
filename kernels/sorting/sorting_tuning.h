// The thresholds and buffer sizes of the sorting kernels.
#pragma once

#include "kernels/common/tuning.h"
#include "platform/target.h"

namespace pluck::detail::tuning {

// Words of stack for the keys and positions of one line. 32 hold any top-k for which the scratch
// query asks nothing; 40 also hold the keys of the top 40 that language models commonly sample.
inline constexpr std::ptrdiff_t kSortStackWords = by_profile(40, 1024);

// The hits that a top-k takes from one scan. More share its set-up, but meet a staler bound, and
// take stack, of which a scan in vectors leaves less.
inline constexpr std::ptrdiff_t kTopkHitBatch = by_profile(PLUCK_HAS_VECTORS ? 4 : 6, 16);

// A scan of random data meets fewer hits than this for each of k. After more, it
// looks for a bound that no order of the data defeats, in blocks of at least this length.
inline constexpr std::ptrdiff_t kUsualHitsPerEntry = 4;
inline constexpr std::ptrdiff_t kShortestBoundingBlock = 16;

// The entries of an insertion list, which take 8 bytes of stack each, or 16 with 64-bit keys. The
// size-first build has no quick heap to hand over to.
inline constexpr std::ptrdiff_t kLongestList = kPreferSize ? 40 : by_profile(20, 64);
// It beats a scan and a heap up to this k, and this length or this many elements for each of k.
inline constexpr std::ptrdiff_t kMostInserted = 20;
inline constexpr std::ptrdiff_t kLongestInserted = PLUCK_HAS_VECTORS ? 128 : 256;
inline constexpr std::ptrdiff_t kInsertedPerEntry = PLUCK_HAS_VECTORS ? 16 : 48;
// Above a threshold, it does so only up to this length: for each of k, against the size-first heap.
inline constexpr std::ptrdiff_t kLongestInsertedAbove = kPreferSize ? 24 : 64;
// It beats a radix selection up to this k.
inline constexpr std::ptrdiff_t kMostSelectedByList = 10;

// A sample saves more than it costs from this length on, and from this many elements for each of k.
inline constexpr std::ptrdiff_t kShortestSampled = 256;
inline constexpr std::ptrdiff_t kSampledPerEntry = 16;

// The maxima of 16 byte lanes bound a top-k well up to this k, and pay from this length on.
inline constexpr std::ptrdiff_t kMostLaneBounded = 12;
inline constexpr std::ptrdiff_t kShortestLaneBounded = 128;

// With a line in each lane: the most entries, the most bytes of a line, beyond which few elements
// get into the list and a scan is quicker, and the vectors of stack for the lists and their input.
inline constexpr std::ptrdiff_t kMostInLanes = by_profile(16, 64);
inline constexpr std::ptrdiff_t kLongestInLanes = 1024;
inline constexpr std::ptrdiff_t kLaneBuffer = by_profile(20, 80);
// Helium's four lanes beat a scan only up to this product of length and k.
inline constexpr std::ptrdiff_t kMostLaneSteps = kSuperscalar ? PTRDIFF_MAX : 2048;

// Words of stack for the sort of a line that has no other room.
inline constexpr std::ptrdiff_t kWordSortStack = by_profile(48, 1024);

// Quicksort stops partitioning at this length, where a quadratic sort is quicker.
inline constexpr std::ptrdiff_t kQuickSortLeaf = kSuperscalar ? 12 : 16;
// The parts that can wait their turn. Random input of 100,000 seldom needs more than 20.
inline constexpr int kQuickSortDepth = by_profile(16, 48);

// The length, for each byte of a key, from which a radix sort repays its tables: against packed
// words (for each byte again), against those in unique, and against the heap of positions.
inline constexpr std::ptrdiff_t kRadixOverWords = kSuperscalar ? 8 : 48;
inline constexpr std::ptrdiff_t kRadixOverGrouping = 24;
inline constexpr std::ptrdiff_t kRadixOverHeapSort = 4;

// kthvalue keeps a counter for each value of a digit on the stack, and sorts once so few are
// left, or more where a further pass is long.
inline constexpr int kSelectDigitBits = by_profile(7, 8);
inline constexpr std::ptrdiff_t kSelectLeaf = 16;
// Up to this length, integers take digits of this many bits, whose counters are quicker to clear.
inline constexpr std::ptrdiff_t kLongestWithShortDigits = 128;
inline constexpr int kShortDigitBits = 5;

// unique counts labels rather than sorting them if they span at most so many values for each
// element. A table of the second size lies on the stack, for calls too short to bring the scratch.
inline constexpr std::size_t kCountersPerElement = 8;
inline constexpr std::size_t kStackCounters = 32;

// Binary searches that run together, so that their loads overlap.
inline constexpr int kInterleavedSearches = kSuperscalar ? 8 : 1;

// Work in the unit of `parallel_for`: a binary search, an element of a line, and a ranked entry.
inline constexpr std::ptrdiff_t kBinarySearchCost = 128;
inline constexpr std::ptrdiff_t kScannedElementCost = 8;
inline constexpr std::ptrdiff_t kRankedEntryCost = 32;

}  // namespace pluck::detail::tuning
