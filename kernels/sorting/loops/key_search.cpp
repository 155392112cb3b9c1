// SPDX-License-Identifier: Apache-2.0
#include "kernels/sorting/loops/key_search.h"

#include "kernels/common/element_bits.h"
#include "kernels/common/keys/key_screen.h"
#include "kernels/common/running_address.h"
#include "kernels/common/tuning.h"
#include "platform/vector/word.h"

#define PLUCK_ISA_SOURCE "kernels/sorting/loops/key_search.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {

std::ptrdiff_t find_hits(Isa isa, const KeyRun& run, std::ptrdiff_t from, const KeyRange& range,
                         KeyHit* hits, std::ptrdiff_t room) {
  PLUCK_ASSERT(from >= 0 && from <= run.count && room > 0);
  std::ptrdiff_t found = 0;
  // Where flash is short, 64-bit elements get no loop of their own.
  constexpr DtypeSet kWide = tuning::kSmallMemory ? dtypes_of_width(8) : 0;
  if (is_built_among<kWide>(run.dtype)) {
    for (; from != run.count && found != room; ++from) {
      const AnyKey key = run.key(from);
      if (range.holds(key)) hits[found++] = {from, static_cast<std::uint32_t>(key)};
    }
    return found;
  }
  with_width<kBuiltData & ~kWide>(
      static_cast<std::ptrdiff_t>(dtype_size(run.dtype)), [&](auto bits) {
        found = PLUCK_FOR_ISA(isa, screened_hits<decltype(bits)>)(run, from, range, hits, room);
      });
  return found;
}

}  // namespace pluck::detail
