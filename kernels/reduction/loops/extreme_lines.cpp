// SPDX-License-Identifier: Apache-2.0
// Every instruction set has a `choose_loop`, which gives null for the lines that it leaves to
// extreme_scalar.h.
#include "kernels/reduction/loops/extreme_lines.h"

#include <limits>

#include "kernels/reduction/loops/extreme_scalar.h"
#include "kernels/reduction/loops/extreme_tile.h"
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

template <class Keys, Order kOrder, bool kWinners>
ExtremeLoop choose_for_keys(const ExtremeLines& lines) {
  ExtremeLoop loop = nullptr;
  if constexpr (!kPreferSize) {
    if (lines.step != 0) {
#if PLUCK_HAS_AVX2_PATH
      if (lines.rule.isa == Isa::avx2) loop = avx2::choose_loop<Keys, kOrder, kWinners>(lines);
#endif
      if (loop == nullptr) loop = baseline::choose_loop<Keys, kOrder, kWinners>(lines);
    }
  }
  return loop != nullptr ? loop : choose_scalar_loop<Keys, kOrder, kWinners>(lines);
}

}  // namespace

template <Order kOrder, bool kWinners>
ExtremeLoop choose_extreme_loop(const ExtremeLines& lines) {
  PLUCK_ASSERT(lines.count > 0 && lines.length > 0 && is_built(lines.rule.dtype));
  PLUCK_ASSERT(lines.rule.order == kOrder && (lines.result_width < 0) == kWinners);
  ExtremeLoop loop = nullptr;
  with_keys(lines.rule.dtype, kOrder,
            [&](auto keys) { loop = choose_for_keys<decltype(keys), kOrder, kWinners>(lines); });
  return loop;
}

template ExtremeLoop choose_extreme_loop<Order::greatest_first, false>(const ExtremeLines&);
template ExtremeLoop choose_extreme_loop<Order::greatest_first, true>(const ExtremeLines&);
template ExtremeLoop choose_extreme_loop<Order::nan_then_least, false>(const ExtremeLines&);
template ExtremeLoop choose_extreme_loop<Order::nan_then_least, true>(const ExtremeLines&);

}  // namespace pluck::detail
