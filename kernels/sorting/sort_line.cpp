// Sorting one line, perhaps in place.
#include "kernels/sorting/line_order.h"
#include "kernels/sorting/loops/best_k.h"
#include "kernels/sorting/loops/heap_sort.h"
#include "kernels/sorting/loops/radix_sort.h"
#include "kernels/sorting/short_lines.h"

namespace pluck::detail {
namespace {

// The elements themselves, each moving with the position that it came from.
struct ElementsInPlace {
  const LineTask& line;
  Slots positions;

  PLUCK_NOINLINE bool precedes(std::ptrdiff_t i, std::ptrdiff_t j) const {
    const AnyKey key = line.run.key(i);
    const AnyKey other = line.run.key(j);
    return key != other ? key > other : positions.get(i) < positions.get(j);
  }

  void swap(std::ptrdiff_t i, std::ptrdiff_t j) const {
    positions.swap(i, j);
    with_width(line.values.width, [&](auto bits) PLUCK_INLINE_LAMBDA {
      bits = load<decltype(bits)>(line.values.at(i));
      store(line.values.at(i), load<decltype(bits)>(line.values.at(j)));
      store(line.values.at(j), bits);
    });
  }
};

bool is_in_place(const LineTask& line) { return line.values.first == line.run.first; }

// Writes the line in `order`. In place, the elements first move to `spare`.
PLUCK_NOINLINE void write_sorted(LineTask line, const Slots& order, void* spare) {
  if (is_in_place(line)) {
    const std::ptrdiff_t width = line.values.width;
    Byte* const copy = static_cast<Byte*>(spare);
    for (std::ptrdiff_t i = 0; i < line.k; ++i) {
      copy_element(copy + i * width, line.run.at(i), width);
    }
    line.run.first = copy;
    line.run.step = width;
  }
  write_line(line, order);
}

// With keys and positions in the scratch, or on the stack if the line is short enough.
PLUCK_NOINLINE void sort_in_words(const LineTask& line) {
  std::uint32_t stack[kStackWords];
  const std::ptrdiff_t count = line.k;
  auto* const keys =
      count <= kStackWords / 2 ? stack : reinterpret_cast<std::uint32_t*>(line.scratch);
  if (kHasShortLines && is_quick_to_rank(count, count)) {
    rank_short_line(line.isa, line.run, keys + count);
  } else {
    BestK best(keys, keys + count, count);
    best.offer_run(line.isa, line.run);
    best.sort();
  }
  write_sorted(line, word_slots(keys + count), keys);
}

PLUCK_NOINLINE void sort_in_place(const LineTask& line) {
  const ElementsInPlace items = {line, position_slots(line, line.k)};
  for (std::ptrdiff_t i = 0; i < line.k; ++i) items.positions.set(i, i);
  heap_sort(items, line.k);
}

PLUCK_NOINLINE void sort_by_radix(const LineTask& line) {
  const RadixResult result =
      radix_sort(line.k, line.run.dtype, line.scratch, [&](std::uint32_t* keys, bool upper) {
        make_keys(line.isa, line.run, 0, line.k, keys, upper);
      });
  write_sorted(line, word_slots(&result.sorted->position, sizeof(RadixEntry)), result.spare);
}

}  // namespace

void sort_line(const LineTask& line) {
  const bool in_words = fits_words(line.run);
  const bool ranks = kHasShortLines && in_words && line.k <= kLongestRanked / 2;
  if (line.has_best_scratch && radix_pays(line.run.dtype, line.k) && !ranks) {
    return sort_by_radix(line);
  }
  if (!is_in_place(line)) return topk_line(line);
  if (in_words && (line.has_best_scratch || line.k <= kStackWords / 2)) return sort_in_words(line);
  sort_in_place(line);
}

}  // namespace pluck::detail
