// SPDX-License-Identifier: Apache-2.0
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

template <class Keys, class Loader, bool kWinners, int kVectors = 1>
ExtremeLoop columns_loop() {
  constexpr ExtremeLoop kLoop = search_columns<Keys, Loader, kVectors, kWinners>;
  if constexpr (kComparesWithFpu && kHasFloatVectors &&
                std::is_same_v<Keys, LaneKeys<FloatKeys<std::uint32_t>>>) {
    return search_unless_flagged<search_columns<FpuKeys, Loader, kVectors, kWinners>, kLoop>;
  } else {
    return kLoop;
  }
}

// For at least a vector of lines, or null.
template <class Keys, bool kWinners, class L = Lanes, class T = typename Keys::Lane>
ExtremeLoop choose_for_lanes(const ExtremeLines& lines) {
  if (lines.line_step == sizeof(T)) {
    constexpr int kMany = tuning::kExtremeColumnVectors;
    return lines.count >= kMany * kLanes<T>
               ? columns_loop<Keys, AdjacentLines<T>, kWinners, kMany>()
               : columns_loop<Keys, AdjacentLines<T>, kWinners>();
  }
  if constexpr (L::kGathers) {
    if constexpr (sizeof(T) == 1) {
      if (lines.step == 1 && lines.line_step == lines.length) {
        if (lines.length == 2) return search_channels<Keys, 2, kWinners>;
        if (lines.length == 4) return search_channels<Keys, 4, kWinners>;
      }
    }
    using Gathered = typename L::template GatheredLines<T>;
    if (static_cast<std::size_t>(lines.line_step) <= Gathered::kWidestStep) {
      return columns_loop<Keys, Gathered, kWinners>();
    }
  }
  return nullptr;
}

// For rows, or null. Where there are gathers, they take most short rows of more than bytes.
template <class ScalarKeys, bool kWinners, class L = Lanes>
ExtremeLoop choose_for_rows(const ExtremeLines& lines) {
  using Keys = LaneKeys<ScalarKeys>;
  using T = typename Keys::Lane;
  if (lines.length < kLanes<T>) {
    if constexpr (!Lanes::kGathers) {
      if (lines.line_step != lines.length * lines.step) return nullptr;
      // A window costs a step for each element, and a vector holds `kLanes / length` rows.
      return lines.length * lines.length <= kLanes<T> + 4 ? search_tiny_rows<ScalarKeys>
                                                          : search_short_rows<ScalarKeys>;
    } else if constexpr (sizeof(T) == 1) {
      return L::template search_masked_rows<Keys>;
    }
    return nullptr;
  }
  if constexpr (kWinners && kAreInvertible<Keys>) return fold_rows<Keys>;
  if (lines.length >= Keys::kBlockVectors * kLanes<T>) return search_long_rows<Keys>;
  if constexpr (!kWinners && (!Lanes::kGathers || sizeof(T) == 1)) {
    if (lines.length <= 2 * kLanes<T> && !lines.rule.last) {
      if (lines.result_width == 1) return search_paired_rows<Keys, Byte>;
      if (lines.result_width == 4) return search_paired_rows<Keys, UnsignedOf<4>>;
      if (lines.result_width == kPositionBytes)
        return search_paired_rows<Keys, UnsignedOf<kPositionBytes>>;
    }
  }
  return Lanes::kGathers && sizeof(T) == 4 ? nullptr : search_medium_rows<Keys>;
}

template <class ScalarKeys, Order kOrder, bool kWinners>
ExtremeLoop choose_loop([[maybe_unused]] const ExtremeLines& lines) {
  using Bits = typename ScalarKeys::Bits;
  constexpr bool kHasLanes = sizeof(Bits) < 8 || (kWideRegisters && Lanes::kCompares64Bits);
  if constexpr (kHasLanes && (kIsCommon<ScalarKeys> || tuning::kVectorExtremesOfRareDtypes)) {
    using Keys = LaneKeys<ScalarKeys>;
    using T = typename Keys::Lane;
    constexpr std::ptrdiff_t kLongest =
        Lanes::kGathers ? tuning::kLongestGatheredRow<sizeof(T)> : kLanes<T> - 1;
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
    if (are_rows) return choose_for_rows<ScalarKeys, kWinners>(lines);
  }
  return nullptr;
}
