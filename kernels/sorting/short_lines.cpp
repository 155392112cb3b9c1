#include "kernels/sorting/short_lines.h"

#include "kernels/common/keys/key_screen.h"

#if PLUCK_HAS_VECTORS && !PLUCK_MICROCONTROLLER && !PLUCK_PREFER_SIZE

namespace pluck::detail {
namespace {

constexpr int kMostAcross = 16;
// Beyond this, few elements of an adjacent line get into the best k, and its scan is quicker.
constexpr std::ptrdiff_t kLongestAcross = 1024;

// Lines go in groups, whatever the size of a vector.
constexpr std::ptrdiff_t kGroup = 8;
// For each entry, its position in each line of a group.
using GroupOrder = std::int32_t[kMostAcross][kGroup];

template <class Entry>
PLUCK_ALWAYS_INLINE void write_group(const Slots& slots, std::ptrdiff_t line_step,
                                     std::ptrdiff_t first_line, std::ptrdiff_t k, Entry entry) {
  if (slots.first == nullptr) return;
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

#define PLUCK_ISA_SOURCE "kernels/sorting/short_lines.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {

void rank_short_line(Isa isa, const KeyRun& run, std::uint32_t* positions) {
  constexpr std::ptrdiff_t kPadding = 8;
  std::uint32_t keys[kLongestRanked + kPadding];
  make_keys(isa, run, 0, run.count, keys);
  for (std::ptrdiff_t i = 0; i < kPadding; ++i) keys[run.count + i] = 0;
  PLUCK_FOR_ISA(isa, rank_keys)(keys, run.count, positions);
}

void best_of_wide_line(const KeyRun& run, std::ptrdiff_t k, std::uint32_t* positions) {
  const KeyCoding<std::uint64_t> coding(run.dtype, run.order);
  const KeyRun elements = run;
  std::uint64_t keys[kMostInserted];
  for (std::ptrdiff_t i = 0; i < elements.count; ++i) {
    const std::uint64_t key = coding.key(load<std::uint64_t>(elements.at(i)));
    if (i >= k && key <= keys[k - 1]) continue;
    std::ptrdiff_t slot = lesser(i, k - 1);
    for (; slot > 0 && key > keys[slot - 1]; --slot) {
      keys[slot] = keys[slot - 1];
      positions[slot] = positions[slot - 1];
    }
    keys[slot] = key;
    positions[slot] = static_cast<std::uint32_t>(i);
  }
}

std::ptrdiff_t topk_across_lines(const LineTask& line, const std::ptrdiff_t (&steps)[3],
                                 std::ptrdiff_t count) {
  const KeyRun& run = line.run;
  const bool scans_well =
      run.step == 0 || run.step == static_cast<std::ptrdiff_t>(dtype_size(run.dtype));
  if (line.k > kMostAcross || !fits_words(run) || run.dtype == Dtype::boolean ||
      line.values.first == run.first || (scans_well && run.count > kLongestAcross)) {
    return 0;
  }
  const std::ptrdiff_t line_step = steps[0];
  std::ptrdiff_t done = 0;
  for (; done + kGroup <= count; done += kGroup) {
    const KeyRun group = {run.first + done * line_step, run.step, run.count, run.dtype, run.order};
    GroupOrder order;
    PLUCK_FOR_ISA(line.isa, best_of_group)(group, line_step, line.k, order);
    with_width(line.values.width, [&](auto bits) PLUCK_INLINE_LAMBDA {
      write_group(line.values, steps[1], done, line.k, [&](std::ptrdiff_t i, std::ptrdiff_t j) {
        return load<decltype(bits)>(group.at(order[i][j]) + j * line_step);
      });
    });
    with_width<kBuiltIndices>(line.indices.width, [&](auto bits) PLUCK_INLINE_LAMBDA {
      write_group(line.indices, steps[2], done, line.k, [&](std::ptrdiff_t i, std::ptrdiff_t j) {
        return static_cast<decltype(bits)>(order[i][j]);
      });
    });
  }
  return done;
}

}  // namespace pluck::detail

#endif
