// SPDX-License-Identifier: Apache-2.0
#include "kernels/sorting/loops/quick_sort.h"

#include <utility>

#include "kernels/common/running_address.h"
#include "kernels/common/tuning.h"
#include "kernels/sorting/loops/heap.h"

namespace pluck::detail {
namespace {

using tuning::kQuickSortLeaf;
using AnyWord __attribute__((may_alias)) = std::uint32_t;

// An entry's place is the number of better ones, so no branch depends on the data.
void rank_sort(KeyedPositions part, std::ptrdiff_t count) {
  std::uint64_t sort_words[kQuickSortLeaf];
  for (std::ptrdiff_t i = 0; i < kQuickSortLeaf; ++i) {
    sort_words[i] = i < count ? part.get(i).sort_word() : 0;
  }
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    std::ptrdiff_t place = 0;
    PLUCK_UNROLL(16)
    for (const std::uint64_t other : sort_words) place += other > sort_words[i] ? 1 : 0;
    part.set(place, {static_cast<std::uint32_t>(sort_words[i] >> 32),
                     ~static_cast<std::uint32_t>(sort_words[i])});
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

// Likewise for packed words. The greatest so far stays in front, where it ends every search.
void insert_words(AnyWord* words, std::ptrdiff_t count) {
  for (AnyWord* next = words + 1; next < words + count; ++next) {
    std::uint32_t word = *next;
    if (PLUCK_UNLIKELY(word > *words)) word = std::exchange(*words, word);
    AnyWord* slot = next;
    for (std::uint32_t before = 0; (before = slot[-1]) < word; --slot) *slot = before;
    *slot = word;
  }
}

// Hoare's scheme, which moves the fewest words. The hints let each load move its pointer on.
PLUCK_NOINLINE std::ptrdiff_t partition_words(AnyWord* words, std::ptrdiff_t count,
                                              std::uint32_t pivot) {
  AnyWord* front = words;
  // It may step before the first word.
  for (std::uintptr_t back = address_of(words + count - 1);;) {
    std::uint32_t low = 0;
    std::uint32_t high = 0;
    while (low = *front++, keep_in_register(front), low > pivot) continue;
    while (high = load_at<std::uint32_t>(back), keep_in_register(back -= 4), high < pivot) continue;
    AnyWord* const place = pointer_to<AnyWord>(back + 4);
    if (front > place) return place + 1 - words;
    front[-1] = high;
    *place = low;
  }
}

// Moves the entries that beat the median of three to the front, and returns their number, which
// lies in (0, count).
std::ptrdiff_t partition(KeyedPositions part, std::ptrdiff_t count) {
  const KeyedPosition a = part.get(count / 8);
  const KeyedPosition b = part.get(count / 2);
  const KeyedPosition c = part.get(count - count / 4);
  const KeyedPosition pivot = a.beats(b) == b.beats(c) ? b : (a.beats(b) == a.beats(c) ? c : a);
  if (!kSuperscalar && part.is_packed()) return partition_words(part.keys, count, pivot.key);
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

// Gives the rest of their keys to the words from `first` on that agree with it above their `bits`
// of position, and returns their end.
PLUCK_NOINLINE AnyWord* extend_ties(const KeyRun& run, AnyWord* first, const AnyWord* end,
                                    int bits) {
  const std::uint32_t mask = (1U << bits) - 1;
  AnyWord* word = first;
  for (const std::uint32_t top = *first; word != end && (*word ^ top) <= mask; ++word) {
    const AnyKey key = run.key(static_cast<std::ptrdiff_t>(~*word & mask));
    *word = static_cast<std::uint32_t>(key) << bits | (*word & mask);
  }
  return word;
}

}  // namespace

void quick_sort(KeyedPositions entries, std::ptrdiff_t count) {
  PLUCK_ASSERT(count >= 0 && count <= INT32_MAX);
  if (kPreferSize) return heap_sort(entries, count);
  // The entries that may yet be partitioned: 2n log n, about twice what fair pivots need.
  std::int64_t allowance =
      std::int64_t{count} * (2 * (32 - __builtin_clz(static_cast<unsigned>(count) | 1U)));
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
      entries.is_packed() ? insert_words(entries.keys, count) : insertion_sort(entries, count);
    }
    if (depth == 0) return;
    entries = {entries.keys + count, entries.positions + count};
  }
}

void sort_positions(Isa isa, const KeyRun& run, std::uint32_t* positions) {
  PLUCK_ASSERT(sorts_in_words(run) && run.count > 0);
  AnyWord* const words = positions;
  AnyWord* const end = words + run.count;
  const int bits = 32 - __builtin_clz(static_cast<unsigned>(run.count - 1) | 1U);
  const std::uint32_t mask = (1U << bits) - 1;
  const int shift = 32 - 8 * static_cast<int>(dtype_size(run.dtype));
  make_keys(isa, run, 0, run.count, positions);
  AnyWord* word = words;
  for (std::uint32_t inverse = mask; word != end; --inverse, keep_in_register(++word)) {
    *word = (*word << shift & ~mask) | inverse;
  }
  quick_sort({words, words}, run.count);
  for (word = words; word != end;) {
    AnyWord* stop = end;
    if (shift == 0) {
      // A word has only the top of a 32-bit key. Neighbours that tie go round again with the rest.
      std::uint32_t top = *word;
      for (std::uint32_t next = 0; word != end - 1 && ((next = word[1]) ^ top) > mask; top = next) {
        *word = ~top & mask;
        keep_in_register(++word);
      }
      if (word != end - 1) {
        stop = extend_ties(run, word, end, bits);
        quick_sort({word, word}, stop - word);
      }
    }
    for (; word != stop; keep_in_register(++word)) *word = ~*word & mask;
  }
}

}  // namespace pluck::detail
