// `BestK::offer_run` is here too, since it is the same scan with a bar that rises.
#include "kernels/sorting/loops/key_search.h"

#include "kernels/common/element_bits.h"
#include "kernels/common/keys/key_screen.h"
#include "kernels/common/running_address.h"
#include "kernels/sorting/loops/best_k.h"
#include "platform/vector/word.h"

#if PLUCK_PREFER_SIZE

namespace pluck::detail {

std::ptrdiff_t find_in_range(Isa /*isa*/, const KeyRun& run, std::ptrdiff_t from,
                             const KeyRange& range) {
  while (from != run.count && !range.holds(run.key(from))) ++from;
  return from;
}

void BestK::offer_run(Isa isa, const KeyRun& run, const KeyRange& range,
                      std::uint32_t first_position, std::uint32_t position_step) {
  for (std::ptrdiff_t i = 0; (i = find_in_range(isa, run, i, range)) != run.count; ++i) {
    offer(static_cast<std::uint32_t>(run.key(i)),
          first_position + static_cast<std::uint32_t>(i) * position_step);
  }
}

}  // namespace pluck::detail

#else

namespace pluck::detail {
namespace {

struct Taker {
  BestK& best;
  std::uint32_t first_position;
  std::uint32_t position_step;
};

// Offers element `i`, and raises `least` to the key that the next must have. Returns false if that
// is over `most`.
template <class Bits>
PLUCK_ALWAYS_INLINE bool take(const Taker& taker, Bits key, std::ptrdiff_t i, Bits& least,
                              Bits most) {
  BestK& best = taker.best;
  Bits worst = 0;
  if (sizeof(Bits) < 4 && best.is_packed()) {
    constexpr unsigned kShift = (32 - 8 * sizeof(Bits)) % 32;
    const std::uint32_t word =
        ((key + std::uint32_t{1}) << kShift) + ~static_cast<std::uint32_t>(i);
    if (PLUCK_LIKELY(best.full())) {
      best.replace_worst(word, word);
    } else {
      best.append(word, word);
      if (!best.full()) return true;
    }
    worst = static_cast<Bits>(best.worst_key() >> kShift);
  } else {
    const std::uint32_t position =
        taker.first_position + static_cast<std::uint32_t>(i) * taker.position_step;
    best.offer(key, position);
    if (!best.full()) return true;
    worst = static_cast<Bits>(best.worst_key());
    // Positions rise, so once they are past the worst's, a tie with it cannot get in.
    if (PLUCK_UNLIKELY(best.worst_position() > position)) {
      least = greater(least, worst);
      return true;
    }
  }
  least = greater(least, static_cast<Bits>(worst + 1U));
  return worst < most;
}

}  // namespace
}  // namespace pluck::detail

#define PLUCK_ISA_SOURCE "kernels/sorting/loops/key_search.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {
namespace {

PLUCK_ALWAYS_INLINE std::ptrdiff_t search(Isa isa, const KeyRun& run, std::ptrdiff_t from,
                                          const KeyRange& range, const Taker* taker) {
  with_width(static_cast<std::ptrdiff_t>(dtype_size(run.dtype)),
             [&](auto bits) PLUCK_INLINE_LAMBDA {
               from = PLUCK_FOR_ISA(isa, search<decltype(bits)>)(run, from, range, taker);
             });
  return from;
}

}  // namespace

std::ptrdiff_t find_in_range(Isa isa, const KeyRun& run, std::ptrdiff_t from,
                             const KeyRange& range) {
  return search(isa, run, from, range, nullptr);
}

void BestK::offer_run(Isa isa, const KeyRun& run, const KeyRange& range,
                      std::uint32_t first_position, std::uint32_t position_step) {
  const Taker taker = {*this, first_position, position_step};
  search(isa, run, 0,
         {full() ? greater<AnyKey>(range.least, worst_key()) : range.least, range.most}, &taker);
}

}  // namespace pluck::detail

#endif
