#include "kernels/engines/line_order.h"

#include "kernels/engines/best_k.h"
#include "kernels/micro/short_lines.h"
#include "runtime/parallel.h"

namespace pluck::detail {
namespace {

PLUCK_ALWAYS_INLINE bool holds_words(const Slots& slots) {
  return slots.first != nullptr && slots.width >= 4 && slots.step == slots.width;
}

PLUCK_FAST_INLINE void topk_by_position(const Line& line, const KeyRun& run) {
  const Slots order = position_slots(line, line.run.count);
  BestPositions<KeyRun> best(run, order, line.k, {});
  best.offer_run(line.isa, run, 0);
  write_in_order(run, order, best.sort(), line.values, line.indices);
}

PLUCK_ALWAYS_INLINE void move(Slots& slots, const Slots& start, std::ptrdiff_t offset) {
  if (start.first != nullptr) slots.first = start.first + offset;
}

PLUCK_NOINLINE void order_chunk(const LoopNest& lines, const LineJob& job, int chunk,
                                std::ptrdiff_t begin, std::ptrdiff_t end) {
  Line line = job.line;
  if (line.scratch != nullptr) line.scratch += static_cast<std::size_t>(chunk) * job.shares.bytes;
  const Loop& inner = lines[0];
  for (Walk walk(lines, begin, end); walk.next_line();) {
    const auto move_to = [&](std::ptrdiff_t i) PLUCK_INLINE_LAMBDA {
      line.run.first = job.line.run.first + walk.offset(0) + i * inner.step[0];
      move(line.values, job.line.values, walk.offset(1) + i * inner.step[1]);
      move(line.indices, job.line.indices, walk.offset(2) + i * inner.step[2]);
    };
    std::ptrdiff_t i = 0;
    if constexpr (kHasShortLines) {
      move_to(0);
      if (job.writes_first_k) i = topk_across_lines(line, inner.step, walk.columns());
    }
    for (; i < walk.columns(); ++i) {
      move_to(i);
      job.each(line);
    }
  }
}

}  // namespace

bool find_words(const Line& line, std::uint32_t* stack, std::uint32_t*& keys,
                std::uint32_t*& positions) {
  const std::ptrdiff_t k = line.k;
  if (k <= kStackWords / 2 || line.has_best_scratch) {
    keys = k <= kStackWords / 2 ? stack : reinterpret_cast<std::uint32_t*>(line.scratch);
    positions = keys + k;
    return true;
  }
  std::uint32_t* spare = k <= kStackWords ? stack : nullptr;
  const Slots order = position_slots(line, 0);
  positions = holds_words(order) ? reinterpret_cast<std::uint32_t*>(order.first) : spare;
  if (positions == spare) spare = nullptr;
  keys = holds_words(line.values) ? reinterpret_cast<std::uint32_t*>(line.values.first) : spare;
  return keys != nullptr && positions != nullptr;
}

void write_line(const Line& line, const Slots& order) {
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

void topk_line(const Line& line) {
  KeyRun run = line.run;
  // A broadcast line may be of any length, and its first elements win.
  if (run.step == 0) run.count = line.k;
  if (fits_words(line.run)) {
    std::uint32_t stack[kStackWords];
    std::uint32_t* keys = nullptr;
    std::uint32_t* positions = stack;
    if (kHasShortLines && is_quick_to_rank(run.count, line.k)) {
      rank_short_line(line.isa, run, positions);
      return write_line(line, word_slots(positions));
    }
    if (find_words(line, stack, keys, positions)) {
      BestK best(keys, positions, line.k);
      best.offer_run(line.isa, run);
      best.sort();
      return write_line(line, word_slots(positions));
    }
  }
  topk_by_position(line, run);
}

void order_lines(const KernelContext& ctx, const LoopNest& lines, const LineJob& job) {
  if (kPreferSize || ctx.executor() == nullptr) return order_chunk(lines, job, 0, 0, lines.count());
  const std::ptrdiff_t cost = cost_of(job.line.run.count, 4) + cost_of(job.line.k, 64);
  // Lines that share their scratch must share a chunk.
  const std::ptrdiff_t least_grain = lines.count() / (job.shares.count + 1) + 1;
  ctx.bulk_execute(lines.count(), greater(grain_for(ctx, cost), least_grain),
                   [&](int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) {
                     order_chunk(lines, job, chunk, begin, end);
                   });
}

}  // namespace pluck::detail
