// SPDX-License-Identifier: Apache-2.0
#include <pluck/ordering.h>

#include <utility>

#include "kernels/sorting/loops/network/bitonic_sort.h"
#include "kernels/sorting/loops/quick_sort.h"
#include "kernels/sorting/loops/radix_sort.h"
#include "kernels/sorting/loops/short/short_lines.h"
#include "kernels/sorting/order_lines.h"
#include "kernels/sorting/position_heap.h"

namespace pluck {

using namespace detail;

namespace {

// A heap's store: the elements themselves, each moving with the position that it came from.
struct ElementsInPlace {
  struct Entry : WidePosition {
    AnyKey bits;
  };

  const LineTask& line;
  const Slots& positions;

  Entry get(std::ptrdiff_t i) const {
    Entry entry = {{line.run.key(i), positions.get(i)}, 0};
    copy_element(reinterpret_cast<Byte*>(&entry.bits), line.values.at(i), line.values.width);
    return entry;
  }
  void set(std::ptrdiff_t i, const Entry& entry) const {
    positions.set(i, entry.position);
    copy_element(line.values.at(i), reinterpret_cast<const Byte*>(&entry.bits), line.values.width);
  }
};

PLUCK_NOINLINE void sort_in_place(const LineTask& line) {
  const Slots positions = line.position_slots(line.k);
  for (std::ptrdiff_t i = 0; i < line.k; ++i) positions.set(i, i);
  heap_sort(ElementsInPlace{line, positions}, line.k);
}

// `write_line` for a whole line. One in place first moves to `spare`.
void write_sorted(const LineTask& line, const void* order, std::ptrdiff_t step, void* spare) {
  if (!line.is_in_place()) return write_line(line, line.k, order, step);
  LineTask moved = line;
  moved.run.first = static_cast<const Byte*>(spare);
  moved.run.step = line.values.width;
  with_width(line.values.width, [&](auto bits) {
    using Bits = decltype(bits);
    for (std::ptrdiff_t i = 0; i < moved.k; ++i) {
      store(static_cast<Bits*>(spare) + i, load<Bits>(line.run.at(i)));
    }
  });
  write_line(moved, line.k, order, step);
}

// Returns false if there is no room for the words, or for a line in place to move to.
PLUCK_NOINLINE bool sort_in_words(const LineTask& line) {
  std::uint32_t stack[tuning::kWordSortStack];
  std::uint32_t* spare = line.k <= tuning::kWordSortStack ? stack : nullptr;
  std::uint32_t* words = words_in(line.position_slots(line.k));
  if (line.has_best_scratch) {
    words = reinterpret_cast<std::uint32_t*>(line.scratch);
    spare = words + line.k;
  }
  if (words == nullptr) std::swap(words, spare);
  if (words == nullptr || (line.is_in_place() && spare == nullptr)) return false;
  sort_positions(line.isa, line.run, words);
  write_sorted(line, words, sizeof *words, spare);
  return true;
}

PLUCK_NOINLINE void sort_by_radix(const LineTask& line) {
  const RadixResult result =
      radix_sort(line.k, line.run.dtype, line.scratch, [&](std::uint32_t* keys, bool upper) {
        make_keys(line.isa, line.run, 0, line.k, keys, upper);
      });
  write_sorted(line, &result.sorted->position, sizeof(RadixEntry), result.spare);
}

void sort_lines(LineTask& line) {
  if (!line.is_in_place()) {
    if (!remain_after_lanes(line)) return;
    if (line.k <= tuning::kMostInserted && fits_list(line.run, line.k))
      return static_cast<void>(insert_in_range(line));
  }
  const bool in_words = sorts_in_words(line.run);
  const auto width = static_cast<std::ptrdiff_t>(dtype_size(line.run.dtype));
  const std::ptrdiff_t radix_from =
      width * (in_words ? width * tuning::kRadixOverWords : tuning::kRadixOverHeapSort);
  do {
    if constexpr (kHasBitonicSort) {
      if (sort_by_network(line)) continue;
    }
    if (suits_counting(line)) {
      sort_by_counting(line);
    } else if (!kPreferSize && line.has_best_scratch && line.k > radix_from) {
      sort_by_radix(line);
    } else if (!in_words || !sort_in_words(line)) {
      if (!line.is_in_place()) return topk_of_lines(line);
      sort_in_place(line);
    }
  } while (line.advance());
}

PLUCK_ALWAYS_INLINE bool plan_sort(Call& call, LinePlan& plan) {
  if (!plan.check_data(call)) return false;
  plan.entries = plan.length();
  return true;
}

PLUCK_ALWAYS_INLINE ScratchSize scratch_of(const LinePlan& plan, Want want) {
  if (plan.is_empty()) return {};
  const std::ptrdiff_t count = plan.length();
  ScratchSize size = best_k_scratch(count, count, want);
  if (count > kSmallK && position_width(count) == 4) size.best = radix_scratch(count).bytes();
  return size;
}

}  // namespace

Error sort_out(KernelContext& ctx, const TensorView& data, OptionalOutput values,
               OptionalOutput indices, const SortOptions& options) {
  Call call(ctx, "sort");
  LinePlan plan = {data, options.axis};
  LineJob job(plan, values.get(), indices.get());
  if (plan_sort(call, plan) &&
      job.place<kFirstInput>(call, scratch_of(plan, want_of(indices.get()))) && !plan.is_empty()) {
    const Order order = options.descending ? Order::greatest_first : Order::least_first;
    job.first_line(ctx.isa(), order, plan.entries);
    job.run(ctx, sort_lines);
  }
  return call.finish();
}

Shape sort_shape(const TensorView& data, const SortOptions& options) {
  Query query;
  LinePlan plan = {data, options.axis};
  plan_sort(query.call(), plan);
  return query.answer(data.shape());
}

ScratchSize sort_scratch(const TensorView& data, Want want, const SortOptions& options) {
  Query query;
  LinePlan plan = {data, options.axis};
  const bool planned = plan_sort(query.call(), plan) && check_want(query.call(), want);
  return query.answer(planned ? scratch_of(plan, want) : ScratchSize());
}

}  // namespace pluck
