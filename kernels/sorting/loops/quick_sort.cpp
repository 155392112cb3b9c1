#include "kernels/sorting/loops/quick_sort.h"

#include "kernels/sorting/loops/heap.h"
#include "kernels/sorting/sorting_tuning.h"

namespace pluck::detail {
namespace {

using tuning::kQuickSortLeaf;

// An entry's place is the number of better ones, so no branch depends on the data.
void rank_sort(KeyedPositions part, std::ptrdiff_t count) {
  std::uint64_t merits[kQuickSortLeaf];
  for (std::ptrdiff_t i = 0; i < kQuickSortLeaf; ++i) {
    merits[i] = i < count ? part.get(i).merit() : 0;
  }
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    std::ptrdiff_t place = 0;
    PLUCK_UNROLL(16)
    for (const std::uint64_t other : merits) place += other > merits[i] ? 1 : 0;
    part.set(place,
             {static_cast<std::uint32_t>(merits[i] >> 32), ~static_cast<std::uint32_t>(merits[i])});
  }
}

void insertion_sort(KeyedPositions part, std::ptrdiff_t count) {
  for (std::ptrdiff_t i = 1; i < count; ++i) {
    const KeyedPosition entry = part.get(i);
    std::ptrdiff_t slot = i;
    for (; slot > 0 && entry.beats(part.get(slot - 1)); --slot) part.set(slot, part.get(slot - 1));
    part.set(slot, entry);
  }
}

// Moves the entries that beat the median of three to the front, and returns their number, which
// lies in (0, count).
std::ptrdiff_t partition(KeyedPositions part, std::ptrdiff_t count) {
  const KeyedPosition a = part.get(count / 8);
  const KeyedPosition b = part.get(count / 2);
  const KeyedPosition c = part.get(count - count / 4);
  const KeyedPosition pivot = a.beats(b) == b.beats(c) ? b : (a.beats(b) == a.beats(c) ? c : a);
  std::ptrdiff_t front = 0;
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    const KeyedPosition entry = part.get(i);
    const bool is_better = entry.beats(pivot);
    // Swapping two entries of the back does no harm, and spares a mispredicted branch.
    if (kSuperscalar || is_better) {
      part.set(i, part.get(front));
      part.set(front, entry);
    }
    front += is_better ? 1 : 0;
  }
  return front;
}

}  // namespace

void quick_sort(KeyedPositions entries, std::ptrdiff_t count) {
  PLUCK_ASSERT(count >= 0 && count <= INT32_MAX);
  if (kPreferSize) return heap_sort(entries, count);
  // The entries that may yet be partitioned: 2n log n, about twice what fair pivots need.
  std::int64_t allowance = 0;
  for (std::ptrdiff_t rest = count; rest != 0; rest >>= 1) allowance += 2 * std::int64_t{count};
  // Parts are finished from front to back, so only their lengths wait.
  std::int32_t waiting[tuning::kQuickSortDepth];
  for (int depth = 0;; count = waiting[--depth]) {
    while (count > kQuickSortLeaf && depth < tuning::kQuickSortDepth && allowance > 0) {
      allowance -= count;
      const std::ptrdiff_t front = partition(entries, count);
      waiting[depth++] = static_cast<std::int32_t>(count - front);
      count = front;
    }
    if (count > kQuickSortLeaf) {
      heap_sort(entries, count);
    } else if (kSuperscalar) {
      rank_sort(entries, count);
    } else {
      insertion_sort(entries, count);
    }
    if (depth == 0) return;
    entries = {entries.keys + count, entries.positions + count};
  }
}

}  // namespace pluck::detail
