// Chooses among the vector searches.

// clang-format off
#include "kernels/reduction/loops/extreme_lanes.isa.h"
#if defined(PLUCK_USES_HELIUM)
#include "kernels/reduction/loops/extreme_helium.isa.h"
#elif defined(PLUCK_USES_SSE2)
#include "kernels/reduction/loops/extreme_x86.isa.h"
#else
using Lanes = PortableLanes;
#endif
#include "kernels/reduction/loops/extreme_keys.isa.h"
#include "kernels/reduction/loops/extreme_rows.isa.h"
#include "kernels/reduction/loops/extreme_columns.isa.h"
// clang-format on

template <class ScalarKeys, class L = Lanes>
ExtremeLoop choose_by_layout(const ExtremeLines& lines) {
  using Keys = LaneKeys<ScalarKeys>;
  using T = typename Keys::Lane;
  constexpr std::ptrdiff_t kWidth = sizeof(T);
  const bool are_rows = lines.step == kWidth;
  if (are_rows && lines.length >= kLanes<T>) {
    if (lines.length <= 2 * kLanes<T> && !lines.rule.last) return search_paired_rows<Keys>;
    if (lines.length < Keys::kBlockVectors * kLanes<T>) return search_medium_rows<Keys>;
    if (kWidth == 1 && lines.rule.dtype == Dtype::i8 && lines.rule.order == Order::greatest_first) {
      return search_long_rows<IdentityKeys>;
    }
    return search_long_rows<Keys>;
  }
  if (lines.line_step == kWidth && lines.count >= kLanes<T>) {
    constexpr int kMany = tuning::kExtremeColumnVectors;
    return lines.count >= kMany * kLanes<T> ? search_columns<Keys, AdjacentLines<T>, kMany>
                                            : search_columns<Keys, AdjacentLines<T>, 1>;
  }
  if constexpr (L::kGathers) {
    using Gathered = typename L::template GatheredLines<T>;
    if (lines.count >= kLanes<T> &&
        static_cast<std::size_t>(lines.line_step) <= Gathered::kWidestStep) {
      return search_columns<Keys, Gathered, 1>;
    }
  } else if (are_rows && lines.line_step == lines.length * kWidth) {
    // A window costs a step for each element, and a vector holds `kLanes / length` rows.
    return lines.length * lines.length <= kLanes<T> + 4 ? search_tiny_rows<ScalarKeys>
                                                        : search_short_rows<ScalarKeys>;
  }
  return nullptr;
}

template <class ScalarKeys>
ExtremeLoop choose_loop([[maybe_unused]] const ExtremeLines& lines) {
  constexpr bool kHasLanes = sizeof(typename ScalarKeys::Bits) < 8 || Lanes::kCompares64Bits;
  if constexpr (kHasLanes && (kIsCommon<ScalarKeys> || tuning::kVectorExtremesOfRareDtypes)) {
    return choose_by_layout<ScalarKeys>(lines);
  } else {
    return nullptr;
  }
}
