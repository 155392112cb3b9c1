// SPDX-License-Identifier: Apache-2.0
// The best k of each line.
#include "kernels/sorting/loops/best_k.h"
#include "kernels/sorting/loops/short/list_scan.h"
#include "kernels/sorting/loops/short/short_lines.h"
#include "kernels/sorting/loops/start_bound.h"
#include "kernels/sorting/position_heap.h"

namespace pluck::detail {
namespace {

// Finds room for `line.k` entries of a line that `fits_words`: on the stack, in the scratch, or in
// the outputs before they are written. Either array is null if there is none.
KeyedPositions find_words(const LineTask& line, std::uint32_t* stack) {
  const std::ptrdiff_t k = line.k;
  if (k <= tuning::kSortStackWords / 2) return {stack, stack + k};
  if (line.has_best_scratch) {
    auto* const words = reinterpret_cast<std::uint32_t*>(line.scratch);
    return {words, words + k};
  }
  std::uint32_t* spare = k <= tuning::kSortStackWords ? stack : nullptr;
  std::uint32_t* positions = words_in(line.position_slots(0));
  if (positions == nullptr) {
    positions = spare;
    spare = nullptr;
  }
  const int free_bits = 32 - 8 * static_cast<int>(dtype_size(line.run.dtype));
  if (free_bits != 0 && line.run.count >> free_bits == 0) return {positions, positions};
  std::uint32_t* const keys = words_in(line.values);
  return {keys != nullptr ? keys : spare, positions};
}

// Returns -1 if there is no room. This and the next are kept apart, so that frames do not add up.
PLUCK_NOINLINE std::ptrdiff_t best_in_words(const LineTask& line, const KeyRange& range,
                                            std::uint32_t bound) {
  std::uint32_t stack[tuning::kSortStackWords];
  const KeyedPositions words = find_words(line, stack);
  if (words.keys == nullptr || words.positions == nullptr) return -1;
  BestK best(words.keys, words.positions, line.k);
  best.scan_from(line.isa, line.run, range, bound);
  // Where flash is short, the heap's own code sorts it.
  PLUCK_HAS_VECTORS ? best.sort() : heap_sort(words, best.size());
  words.unpack(best.size(), words.packed_bits(dtype_size(line.run.dtype)));
  write_line(line, best.size(), words.positions);
  return best.size();
}

PLUCK_NOINLINE std::ptrdiff_t best_by_position(const LineTask& line, const KeyRange& range,
                                               AnyKey bound) {
  const Slots order = line.position_slots(line.run.count);
  return with_start_bound(bound, line.k, range, [&](const KeyRange& tried) {
    BestPositions<KeyRun> best(line.run, order, line.k, tried);
    best.offer_run(line.isa, line.run);
    return best.finish(line.values);
  });
}

PLUCK_ALWAYS_INLINE std::ptrdiff_t best_by_heap(const LineTask& line, const KeyRange& range) {
  const AnyKey bound = start_bound(line.isa, line.run, line.k, range);
  const std::ptrdiff_t size =
      fits_words(line.run) ? best_in_words(line, range, static_cast<std::uint32_t>(bound)) : -1;
  return size >= 0 ? size : best_by_position(line, range, bound);
}

// The least code for it: with no range, the first k elements make the heap.
PLUCK_ALWAYS_INLINE void best_of_all(const LineTask& line) {
  const Slots order = line.position_slots(line.run.count);
  const Positions<KeyRun> heap = {line.run, order};
  for (std::ptrdiff_t i = 0; i != line.k; ++i) order.set(i, i);
  make_heap(heap, line.k);
  for (std::ptrdiff_t i = line.k; i != line.run.count; ++i) {
    if (const WidePosition entry = heap.entry(i); entry.key > heap.get(0).key) {
      sift_down(heap, entry, 0, line.k);
    }
  }
  heap_sort(heap, line.k);
  heap.copy_elements(line.values, line.k);
}

}  // namespace

std::ptrdiff_t topk_in_range(LineTask& line, const KeyRange& range) {
  if constexpr (kHasListScan) {
    if (is_quick_to_scan(line.run, line.k)) return scan_into_list(line, range);
  }
  // A threshold keeps most elements out of the heap, and a scan passes them quicker.
  const bool is_short =
      fits_list(line.run, line.k) &&
      line.run.count <= tuning::kLongestInsertedAbove + tuning::kInsertedAbovePerEntry * line.k;
  return is_short ? insert_in_range(line, range) : best_by_heap(line, range);
}

void topk_of_lines(LineTask& line) {
  if (!remain_after_lanes(line)) return;
  if constexpr (kHasListScan) {
    if (is_quick_to_scan(line.run, line.k)) {
      do scan_into_list(line, kAllKeys);
      while (line.advance());
      return;
    }
  }
  if (is_quick_to_insert(line.run, line.k)) return static_cast<void>(insert_in_range(line));
  do {
    kPreferSize ? best_of_all(line) : static_cast<void>(best_by_heap(line, kAllKeys));
  } while (kHasLists && line.advance());
}

}  // namespace pluck::detail
