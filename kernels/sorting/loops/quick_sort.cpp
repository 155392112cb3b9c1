#include "kernels/sorting/loops/quick_sort.h"

#include "kernels/sorting/loops/best_k.h"

namespace pluck::detail {
namespace {

// A candidate as one number: the better is the greater, and no two are equal.
using Rank = std::uint64_t;

struct Part {
  std::uint32_t* keys;
  std::uint32_t* positions;
  std::ptrdiff_t count;
  // How many more splits may go by before a heap takes over.
  int splits_left;

  PLUCK_ALWAYS_INLINE Rank get(std::ptrdiff_t i) const {
    return Rank{load<std::uint32_t>(keys + i)} << 32 | ~load<std::uint32_t>(positions + i);
  }
  PLUCK_ALWAYS_INLINE void set(std::ptrdiff_t i, Rank rank) const {
    store(keys + i, static_cast<std::uint32_t>(rank >> 32));
    store(positions + i, ~static_cast<std::uint32_t>(rank));
  }
};

constexpr std::ptrdiff_t kLongestCounted = 12;

// A candidate's place is the number of better ones.
void sort_by_counting(const Part part) {
  Rank ranks[kLongestCounted];
  for (std::ptrdiff_t i = 0; i < kLongestCounted; ++i) ranks[i] = i < part.count ? part.get(i) : 0;
  for (std::ptrdiff_t i = 0; i < part.count; ++i) {
    std::ptrdiff_t place = 0;
    PLUCK_UNROLL(12)
    for (const Rank other : ranks) place += other > ranks[i] ? 1 : 0;
    part.set(place, ranks[i]);
  }
}

void sort_by_heap(const Part& part) {
  BestK heap(part.keys, part.positions, part.count);
  for (std::ptrdiff_t i = 0; i < part.count; ++i) {
    heap.append(load<std::uint32_t>(part.keys + i), load<std::uint32_t>(part.positions + i));
  }
  heap.sort_heap();
}

// Moves the candidates that beat the median of three to the front, and returns their number. It
// lies in (0, count).
std::ptrdiff_t split(const Part part) {
  const Rank a = part.get(part.count / 8);
  const Rank b = part.get(part.count / 2);
  const Rank c = part.get(part.count - part.count / 4);
  const Rank pivot = greater(lesser(a, b), lesser(greater(a, b), c));
  std::ptrdiff_t better = 0;
  for (std::ptrdiff_t i = 0; i < part.count; ++i) {
    const auto key = load<std::uint32_t>(part.keys + i);
    const auto position = load<std::uint32_t>(part.positions + i);
    const auto other_key = load<std::uint32_t>(part.keys + better);
    const auto other_position = load<std::uint32_t>(part.positions + better);
    store(part.keys + i, other_key);
    store(part.positions + i, other_position);
    store(part.keys + better, key);
    store(part.positions + better, position);
    better += (Rank{key} << 32 | ~position) > pivot ? 1 : 0;
  }
  return better;
}

}  // namespace

void quick_sort(std::uint32_t* keys, std::uint32_t* positions, std::ptrdiff_t count) {
  // The longer side waits, so each level at least halves the part in hand.
  Part waiting[32];
  int depth = 0;
  waiting[depth++] = {keys, positions, count, 2 * (64 - __builtin_clzll(static_cast<Rank>(count)))};
  while (depth > 0) {
    Part part = waiting[--depth];
    while (part.count > kLongestCounted && part.splits_left-- > 0) {
      const std::ptrdiff_t better = split(part);
      const Part front = {part.keys, part.positions, better, part.splits_left};
      const Part back = {part.keys + better, part.positions + better, part.count - better,
                         part.splits_left};
      waiting[depth++] = front.count < back.count ? back : front;
      part = front.count < back.count ? front : back;
    }
    if (part.count > kLongestCounted) {
      sort_by_heap(part);
    } else {
      sort_by_counting(part);
    }
  }
}

}  // namespace pluck::detail
