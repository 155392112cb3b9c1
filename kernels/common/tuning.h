// Every threshold and buffer size of the kernels, with its reason. Results never depend on them.
#pragma once

#include <pluck/config.h>

#include <cstddef>

#include "platform/compiler.h"

namespace pluck::detail::tuning {

// The small profile keeps every call within 1,024 bytes of stack on Cortex-M. The large one spends
// some kilobytes, and the flash of the algorithms that need them, for speed on long inputs.
inline constexpr bool kSmallMemory = PLUCK_MEMORY_PROFILE == PLUCK_MEMORY_SMALL;

constexpr std::ptrdiff_t by_profile(std::ptrdiff_t small, std::ptrdiff_t large) {
  return kSmallMemory ? small : large;
}

// --- Copies and transposes ---

// Lines of at most this many elements cost less when a block is copied along its other side.
inline constexpr std::ptrdiff_t kShortCopiedLine = 6;

// But from this many contiguous bytes on, a vector or two unaligned words move a line at once.
inline constexpr std::ptrdiff_t kLeastCopiedRun = kSuperscalar        ? 4
                                                  : PLUCK_HAS_VECTORS ? 8
                                                                      : PTRDIFF_MAX;

// A block of fewer elements does not repay its set-up, and takes in a longer loop if there is one.
inline constexpr std::ptrdiff_t kLeastCopiedBlock = 64;

// Lines that share their cache lines are copied in strips of this many elements, which stay cached.
inline constexpr std::ptrdiff_t kCopyStrip = 256;

// Threads cut a block across its lines if it has this many, since a transpose needs long sides.
inline constexpr std::ptrdiff_t kLeastSplitLines = 256;

// Rows that lie a multiple of this apart share a few sets of the cache, and evict one another. A
// transpose passes them through a buffer on the stack, one for each side.
inline constexpr std::ptrdiff_t kCollidingRowStep = 1024;
inline constexpr std::ptrdiff_t kTransposeStageBytes = by_profile(0, 8192);

// --- Elementwise kernels ---

// Starting a row costs as much as about six elements, so `map` walks shorter ones the other way.
inline constexpr std::ptrdiff_t kShortMapRow = 6;
// `where` copies a row that has one mask byte, if it is long enough to pay for the call.
inline constexpr std::ptrdiff_t kLeastCopiedRow = 16;
// The f32 values between two steps of a conversion, on the stack. Softmax sums tile by tile, so
// this is the same in both profiles.
inline constexpr std::ptrdiff_t kF32Tile = 32;

// --- Gathers and scatters ---

// The positions that are decoded at a time, into a tile on the stack. Each tile costs two or three
// calls. `index_put` has the deepest stack, and sets the small size.
inline constexpr std::ptrdiff_t kIndexTile = by_profile(16, 256);

// Up to this many indices are tested one by one, which is quicker than setting up a wider loop.
inline constexpr std::ptrdiff_t kFewIndices = 8;

// Picked items up to this many bytes are copied in line. Longer ones pay for the call of a better
// loop, and for a prefetch where there is a cache.
inline constexpr std::ptrdiff_t kLongestInlineItem = 128;

// How many long items ahead to prefetch: one item's copy is shorter than a miss.
inline constexpr std::ptrdiff_t kItemsPrefetched = 2;

// What threads weigh, in the bytes that a vector scan reads in the same time: finding one item,
// setting one element of a one-hot result, and converting one coordinate.
inline constexpr std::ptrdiff_t kIndexedItemCost = 16;
inline constexpr std::ptrdiff_t kOneHotCost = 64;
inline constexpr std::ptrdiff_t kCoordinateCost = 24;

// --- Masking ---

// The hits that are listed on the stack, at two bytes each, before they are used. Handing over a
// batch costs one or two hundred instructions.
inline constexpr std::ptrdiff_t kHitsPerBatch = by_profile(64, 1024);

// Up to this many hits in a block of 64 elements are listed bit by bit, in one unrolled turn. More
// go by a table for each byte, whose cost is fixed.
inline constexpr int kFewHitsPerBlock = 3;

// With fewer hits than this for each coordinate of an axis, a superscalar core multiplies for each
// hit, since it would mispredict where the coordinate changes.
inline constexpr std::size_t kLeastHitsPerCoordinate = 12;

// The least row, and the least matrix, whose elements repay the set-up of `list_matrix_hits`.
inline constexpr std::ptrdiff_t kLeastNonzeroRow = 4;
inline constexpr std::ptrdiff_t kLeastNonzeroMatrix = 32;

// A mask's hit that stands for this many neighbouring elements is worth a call of `copy_bytes`.
// Fewer are moved in one pass over the batch for each.
inline constexpr std::ptrdiff_t kLeastMaskedRun = 6;

// --- Extremes, cumsum and softmax ---

// Costs for the split among threads, in bytes that a vector scan reads in the same time.
inline constexpr std::ptrdiff_t kExtremeLineCost = 64;
inline constexpr std::ptrdiff_t kCumsumTermCost = 16;
inline constexpr std::ptrdiff_t kSoftmaxTermCost = 32;

// Whether threads share the lines of an argmax, which takes flash, and the search for one result,
// which also takes stack for a winner from each.
inline constexpr bool kSplitsExtremeLines = !kPreferSize;
inline constexpr bool kSplitsOneExtreme = !kPreferSize && !kSmallMemory;

// The positions that wait on the stack to be narrowed. A tile costs some 100 instructions to start.
inline constexpr std::ptrdiff_t kExtremeTileLines = by_profile(32, 256);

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
inline constexpr int kCumsumColumnVectors = kSuperscalar ? 8 : 1;

// Likewise for `byte_maxima`, where a strip of maxima fills the registers.
inline constexpr int kMaximaStripVectors = kSuperscalar ? 4 : 6;
inline constexpr int kMaximaStripWords = 8;

// The most lines of one call of `byte_maxima`: a whole number of strips.
inline constexpr std::ptrdiff_t kByteMaximaTile = by_profile(96, 1024);

// The sums on the stack, of lines that lie closer together than their elements, and the fewest
// lines that gain by it. Only a core with a cache gains at all.
inline constexpr std::ptrdiff_t kCumsumTileLines = by_profile(16, 128);
inline constexpr std::ptrdiff_t kFewestCumsumTileLines = 8;

// --- Sorting ---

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

// --- Heads ---

// The boxes, frames or maps whose argmax a head finds at once, with a word of stack for each. It
// spreads the set-up of the search, and fills whole vectors of bytes where lines lie side by side.
inline constexpr std::ptrdiff_t kHeadArgmaxTile = by_profile(32, 128);

// The labels that `classify` finds in a pass when it has only its least scratch, which is promised
// to be under 256 bytes: 8 for each, and 7 for alignment.
inline constexpr std::ptrdiff_t kClassifyLeastBatch = 31;

}  // namespace pluck::detail::tuning
