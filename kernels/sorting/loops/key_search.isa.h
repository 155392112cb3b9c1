// SPDX-License-Identifier: Apache-2.0
// The scan behind `find_hits`. A screen rules out most elements by their raw bits, and only the
// rest get their keys made.

// Calls `test` up to `kCount` times, until it says yes. Compilers do not unroll such a loop.
template <int kCount, class Test>
PLUCK_ALWAYS_INLINE bool any_of(const Test& test) {
  if constexpr (kCount > 1) {
    if (any_of<kCount - 1>(test)) return true;
  }
  return PLUCK_UNLIKELY(test());
}

// Both define `skip_screened(at, end, screen)`. It moves `at` over adjacent elements of at most 32
// bits, and says whether it stopped at one that passes. If not, some may remain before `end`.
#if PLUCK_HAS_VECTORS
#include "kernels/sorting/loops/screen_vectors.isa.h"
#else
#include "kernels/sorting/loops/screen_scalar.isa.h"
#endif

// The first element from number `i` on that passes, or `run.count`.
template <class Bits>
std::ptrdiff_t next_candidate(const KeyRun& run, std::ptrdiff_t i, const Screen<Bits>& screen) {
  constexpr std::ptrdiff_t kWidth = sizeof(Bits);
  constexpr bool kIsTuned = kWidth <= 4 && !kPreferSize;
  if constexpr (kIsTuned) {
    if (PLUCK_LIKELY(run.step == kWidth)) {
      const Byte* at = run.first + i * kWidth;
      const bool found = skip_screened(at, run.first + run.count * kWidth, screen);
      i = static_cast<std::ptrdiff_t>(static_cast<std::size_t>(at - run.first) / sizeof(Bits));
      if (PLUCK_LIKELY(found)) return i;
    }
  }
  if (i == run.count) return i;
  const Byte* at = run.at(i);
  const auto next = [&] {
    const Bits bits = load<Bits>(at);
    at = advanced(at, run.step);
    return screen.passes(bits);
  };
  for (; kIsTuned && kWidth != 2 && run.count - i >= 4; i += 4) {
    if (!any_of<4>(next)) continue;
    at = run.at(i);
    break;
  }
  while (i != run.count && !next()) ++i;
  return i;
}

// Not inlined, so that each width saves only the registers that it needs.
template <class Bits>
PLUCK_NOINLINE std::ptrdiff_t screened_hits(const KeyRun& given, std::ptrdiff_t i,
                                            const KeyRange& range, KeyHit* hits,
                                            std::ptrdiff_t room) {
  const KeyRun run = given;
  const auto most = static_cast<Bits>(lesser<AnyKey>(range.most, kAllBits<Bits>));
  if (range.least > most) return 0;
  const auto least = static_cast<Bits>(range.least);
  const KeyCoding<Bits> coding(run.dtype, run.order);
  Screen<Bits> screen = coding.screen(least);
  // Only negative NaNs lie above, and their key is the greatest.
  if constexpr (sizeof(Bits) > 1)
    screen.above = most != kAllBits<Bits> ? kAllBits<Bits> : screen.above;
  std::ptrdiff_t found = 0;
  for (; (i = next_candidate(run, i, screen)) != run.count; ++i) {
    const Bits key = coding.key(load<Bits>(run.at(i)));
    if (PLUCK_UNLIKELY(key < least || key > most)) continue;
    hits[found] = {i, static_cast<std::uint32_t>(key)};
    if (++found == room) break;
  }
  return found;
}
