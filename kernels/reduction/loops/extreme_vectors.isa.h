// Chooses among the vector searches.

// clang-format off
#include "kernels/reduction/loops/extreme_keys.isa.h"
#include "kernels/reduction/loops/extreme_rows.isa.h"
#include "kernels/reduction/loops/extreme_columns.isa.h"
// clang-format on

// Returns how many of the lines it did, from the first.
template <class Keys>
PLUCK_ALWAYS_INLINE std::ptrdiff_t search_by_layout(const ExtremeLines& lines) {
  using T = typename Keys::Lane;
  constexpr auto kWidth = static_cast<std::ptrdiff_t>(sizeof(T));
  const bool is_row = lines.step == kWidth;
  if (is_row && lines.length >= kLanes<T>) {
    if (lines.length >= Keys::kBlockVectors * kLanes<T>) {
      const bool are_keys = sizeof(T) == 1 && lines.rule.dtype == Dtype::i8 &&
                            lines.rule.order == Order::greatest_first;
      are_keys ? search_long_rows<OwnKeys>(lines) : search_long_rows<Keys>(lines);
    } else if (lines.length > 2 * kLanes<T>) {
      search_medium_rows<Keys>(lines);
    } else if (lines.rule.last) {
      search_paired_rows<Keys, true>(lines);
    } else {
      search_paired_rows<Keys, false>(lines);
    }
    return lines.count;
  }
  if (lines.line_step == kWidth && lines.count >= kLanes<T>) {
    // Where there is a cache, use all of each of its lines at once.
    if constexpr (!PLUCK_MICROCONTROLLER) {
      if (lines.count >= 4 * kLanes<T>) {
        search_columns<Keys, AdjacentLines<T>, 4>(lines);
        return lines.count;
      }
    }
    search_columns<Keys, AdjacentLines<T>, 1>(lines);
    return lines.count;
  }
#if defined(PLUCK_USES_HELIUM)
  if (lines.count >= kLanes<T> &&
      static_cast<std::size_t>(lines.line_step) <= GatheredLines<T>::kWidestStep) {
    gather_barrier();
    search_columns<Keys, GatheredLines<T>, 1>(lines);
    gather_barrier();
    return lines.count;
  }
#else
  if (is_row && lines.line_step == lines.length * kWidth &&
      lines.length * lines.length <= kLanes<T> + 4) {
    return search_tiny_rows<Keys>(lines);
  }
#endif
  return is_row ? search_short_rows<Keys>(lines) : 0;
}

// Likewise. It is a class because a lambda would not get this pass's instruction set.
struct SearchByVectors {
  const ExtremeLines& lines;
  std::ptrdiff_t& done;

  template <class ScalarKeys>
  void operator()(const ScalarKeys& /*keys*/) const {
    constexpr bool kWorthFlash = !PLUCK_MICROCONTROLLER || !std::is_same_v<ScalarKeys, BoolKeys>;
    if constexpr ((sizeof(typename ScalarKeys::Bits) < 8 || kHasWideLanes) && kWorthFlash) {
      done = search_by_layout<LaneKeys<ScalarKeys>>(lines);
    }
  }
};
