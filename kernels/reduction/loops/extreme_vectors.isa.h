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

// For at least a vector of lines, or null.
template <class Keys, bool kWinners, class L = Lanes>
ExtremeLoop choose_for_lanes(const ExtremeLines& lines) {
  using T = typename Keys::Lane;
  constexpr std::ptrdiff_t kWidth = sizeof(T);
  if (lines.line_step == kWidth) {
    constexpr int kMany = tuning::kExtremeColumnVectors;
    return lines.count >= kMany * kLanes<T>
               ? search_columns<Keys, AdjacentLines<T>, kMany, kWinners>
               : search_columns<Keys, AdjacentLines<T>, 1, kWinners>;
  }
  if constexpr (L::kGathers) {
    if constexpr (kWidth == 1) {
      if (lines.step == 1 && lines.line_step == lines.length) {
        if (lines.length == 2) return search_channels<Keys, 2, kWinners>;
        if (lines.length == 4) return search_channels<Keys, 4, kWinners>;
      }
    }
    using Gathered = typename L::template GatheredLines<T>;
    if (static_cast<std::size_t>(lines.line_step) <= Gathered::kWidestStep) {
      return search_columns<Keys, Gathered, 1, kWinners>;
    }
  }
  return nullptr;
}

// For rows, or null.
template <class ScalarKeys, Order kOrder, bool kWinners>
ExtremeLoop choose_for_rows(const ExtremeLines& lines) {
  using Keys = LaneKeys<ScalarKeys>;
  using T = typename Keys::Lane;
  if (lines.length >= Keys::kBlockVectors * kLanes<T> && !(kWinners && kAreIntegerKeys<Keys>)) {
    if constexpr (sizeof(T) == 1 && kOrder == Order::greatest_first) {
      if (lines.rule.dtype == Dtype::i8) return search_long_rows<IdentityKeys>;
    }
    return search_long_rows<Keys>;
  }
  if constexpr (kWinners && kAreIntegerKeys<Keys>) {
    if (lines.length >= kLanes<T>) return fold_rows<Keys>;
  }
  if constexpr (Lanes::kGathers && sizeof(T) == 4) {
    return nullptr;
  } else if (lines.length >= kLanes<T>) {
    return lines.length <= 2 * kLanes<T> && !lines.rule.last ? search_paired_rows<Keys>
                                                             : search_medium_rows<Keys>;
  } else if constexpr (Lanes::kMasksLoads) {
    return search_short_rows<ScalarKeys>;
  } else {
    if (lines.line_step != lines.length * lines.step) return nullptr;
    // A window costs a step for each element, and a vector holds `kLanes / length` rows.
    return lines.length * lines.length <= kLanes<T> + 4 ? search_tiny_rows<ScalarKeys>
                                                        : search_short_rows<ScalarKeys>;
  }
}

template <class ScalarKeys, Order kOrder, bool kWinners>
ExtremeLoop choose_loop([[maybe_unused]] const ExtremeLines& lines) {
  using Bits = typename ScalarKeys::Bits;
  constexpr bool kHasLanes = sizeof(Bits) < 8 || (kWideRegisters && Lanes::kCompares64Bits);
  if constexpr (kHasLanes && (kIsCommon<ScalarKeys> || tuning::kVectorExtremesOfRareDtypes)) {
    using Keys = LaneKeys<ScalarKeys>;
    using T = typename Keys::Lane;
    constexpr std::ptrdiff_t kLongest =
        Lanes::kGathers && sizeof(T) == 4 ? tuning::kLongestGatheredRow : kLanes<T> - 1;
    const bool are_rows = lines.step == sizeof(T);
    if (lines.count >= kLanes<T> && lines.length > 1 && (!are_rows || lines.length <= kLongest)) {
      if (const ExtremeLoop loop = choose_for_lanes<Keys, kWinners>(lines)) {
        const std::ptrdiff_t width = lines.dense_width();
        const bool is_countable = sizeof(T) >= sizeof lines.length ||
                                  static_cast<std::uint64_t>(lines.length) <= kAllBits<Bits>;
        if (!lines.rule.last && (kWinners ? width != 0 : is_countable && stores_turns<T>(width))) {
          return loop;
        }
        if (is_countable || std::is_same_v<ScalarKeys, IntegerKeys<Byte>>) {
          return search_through_tile<kOrder>;
        }
      }
    }
    if (are_rows) return choose_for_rows<ScalarKeys, kOrder, kWinners>(lines);
  }
  return nullptr;
}
