// SPDX-License-Identifier: Apache-2.0
#include "kernels/sorting/loops/short/list_scan.h"

#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE

#include "kernels/sorting/loops/best_k.h"
#include "kernels/sorting/loops/short/ordered_list.h"
#include "kernels/sorting/loops/start_bound.h"

#define PLUCK_ISA_SOURCE "kernels/sorting/loops/short/list_scan.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {
namespace {

// Not inlined, so that its heap and a list never take stack together.
PLUCK_NOINLINE AnyKey block_bound(const LineTask& line, AnyKey most) {
  std::uint32_t words[greater(tuning::kLongestScannedList, 2 * tuning::kLongestScannedFloatList)];
  // The keys of integers are packed with their positions.
  std::uint32_t* const positions = words + (line.run.step == 4 ? line.k : 0);
  return BestK(words, positions, line.k).kth_block_maximum(line.isa, line.run, most);
}

std::ptrdiff_t scan_once(const LineTask& line, const KeyRange& range, std::ptrdiff_t most_hits) {
  std::ptrdiff_t size = 0;
  with_width<kScanned>(line.run.step, [&](auto bits) {
    size = PLUCK_FOR_ISA(line.isa, scan_line<decltype(bits)>)(line, range, most_hits);
  });
  return size;
}

}  // namespace

std::ptrdiff_t scan_into_list(const LineTask& line, const KeyRange& range) {
  PLUCK_ASSERT(line.k > 0 && is_quick_to_scan(line.run, line.k) && suits_list(line.run, range));
  const AnyKey bound = start_bound(line.isa, line.run, line.k, range);
  return with_start_bound(bound, line.k, range, [&](KeyRange& tried) {
    const std::ptrdiff_t size = scan_once(line, tried, usual_hits(line.run, line.k));
    if (PLUCK_LIKELY(size >= 0)) return size;
    tried.least = greater(range.least, block_bound(line, range.most));
    return scan_once(line, tried, PTRDIFF_MAX);
  });
}

}  // namespace pluck::detail

#endif
