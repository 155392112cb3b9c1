#include "kernels/micro/short_lines.h"

#if PLUCK_HAS_VECTORS && !PLUCK_MICROCONTROLLER && !PLUCK_PREFER_SIZE

namespace pluck::detail {
namespace {

constexpr int kMostAcross = 8;
// Beyond this, few elements of an adjacent line get into the best k, and its scan is quicker.
constexpr std::ptrdiff_t kLongestAcross = 1024;

}  // namespace
}  // namespace pluck::detail

#define PLUCK_ISA_SOURCE "kernels/micro/short_lines.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {

void rank_short_line(Isa isa, const KeyRun& run, std::uint32_t* positions) {
  constexpr std::ptrdiff_t kPadding = 8;
  std::uint32_t keys[kLongestRanked + kPadding];
  make_keys(isa, run, 0, run.count, keys);
  for (std::ptrdiff_t i = 0; i < kPadding; ++i) keys[run.count + i] = 0;
  PLUCK_FOR_ISA(isa, rank_keys)(keys, run.count, positions);
}

std::ptrdiff_t topk_across_lines(const Line& line, const std::ptrdiff_t (&steps)[3],
                                 std::ptrdiff_t count) {
  const KeyRun& run = line.run;
  const bool scans_well =
      run.step == 0 || run.step == static_cast<std::ptrdiff_t>(dtype_size(run.dtype));
  if (line.k > kMostAcross || !fits_words(run) || run.dtype == Dtype::boolean ||
      line.values.first == run.first || (scans_well && run.count > kLongestAcross)) {
    return 0;
  }
  return PLUCK_FOR_ISA(line.isa, across_lines)(line, steps, count);
}

}  // namespace pluck::detail

#endif
