// The scan behind `find_in_range` and `BestK::offer_run`.

#include "kernels/micro/key_screen.isa.h"

// A key that at least `k` elements of `run`, all within `most`, reach; or 0. Starting from it saves
// most of the heap's work on rising data, and for bytes on any data.
template <class Bits>
PLUCK_ALWAYS_INLINE Bits first_bound(const KeyRun& run, const KeyCoding<Bits>& coding, Bits most,
                                     std::ptrdiff_t k) {
  if (k > run.count / 8) return 0;
#if PLUCK_HAS_VECTORS
  if constexpr (sizeof(Bits) == 1) {
    if (run.step == 1 && k <= kVectorBytes * 3 / 4 && run.count >= 4 * kVectorBytes &&
        most == kAllBits<Bits> && !coding.is_bool()) {
      return bound_from_lanes(run.first, run.first + run.count, coding.key(0), k);
    }
  }
#endif
  Bits bound = kAllBits<Bits>;
  PLUCK_NO_UNROLL
  for (std::ptrdiff_t i = run.count - k; i < run.count; ++i) {
    const Bits key = coding.key(load<Bits>(run.at(i)));
    if (key > most) return 0;
    bound = lesser(bound, key);
  }
  return bound;
}

// The first element from number `i` on that passes, or `run.count`.
template <class Bits>
PLUCK_ALWAYS_INLINE std::ptrdiff_t next_candidate(const KeyRun& run, std::ptrdiff_t i,
                                                  const Screen<Bits>& screen) {
  constexpr std::ptrdiff_t kWidth = sizeof(Bits);
  if (PLUCK_LIKELY(run.step == kWidth)) {
    const Byte* const end = run.first + run.count * kWidth;
    const Byte* at = skip_screened(run.first + i * kWidth, end, screen);
    while (at != end && !screen.passes(load<Bits>(at))) at += kWidth;
    return static_cast<std::ptrdiff_t>(static_cast<std::size_t>(at - run.first) / sizeof(Bits));
  }
  while (i != run.count && !screen.passes(load<Bits>(run.at(i)))) ++i;
  return i;
}

// Offers the elements in `range` to `taker`; without one, returns the first of them.
template <class Bits>
PLUCK_NOINLINE std::ptrdiff_t search(const KeyRun& run, std::ptrdiff_t i, const KeyRange& range,
                                     const Taker* taker) {
  const KeyCoding<Bits> coding(run.dtype, run.order);
  const auto most = static_cast<Bits>(lesser<AnyKey>(range.most, kAllBits<Bits>));
  if (range.least > most) return run.count;
  auto least = static_cast<Bits>(range.least);
  if constexpr (sizeof(Bits) <= 4) {
    if (taker != nullptr) {
      const BestK& best = taker->best;
      least = greater(least, best.full() ? static_cast<Bits>(best.worst_key())
                                         : first_bound(run, coding, most, best.capacity()));
    }
  }
  for (; (i = next_candidate(run, i, coding.screen(least))) != run.count; ++i) {
    const Bits key = coding.key(load<Bits>(run.at(i)));
    if (PLUCK_UNLIKELY(key < least || key > most)) continue;
    if (sizeof(Bits) > 4 || taker == nullptr) return i;
    BestK& best = taker->best;
    const std::uint32_t position =
        taker->first_position + static_cast<std::uint32_t>(i) * taker->position_step;
    best.offer(static_cast<std::uint32_t>(key), position);
    if (!best.full()) continue;
    // Positions rise, so once they are past the worst's, a tie with it cannot get in.
    const auto worst = static_cast<Bits>(best.worst_key());
    const bool ties_lose = best.worst_position() <= position;
    if (ties_lose && worst >= most) break;
    least = greater(least, static_cast<Bits>(worst + (ties_lose ? 1 : 0)));
  }
  return run.count;
}
