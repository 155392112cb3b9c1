// SPDX-License-Identifier: Apache-2.0
// Every threshold and buffer size of the kernels, with its reason. Results never depend on them,
// except for the last places of a float sum, where that is noted.
#pragma once

#include <pluck/config.h>

#include <cstddef>

#include "platform/compiler.h"
#include "platform/target.h"

namespace pluck::detail::tuning {

// The small profile keeps every call within 1,024 bytes of stack on Cortex-M. The large one spends
// some kilobytes, and the flash of the algorithms that need them, for speed on long inputs.
inline constexpr bool kSmallMemory = PLUCK_MEMORY_PROFILE == PLUCK_MEMORY_SMALL;

constexpr std::ptrdiff_t by_profile(std::ptrdiff_t small, std::ptrdiff_t large) {
  return kSmallMemory ? small : large;
}

// On the cores that have a data cache worth planning for.
inline constexpr std::ptrdiff_t kCacheLineBytes = 64;

// --- Copies and transposes ---

// Lines of at most this many elements cost less when a block is copied along its other side.
inline constexpr std::ptrdiff_t kShortCopiedLine = 6;

// But from this many contiguous bytes on, a vector or two unaligned words move a line at once.
inline constexpr std::ptrdiff_t kLeastCopiedRun = 4;

// Without vectors, runs of up to this many elements do not repay a call of `copy_bytes` each.
inline constexpr std::ptrdiff_t kLongestUnrolledRun = 48;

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

// A transpose in vectors goes by bands of this many elements, and of at least a cache line. What is
// half used of both sides then stays cached.
inline constexpr std::ptrdiff_t kTransposeBand = 32;

// Without vectors, a run of this many bytes repays aligning it for words. It must be at least 10,
// or no whole word may be left.
inline constexpr std::ptrdiff_t kLeastAlignedCopy = 12;

// Up to this many bytes, filling all of a padded tensor costs less than starting on each margin.
inline constexpr std::ptrdiff_t kLargestPrefilledPad = 2048;

// --- Elementwise kernels ---

// Starting a row costs as much as about six elements, so `map` walks shorter ones the other way.
inline constexpr std::ptrdiff_t kShortMapRow = 6;
// The copies of a row that all rows share, on the stack: room for four of 64 bytes. Making them
// costs as much as starting about `kLeastJoinedRows` rows. RISC-V has larger frames.
#ifdef __riscv
inline constexpr std::ptrdiff_t kMapTileBytes = by_profile(192, 256);
#else
inline constexpr std::ptrdiff_t kMapTileBytes = 256;
#endif
inline constexpr std::ptrdiff_t kLeastJoinedRows = PLUCK_HAS_VECTORS ? 16 : 8;
// `where` copies a row that has one mask byte, and from this length on that pays for a call.
inline constexpr std::ptrdiff_t kLeastCopiedRowBytes = 256;
// The f32 values between the two steps of a cast, on the stack.
inline constexpr std::ptrdiff_t kCastTile = by_profile(16, 64);

// The f32 values that stand in for f16 or bf16 inputs, on the stack. Each tile costs three or four
// calls, but the deepest f32 loop runs on top of it.
inline constexpr std::ptrdiff_t kWidenedTile = by_profile(48, 512);
// The cost of such an element for `parallel_for`.
inline constexpr std::ptrdiff_t kWidenedCost = 16;

// The copies of an input that has one element for each row, on the stack. Longer rows repay their
// own start, and fewer do not repay the tile's.
inline constexpr std::ptrdiff_t kSpreadTileBytes = by_profile(256, 2048);
inline constexpr std::ptrdiff_t kLongestSpreadRow = 64;
inline constexpr std::ptrdiff_t kLeastSpreadRows = 8;

// The floats of a strided row that a costly function takes at once, enough to repay loading its
// constants. It is a multiple of every vector's lanes.
inline constexpr std::ptrdiff_t kFloatRunTile = kSuperscalar ? 64 : 16;

// --- Quantized arithmetic ---

// `squared_difference_quantized` scales a row's one element of its second input only once. From
// this length on, that repays starting each row.
inline constexpr std::ptrdiff_t kLeastSquaredRow = 16;
// From this many bytes on, `requantize_out` gains by working out all 256 results first.
inline constexpr std::ptrdiff_t kLeastRequantizedByTable = 400;
// The loop of `dequantize` that reads words saves under two instructions on each byte, and its tail
// costs a second start.
inline constexpr std::ptrdiff_t kLeastDequantizedByWords = 64;
// The floats that `quantize` estimates on Helium before it tests for a tie. With one in 8,000 near
// one, redoing a batch then costs about as much as the tests.
inline constexpr std::ptrdiff_t kQuantizeBatch = 128;

// --- Gathers and scatters ---

// The tuples that are decoded at a time, into a tile on the stack. Each tile costs two or three
// calls. `index_put` has the deepest stack, and sets the small size. Thumb-1 has larger frames.
inline constexpr std::ptrdiff_t kIndexTile = by_profile(PLUCK_THUMB1 ? 12 : 16, 256);

// Picked items up to this many bytes are copied in line. Longer ones pay for the call of a better
// loop, and for a prefetch where there is a cache.
inline constexpr std::ptrdiff_t kLongestInlineItem = kSuperscalar ? 128 : 256;

// Likewise for items that are not aligned for words, where the better loop takes some 60
// instructions to start; and for those that are not packed, whose loop is not unrolled.
inline constexpr std::ptrdiff_t kLongestHalfwordRun = kSuperscalar ? 14 : 256;
inline constexpr std::ptrdiff_t kLongestByteRun = kSuperscalar ? 7 : 63;
inline constexpr std::ptrdiff_t kLongestStridedItem = kSuperscalar ? 4 : 16;

// Picked items up to this many bytes go by vectors in line. The C library copies longer ones
// better.
inline constexpr std::ptrdiff_t kLongestVectorItem = 512;

// How many long items ahead to prefetch: one item's copy is shorter than a miss.
inline constexpr std::ptrdiff_t kItemsPrefetched = 2;

// What threads weigh, in the bytes that a vector scan reads in the same time: finding one item,
// and converting one coordinate.
inline constexpr std::ptrdiff_t kIndexedItemCost = 16;
inline constexpr std::ptrdiff_t kCoordinateCost = 24;

// --- Masking ---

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

// --- Extremes, cumsum and softmax ---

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

// With fewer lines a block costs more to start than to run, so blocks are cut along the next axis.
inline constexpr std::ptrdiff_t kFewestBlockLines = 8;

// Without a table, each element takes two exponentials; the table takes 256.
inline constexpr std::ptrdiff_t kLeastTabledSoftmax = 128;
// The cost of an element for `parallel_for`.
inline constexpr std::ptrdiff_t kQuantizedSoftmaxCost = 32;

// --- Reductions over a set of axes ---

// The results that wait on the stack, to be merged or to become elements of the output.
inline constexpr std::ptrdiff_t kFoldTileBytes = by_profile(128, 8192);

// A loop of fewer turns is not worth a call, and changes places with a longer one.
inline constexpr std::ptrdiff_t kLeastFoldedLoop = 8;

// The registers of results that advance together down adjacent columns.
inline constexpr int kFoldStripScalars = PLUCK_THUMB1 ? 4 : 8;
inline constexpr int kFoldStripGroups = 4;

// A shorter row does not repay the step across lanes, and is folded together with three others.
inline constexpr std::ptrdiff_t kShortestFoldedInLanes = kSuperscalar ? 8 : 12;

// But from this length on, bytes without gaps do, where a vector is masked to a row.
inline constexpr std::ptrdiff_t kShortestMaskedByteRow = 8;

// Whether sums of bools, f16 and bf16, and those in 64 bits, get tuned loops, at 1 to 2 KB a kind.
inline constexpr bool kTunedSumsOfRareDtypes = !kSmallMemory;

// A prefetcher follows only a few rows that lie a page apart, and they share sets of the cache. So
// from this step on, and beyond what the cache holds, a run has this many terms.
inline constexpr std::ptrdiff_t kLeastFarStep = 1024;
inline constexpr std::ptrdiff_t kLeastUncachedBytes = 256 * 1024;
inline constexpr std::ptrdiff_t kFarRunTerms = 8;

// Threads can share a single result of at least so many terms, which is folded in this many parts
// with or without them. The last places of a float result do depend on these.
inline constexpr bool kSplitsOneFold = !kPreferSize && !kSmallMemory;
inline constexpr std::ptrdiff_t kLeastSplitTerms = 1 << 17;
inline constexpr std::ptrdiff_t kFoldParts = 16;

// What a result costs beyond its terms, for the split among threads.
inline constexpr std::ptrdiff_t kFoldLineCost = 16;

// --- Norms ---

// Whether the norms have more than one loop. Without an FPU, its calls outweigh any loop's cost.
inline constexpr bool kHasFastNorms = !kPreferSize && !PLUCK_THUMB1;

// Whether rows of f16 and bf16 get vector loops too, which triples their flash.
inline constexpr bool kVectorNormsOfHalves = kHasFastNorms && !kSmallMemory;

// The terms that a lane adds before their sum joins a compensated total, which keeps the error
// under 4e-6. Results do depend on this one.
inline constexpr std::ptrdiff_t kNormBlockTerms = 128;

// A row ends with a sum across lanes and a scalar root, so shorter ones take a lane each.
inline constexpr std::ptrdiff_t kShortestNormRow = kSuperscalar ? 16 : PLUCK_HAS_VECTORS ? 24 : 4;

// Fewer lines than this would leave lanes idle.
inline constexpr std::ptrdiff_t kFewestNormLanes = kSuperscalar ? 8 : 4;

// An element's cost for the split among threads, in bytes that a vector scan reads in that time.
inline constexpr std::ptrdiff_t kNormTermCost = 16;

// --- Sorting ---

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
// size-optimized build has no quick heap to hand over to.
inline constexpr std::ptrdiff_t kLongestList = kPreferSize ? 40 : by_profile(20, 64);
// It beats a scan and a heap up to this k, and this length or this many elements for each of k.
inline constexpr std::ptrdiff_t kMostInserted = 20;
inline constexpr std::ptrdiff_t kLongestInserted = PLUCK_HAS_VECTORS ? 128 : 256;
inline constexpr std::ptrdiff_t kInsertedPerEntry = PLUCK_HAS_VECTORS ? 16 : 48;
// Above a threshold, it does so only up to this length and this many more elements for each of k.
inline constexpr std::ptrdiff_t kLongestInsertedAbove = kPreferSize ? 0 : 64;
inline constexpr std::ptrdiff_t kInsertedAbovePerEntry = kPreferSize ? 24 : 16;
// The entries of a list behind a vector scan, at 4 bytes of stack for an integer and 8 for a float.
inline constexpr std::ptrdiff_t kLongestScannedList = 50;
inline constexpr std::ptrdiff_t kLongestScannedFloatList = 32;
// The scan pays from this length, at least a vector of bytes, and so many elements for each of k.
inline constexpr std::ptrdiff_t kShortestScanned = kSuperscalar ? 32 : 48;
inline constexpr std::ptrdiff_t kScannedPerEntry = 6;
// It beats a radix selection up to this k.
inline constexpr std::ptrdiff_t kMostSelectedByList = 10;

// A sample saves more than it costs from this length on, and from this many elements for each of k.
inline constexpr std::ptrdiff_t kShortestSampled = 256;
inline constexpr std::ptrdiff_t kSampledPerEntry = 16;

// The maxima of 64 byte lanes bound a top-k well up to this k. They pay from this length on, which
// is at least four vectors, and for a k below 4 from four times that.
inline constexpr std::ptrdiff_t kMostLaneBounded = 50;
inline constexpr std::ptrdiff_t kShortestLaneBounded = kSuperscalar ? 128 : 64;

// With a line in each lane: the most entries, the most bytes of a line, beyond which few elements
// get into the list and a scan is quicker, and the vectors of stack for the lists and their input.
inline constexpr std::ptrdiff_t kMostInLanes = by_profile(16, 64);
inline constexpr std::ptrdiff_t kLongestInLanes = 1024;
inline constexpr std::ptrdiff_t kLaneBuffer = by_profile(20, 80);
// Helium's four lanes beat a scan only up to this product of length and k.
inline constexpr std::ptrdiff_t kMostLaneSteps = kSuperscalar ? PTRDIFF_MAX : 768;

// Words of stack for the sort of a line that has no other room.
inline constexpr std::ptrdiff_t kWordSortStack = by_profile(48, 1024);

// Quicksort stops partitioning at this length, where a quadratic sort is quicker.
inline constexpr std::ptrdiff_t kQuickSortLeaf = kSuperscalar ? 12 : 16;
// The parts that can wait their turn. Random input of 100,000 seldom needs more than 20. Thumb-1
// has larger frames.
inline constexpr int kQuickSortDepth = by_profile(PLUCK_THUMB1 ? 14 : 16, 48);

// The length, for each byte of a key, from which a radix sort repays its tables: against packed
// words (for each byte again), against those in unique, and against the heap of positions.
inline constexpr std::ptrdiff_t kRadixOverWords = kSuperscalar ? 8 : 48;
inline constexpr std::ptrdiff_t kRadixOverGrouping = 24;
inline constexpr std::ptrdiff_t kRadixOverHeapSort = 4;

// From this length on, bytes repay a counter for each of their values, at 512 bytes of stack.
// Thumb-1 has larger frames, and no room for that.
inline constexpr bool kHasCountedSort = !PLUCK_THUMB1;
inline constexpr std::ptrdiff_t kShortestCountedSort = 30;

// The lengths at which a sorting network beats both for bare values. Its cost for each element
// grows with the square of the logarithm.
inline constexpr std::ptrdiff_t kShortestNetwork = 48;
inline constexpr std::ptrdiff_t kLongestNetwork = 4096;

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

// --- Pooling and resizing ---

// The band of rows that pooling keeps in scratch between two passes. It should stay cached, and be
// long enough to repay the 200 or so instructions that each shape of window costs to start.
inline constexpr std::ptrdiff_t kPoolBandBytes = by_profile(8192, 32768);
// Each thread needs a row of its own.
inline constexpr std::ptrdiff_t kLeastPoolBandRows = by_profile(1, 32);
// A second pass costs as much as so many elements of each window.
inline constexpr std::ptrdiff_t kPoolPassTaps = 4;
// Fewer results do not repay the start of a pass at every column, and of the copy after it.
inline constexpr std::ptrdiff_t kLeastSubsampledResults = 128;
// A loop of fewer turns does not go innermost for the sake of the cache or of immediate offsets.
inline constexpr std::ptrdiff_t kShortImageLoop = 4;

// Where there is a cache, channels that are planes go in groups of at most this size, or alone.
inline constexpr std::ptrdiff_t kPlaneGroupBytes = 16384;
// Threads share the channels of a result with few rows, in groups that fill any loop's lanes.
inline constexpr std::ptrdiff_t kFewImageRows = 8;
inline constexpr std::ptrdiff_t kChannelGroup = 128;

// The columns whose sources `resize` finds at a time, on the stack: one word each for the nearest
// pixel, and three for bilinear. Thumb-1 has larger frames, and calls for its floats.
inline constexpr std::ptrdiff_t kNearestTile = by_profile(48, 512);
inline constexpr std::ptrdiff_t kBilinearTile = by_profile(PLUCK_THUMB1 ? 8 : 16, 128);

// Costs for the split among threads, for each element of the result.
inline constexpr std::ptrdiff_t kBilinearCost = 16;

// --- Camera frames ---

// Costs for the split among threads: of a result's pixel, and of a frame's that is averaged.
inline constexpr std::ptrdiff_t kFramePixelCost = 32;
inline constexpr std::ptrdiff_t kAveragedPixelCost = 8;

// The columns whose bytes a strong reduction copies to the stack at a time: enough for the stores
// to finish before the first load. It is a multiple of every vector's lanes.
inline constexpr int kSparseColumnBatch = 64;

// --- Decoders ---

// The boxes, frames or maps whose argmax a decoder finds at once, with a word of stack for each. It
// spreads the set-up of the search, and fills whole vectors of bytes where lines lie side by side.
inline constexpr std::ptrdiff_t kHeadArgmaxTile = by_profile(32, 128);

// Too few maps to fill a vector are searched as at least this many lines, several for each map, if
// each line then has this many cells: comparing their peaks costs as much as a few cells do.
inline constexpr std::ptrdiff_t kLeastFoldedLines = 12;
inline constexpr std::ptrdiff_t kShortestFoldedLine = 6;

// The elements above a threshold that a decoder finds at once, with two words of stack for each.
inline constexpr std::ptrdiff_t kHeadHitBatch = by_profile(8, 32);

// The boxes whose classes a detector scans one after another, with a bit of stack for each.
inline constexpr std::ptrdiff_t kDetectBoxTile = by_profile(1024, 8192);

// From so many classes on, the greatest byte of each box rules it out sooner than a scan does.
inline constexpr std::ptrdiff_t kLeastMaximaClasses = 16;

// From so many classes on, the row of one box repays the set-up of a scan.
inline constexpr std::ptrdiff_t kLeastScannedClasses = 32;

// After so many hits in adjacent boxes, as many boxes more are read without a scan before them.
inline constexpr std::ptrdiff_t kDetectStreak = 4;

// Testing one cell for a peak costs as much as so many cells do in vectors. Those take over once
// the hits have cost `kPeakCrowd` more, and search `kPeakStripRows` rows and `kPeakBlock` cells
// further, which spreads their set-up.
inline constexpr std::ptrdiff_t kPeakHitElements = 16;
inline constexpr std::ptrdiff_t kPeakCrowd = 128;
inline constexpr std::ptrdiff_t kPeakStripRows = 8;
inline constexpr std::ptrdiff_t kPeakBlock = 512;

// The maps for which `heatmap_regions` notes where cells pass, with a word of stack for each; the
// others share these notes. It gives up once more than one cell in `kRegionSparseness` passes.
inline constexpr std::ptrdiff_t kRegionBandMaps = by_profile(16, 128);
inline constexpr std::ptrdiff_t kRegionSparseness = 16;

// The regions whose boxes it remembers, with 16 bytes of stack for each. More take a second pass.
inline constexpr std::ptrdiff_t kRememberedRegions = by_profile(16, 128);

// The labels that `classify` finds in a pass when it has only its least scratch, which is promised
// to be under 256 bytes: 8 for each, and 7 for alignment.
inline constexpr std::ptrdiff_t kClassifyLeastBatch = 31;

// From so many kept boxes on, vectors repay their set-up.
inline constexpr std::ptrdiff_t kLeastVectorBoxes = 8;

// Up to so many tokens for each candidate, it is quicker to dequantize all logits and rank them at
// once, than to scan for each that beats the worst so far. <pluck/heads/sample.h> states it.
inline constexpr std::ptrdiff_t kDequantizedTokensPerCandidate = 64;

}  // namespace pluck::detail::tuning
