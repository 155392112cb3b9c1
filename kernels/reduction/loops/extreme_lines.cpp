#include "kernels/reduction/loops/extreme_lines.h"

#include <limits>

#include "platform/vector/word.h"

#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
#define PLUCK_ISA_SOURCE "kernels/reduction/loops/extreme_vectors.isa.h"
#include "platform/vector/each_isa.h"
#elif PLUCK_HAS_WORDS && !PLUCK_PREFER_SIZE
#include "kernels/reduction/loops/extreme_words.h"
#endif

namespace pluck::detail {
namespace {

#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
// What the widest vectors leave goes to narrower ones, and then to the scalar search.
PLUCK_NOINLINE void search_rest(ExtremeLines lines, std::ptrdiff_t done) {
  lines.skip(done);
  if (PLUCK_HAS_AVX2_PATH && lines.rule.isa == Isa::avx2) {
    done = 0;
    with_keys(lines.rule.dtype, lines.rule.order, baseline::SearchByVectors{lines, done});
    if (done == lines.count) return;
    lines.skip(done);
  }
  find_extremes_scalar(lines);
}

PLUCK_ALWAYS_INLINE void search(const ExtremeLines& lines) {
  std::ptrdiff_t done = 0;
#if PLUCK_HAS_AVX2_PATH
  if (lines.rule.isa == Isa::avx2) {
    with_keys(lines.rule.dtype, lines.rule.order, avx2::SearchByVectors{lines, done});
  } else
#endif
  {
    with_keys(lines.rule.dtype, lines.rule.order, baseline::SearchByVectors{lines, done});
  }
  if (done != lines.count) search_rest(lines, done);
}
#elif PLUCK_HAS_WORDS && !PLUCK_PREFER_SIZE
PLUCK_ALWAYS_INLINE void search(const ExtremeLines& lines) {
  const DtypeSet dtype = bit_of(lines.rule.dtype) & kBuiltIntegers;
  if ((dtype & dtypes_of_width(1)) != 0) return words::search<std::uint8_t>(lines);
  if ((dtype & dtypes_of_width(2)) != 0) return words::search<std::uint16_t>(lines);
  find_extremes_scalar(lines);
}
#else
PLUCK_ALWAYS_INLINE void search(const ExtremeLines& lines) { find_extremes_scalar(lines); }
#endif

// Lines that run backwards are searched forwards. All along a broadcast line ties, so only the end
// that wins ties is searched.
PLUCK_NOINLINE void search_from_other_end(const ExtremeLines& lines) {
  ExtremeLines turned = lines;
  turned.data += (lines.length - 1) * lines.step;
  turned.step = -lines.step;
  turned.rule.last = !lines.rule.last;
  if (lines.step == 0) {
    turned.length = 1;
    find_extremes_scalar(turned);
  } else {
    search(turned);
  }
  if (lines.step != 0 || lines.rule.last) mirror_positions(lines);
}

}  // namespace

void find_extremes(const ExtremeLines& lines) {
  if (!kPreferSize && PLUCK_UNLIKELY(lines.step <= 0)) return search_from_other_end(lines);
  search(lines);
}

}  // namespace pluck::detail
