// The best k of one line.
#include "kernels/sorting/line_order.h"
#include "kernels/sorting/loops/best_k.h"
#include "kernels/sorting/short_lines.h"

namespace pluck::detail {
namespace {

PLUCK_ALWAYS_INLINE std::uint32_t* words_in(const Slots& slots) {
  return slots.width >= 4 && slots.step == slots.width
             ? reinterpret_cast<std::uint32_t*>(slots.first)
             : nullptr;
}

// A sample of every so many elements shows a key that a few times k of them probably reach.
// Starting from it saves about half of the heap's work on random data, and nearly all on smooth
// data. In the one case in a hundred that it is too high, the line is scanned again.
struct Sample {
  KeyRun run;
  std::ptrdiff_t rank;
};

PLUCK_FAST_INLINE bool is_worth_sampling(const KeyRun& run, std::ptrdiff_t k) {
  return run.count >= 512 && run.count >> 5 >= k && !has_lane_bound(run, k);
}

PLUCK_FAST_INLINE Sample sample_of(const KeyRun& run, std::ptrdiff_t k) {
  // The stride is near the square root of the count, and odd, since data repeats at even periods.
  int shift = 4;
  while (run.count >> shift >> shift >= 4) ++shift;
  const std::ptrdiff_t stride = (std::ptrdiff_t{1} << shift) - 1;
  const std::ptrdiff_t count = run.count >> shift;
  return {{run.at(run.count - 1), -stride * run.step, count, run.dtype, run.order},
          lesser(k, (5 * k >> (shift + 1)) + 3)};
}

// A broadcast line may be of any length, and its first elements win.
PLUCK_ALWAYS_INLINE std::ptrdiff_t contenders(const LineTask& line) {
  return line.run.step == 0 ? line.k : line.run.count;
}

PLUCK_ALWAYS_INLINE void topk_in_least_code(const LineTask& line) {
  const Slots order = position_slots(line, line.run.count);
  BestPositions<KeyRun> best(line.run, order, line.k, {});
  best.offer_all(contenders(line));
  write_in_order(line.run, order, best.sort(), line.values, line.indices);
}

PLUCK_NOINLINE void topk_by_position(const LineTask& line) {
  const Slots order = position_slots(line, line.run.count);
  KeyRun run = line.run;
  run.count = contenders(line);
  KeyRange range;
  if (is_worth_sampling(run, line.k)) {
    const Sample sample = sample_of(run, line.k);
    BestPositions<KeyRun> best(sample.run, order, sample.rank, range);
    best.offer_run(line.isa, sample.run, 0);
    range.least = sample.run.key(order.get(0));
  }
  for (;; range.least = 0) {
    BestPositions<KeyRun> best(run, order, line.k, range);
    best.offer_run(line.isa, run, 0);
    if (best.sort() == line.k) break;
  }
  write_in_order(run, order, line.k, line.values, line.indices);
}

// Returns false, having done nothing, if there is no room for the words.
PLUCK_NOINLINE bool topk_in_words(const LineTask& line) {
  std::uint32_t stack[kStackWords];
  std::uint32_t* keys = stack;
  std::uint32_t* positions = stack;
  const KeyRun& run = line.run;
  if (kHasShortLines && is_quick_to_rank(run.count, line.k)) {
    rank_short_line(line.isa, run, positions);
    write_line(line, word_slots(positions));
    return true;
  }
  const int key_bits = 8 * static_cast<int>(dtype_size(run.dtype));
  const bool packs = key_bits < 32 && run.count >> (32 - key_bits) == 0;
  if (!find_words(line, stack, keys, positions, packs)) return false;
  KeyRange range;
  if (is_worth_sampling(run, line.k)) {
    const Sample sample = sample_of(run, line.k);
    BestK best(keys, positions, sample.rank);
    best.offer_run(line.isa, sample.run);
    range.least = best.worst_key() >> (packs ? 32 - key_bits : 0);
  }
  for (;; range.least = 0) {
    BestK best(keys, positions, line.k);
    best.offer_run(line.isa, run, range);
    if (!best.full()) continue;
    best.sort();
    break;
  }
  for (std::ptrdiff_t i = 0; packs && i < line.k; ++i) {
    store(positions + i, ~load<std::uint32_t>(positions + i) << key_bits >> key_bits);
  }
  write_line(line, word_slots(positions));
  return true;
}

}  // namespace

bool find_words(const LineTask& line, std::uint32_t* stack, std::uint32_t*& keys,
                std::uint32_t*& positions, bool may_pack) {
  const std::ptrdiff_t k = line.k;
  const std::ptrdiff_t second_array = may_pack ? 0 : k;
  const bool fits_stack = k <= kStackWords - second_array;
  if (fits_stack || line.has_best_scratch) {
    keys = fits_stack ? stack : reinterpret_cast<std::uint32_t*>(line.scratch);
    positions = keys + second_array;
    return true;
  }
  std::uint32_t* spare = k <= kStackWords ? stack : nullptr;
  positions = words_in(position_slots(line, 0));
  if (positions == nullptr) {
    positions = spare;
    spare = nullptr;
  }
  keys = may_pack ? positions : words_in(line.values);
  if (keys == nullptr) keys = spare;
  return keys != nullptr && positions != nullptr;
}

void write_line(const LineTask& line, const Slots& order) {
  const Byte* const positions = order.first;
  const std::ptrdiff_t step = order.step;
  const auto position = [=](std::ptrdiff_t i) PLUCK_INLINE_LAMBDA {
    return load<std::int32_t>(positions + i * step);
  };
  if (const Slots values = line.values; values.first != nullptr) {
    with_width(values.width, [&, run = line.run](auto bits) PLUCK_INLINE_LAMBDA {
      for (std::ptrdiff_t i = line.k; i-- > 0;) {
        store(values.at(i), load<decltype(bits)>(run.at(position(i))));
      }
    });
  }
  if (const Slots indices = line.indices; indices.first != nullptr) {
    with_width<kBuiltIndices>(indices.width, [&](auto bits) PLUCK_INLINE_LAMBDA {
      for (std::ptrdiff_t i = line.k; i-- > 0;) {
        store(indices.at(i), static_cast<decltype(bits)>(position(i)));
      }
    });
  }
}

void topk_line(const LineTask& line) {
  if (kPreferSize) return topk_in_least_code(line);
  if constexpr (kHasShortLines && kHasWidth<8>) {
    if (dtype_size(line.run.dtype) == 8 && is_quick_to_insert(line.run.count, line.k)) {
      std::uint32_t positions[kMostInserted];
      best_of_wide_line(line.run, line.k, positions);
      return write_line(line, word_slots(positions));
    }
  }
  if (!fits_words(line.run) || line.run.step == 0 || !topk_in_words(line)) topk_by_position(line);
}

}  // namespace pluck::detail
