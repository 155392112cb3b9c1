// Searching a run for the keys in a range.
#include "kernels/engines/best_k.h"
#include "kernels/micro/element_bits.h"
#include "kernels/micro/key_screen.h"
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

}  // namespace
}  // namespace pluck::detail

#define PLUCK_ISA_SOURCE "kernels/engines/key_search.isa.h"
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
  search(isa, run, 0, range, &taker);
}

}  // namespace pluck::detail

#endif
