#include "kernels/sorting/loops/short/short_lines.h"
#include "kernels/sorting/sorting_tuning.h"

#if PLUCK_HAS_VECTORS && PLUCK_SUPERSCALAR

namespace pluck::detail {
namespace {

// Lines go in groups, whatever the size of a vector.
constexpr std::ptrdiff_t kGroup = 8;
// For each entry, its position in each line of a group.
using GroupOrder = std::int32_t[tuning::kMostInLanes][kGroup];

template <class Entry>
void write_group(const Slots& slots, std::ptrdiff_t line_step, std::ptrdiff_t first_line,
                 std::ptrdiff_t k, Entry entry) {
  if (!slots.is_given()) return;
  const Slots to = {slots.first + first_line * line_step, slots.step, slots.width};
  for (std::ptrdiff_t i = 0; i < k; ++i) {
    PLUCK_UNROLL(8)
    for (std::ptrdiff_t line = 0; line < kGroup; ++line) {
      store(to.at(i) + line * line_step, entry(i, line));
    }
  }
}

}  // namespace
}  // namespace pluck::detail

#define PLUCK_ISA_SOURCE "kernels/sorting/loops/short/short_lines.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {

void rank_short_line(Isa isa, const KeyRun& run, std::uint32_t* positions) {
  PLUCK_ASSERT(is_quick_to_rank(run, run.count));
  constexpr std::ptrdiff_t kPadding = 8;
  std::uint32_t keys[tuning::kLongestRankSorted + kPadding];
  make_keys(isa, run, 0, run.count, keys);
  for (std::ptrdiff_t i = 0; i < kPadding; ++i) keys[run.count + i] = 0;
  PLUCK_FOR_ISA(isa, rank_keys)(keys, run.count, positions);
}

std::ptrdiff_t topk_in_lanes(const LineTask& line, const std::ptrdiff_t (&steps)[3],
                             std::ptrdiff_t count) {
  const KeyRun& run = line.run;
  PLUCK_ASSERT(suits_lanes(line));
  const std::ptrdiff_t line_step = steps[0];
  std::ptrdiff_t done = 0;
  for (; done + kGroup <= count; done += kGroup) {
    const KeyRun group = {run.first + done * line_step, run.step, run.count, run.dtype, run.order};
    GroupOrder order;
    PLUCK_FOR_ISA(line.isa, best_of_group)(group, line_step, line.k, order);
    with_width(line.values.width, [&](auto bits) {
      write_group(line.values, steps[1], done, line.k, [&](std::ptrdiff_t i, std::ptrdiff_t j) {
        return load<decltype(bits)>(group.at(order[i][j]) + j * line_step);
      });
    });
    with_width<kBuiltIndices>(line.indices.width, [&](auto bits) {
      write_group(line.indices, steps[2], done, line.k, [&](std::ptrdiff_t i, std::ptrdiff_t j) {
        return static_cast<decltype(bits)>(order[i][j]);
      });
    });
  }
  return done;
}

}  // namespace pluck::detail

#endif
