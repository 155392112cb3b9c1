// Every instruction set has a `choose_loop<Keys>`, which gives null for the lines that it leaves to
// extreme_scalar.h.
#include "kernels/reduction/loops/extreme_lines.h"

#include <limits>

#include "kernels/reduction/loops/extreme_scalar.h"
#include "platform/vector/word.h"

#if PLUCK_HAS_VECTORS
#define PLUCK_ISA_SOURCE "kernels/reduction/loops/extreme_vectors.isa.h"
#include "platform/vector/each_isa.h"
#elif defined(PLUCK_USES_DSP)
#include "kernels/reduction/loops/extreme_dsp.h"
#else
#include "kernels/reduction/loops/extreme_swar.h"
#endif

namespace pluck::detail {
namespace {

// All along a broadcast line ties.
void take_an_end(const ExtremeLines& lines) {
  for (std::ptrdiff_t line = 0; line < lines.count; ++line) {
    store(lines.positions + line, lines.rule.last ? lines.length - 1 : 0);
  }
}

template <class Keys>
ExtremeLoop choose_for_keys(const ExtremeLines& lines) {
  if constexpr (kPreferSize) {
    // Only the dtypes of most models' scores get a loop of their own.
    constexpr bool kIsTyped =
        std::is_same_v<Keys, IntegerKeys<Byte>> || std::is_same_v<Keys, FloatKeys<std::uint32_t>>;
    return kIsTyped ? search_by_keys<Keys> : search_any_dtype;
  } else {
    ExtremeLoop loop = nullptr;
#if PLUCK_HAS_AVX2_PATH
    if (lines.rule.isa == Isa::avx2) loop = avx2::choose_loop<Keys>(lines);
#endif
    if (loop == nullptr) loop = baseline::choose_loop<Keys>(lines);
    return loop != nullptr ? loop : choose_scalar_loop<Keys>(lines);
  }
}

}  // namespace

ExtremeLoop choose_extreme_loop(const ExtremeLines& lines) {
  PLUCK_ASSERT(lines.count > 0 && lines.length > 0 && is_built(lines.rule.dtype));
  ExtremeLoop loop = take_an_end;
  if (lines.step != 0) {
    with_keys(lines.rule.dtype, lines.rule.order,
              [&](auto keys) { loop = choose_for_keys<decltype(keys)>(lines); });
  }
  return loop;
}

}  // namespace pluck::detail
