// The best k of one line.
#include "kernels/sorting/line_task.h"
#include "kernels/sorting/loops/best_k.h"
#include "kernels/sorting/loops/short/insertion_list.h"
#include "kernels/sorting/loops/short/short_lines.h"
#include "kernels/sorting/loops/start_bound.h"
#include "kernels/sorting/position_heap.h"
#include "kernels/sorting/sorting_tuning.h"

namespace pluck::detail {
namespace {

constexpr KeyRange kAllKeys;

// This and the next are kept apart, so that their frames do not add up.
PLUCK_NOINLINE std::ptrdiff_t best_by_position(const LineTask& line, const KeyRange& range) {
  const Slots order = line.position_slots(line.run.count);
  BestPositions<KeyRun> best(line.run, order, line.k, range);
  best.offer_run(line.isa, line.run);
  return best.finish(line.values);
}

PLUCK_NOINLINE std::ptrdiff_t best_in_words(const LineTask& line, KeyRange& range) {
  StackWords stack;
  const KeyedPositions words = find_words(line, stack);
  BestK best(words.keys, words.positions, line.k);
  best.scan(line.isa, line.run, range);
  best.sort();
  words.unpack(best.size(), words.packed_bits(dtype_size(line.run.dtype)));
  write_line(line, best.size(), words.positions);
  return best.size();
}

void topk_by_heap(const LineTask& line) { topk_in_range(line, kAllKeys); }

void topk_by_insertion(const LineTask& line) {
  std::uint32_t positions[kLongestList];
  insert_best(line.run, line.k, positions);
  write_line(line, line.k, positions);
}

void topk_by_rank(const LineTask& line) {
  std::uint32_t positions[tuning::kLongestRankSorted];
  rank_short_line(line.isa, line.run, positions);
  write_line(line, line.k, positions);
}

}  // namespace

std::ptrdiff_t topk_in_range(const LineTask& line, const KeyRange& range) {
  return with_start_bound(line.isa, line.run, line.k, range, [&](KeyRange& tried) {
    return !kPreferSize && has_words(line) ? best_in_words(line, tried)
                                           : best_by_position(line, tried);
  });
}

LineMethod choose_topk(const LineTask& line) {
  const KeyRun& run = line.run;
  if (kPreferSize) return topk_by_heap;
  if (kHasShortLines && is_quick_to_rank(run, line.k)) return topk_by_rank;
  if (is_quick_to_insert(run, line.k) && !has_lane_bound(run, line.k)) return topk_by_insertion;
  return topk_by_heap;
}

}  // namespace pluck::detail
