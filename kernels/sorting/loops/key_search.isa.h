// The scan behind `find_in_range` and `BestK::offer_run`.

#include "kernels/common/keys/key_screen.isa.h"

// Moves `i` to the first element from there on that passes, if there is one.
template <class Bits>
PLUCK_ALWAYS_INLINE bool next_candidate(const KeyRun& run, std::ptrdiff_t& i, Bits& bits,
                                        const Screen<Bits>& screen) {
  constexpr std::ptrdiff_t kWidth = sizeof(Bits);
  const Byte* const first = run.first;
  const std::ptrdiff_t step = run.step;
  const std::ptrdiff_t count = run.count;
  if (kWidth <= 4 && PLUCK_LIKELY(step == kWidth)) {
    const Byte* at = first + i * kWidth;
    const bool found = skip_screened(at, first + count * kWidth, screen);
    i = static_cast<std::ptrdiff_t>(static_cast<std::size_t>(at - first) / sizeof(Bits));
    if (PLUCK_LIKELY(found)) {
      bits = load<Bits>(at);
      return true;
    }
  }
  // Offsets wrap, since the last step may lead outside the data.
  std::uintptr_t at =
      address_of(first) + static_cast<std::uintptr_t>(i) * static_cast<std::uintptr_t>(step);
  const auto next = [&]() PLUCK_INLINE_LAMBDA {
    bits = load_at<Bits>(at);
    at += static_cast<std::uintptr_t>(step);
    keep_in_register(at);
    return screen.passes(bits);
  };
  if constexpr (kWidth <= 4) {
    for (; count - i >= 4; i += 4) {
      if (!any_of<4>(next)) continue;
      at = address_of(first + i * step);
      break;
    }
  }
  for (; i != count; ++i) {
    if (PLUCK_UNLIKELY(next())) return true;
  }
  return false;
}

// Offers the elements in `range` to `taker`; without one, returns the first of them.
template <class Bits>
PLUCK_NOINLINE std::ptrdiff_t search(const KeyRun& run, std::ptrdiff_t i, const KeyRange& range,
                                     const Taker* taker) {
  const KeyCoding<Bits> coding(run.dtype, run.order);
  const auto most = static_cast<Bits>(lesser<AnyKey>(range.most, kAllBits<Bits>));
  if (range.least > most) return run.count;
  auto least = static_cast<Bits>(range.least);
#if PLUCK_HAS_VECTORS
  if constexpr (sizeof(Bits) == 1) {
    if (taker != nullptr && most == kAllBits<Bits> && has_lane_bound(run, taker->best.capacity())) {
      least = greater(least, bound_from_lanes(run.first, run.first + run.count, coding.key(0),
                                              taker->best.capacity()));
    }
  }
#endif
  for (Bits bits = 0; next_candidate(run, i, bits, coding.screen(least)); ++i) {
    const Bits key = coding.key(bits);
    if (PLUCK_UNLIKELY(key < least || key > most)) continue;
    if constexpr (sizeof(Bits) > 4) {
      return i;
    } else {
      if (taker == nullptr) return i;
      if (!take(*taker, key, i, least, most)) break;
    }
  }
  return run.count;
}
