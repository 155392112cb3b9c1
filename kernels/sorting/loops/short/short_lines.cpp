// SPDX-License-Identifier: Apache-2.0
#include "kernels/sorting/loops/short/short_lines.h"

#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE

#include <utility>

#include "kernels/common/running_address.h"

#define PLUCK_ISA_SOURCE "kernels/sorting/loops/short/short_lines.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {

bool order_in_lanes(LineTask& line) {
  PLUCK_ASSERT(suits_lanes(line) && !line.is_in_place());
  bool has_more = true;
  with_width<kBuiltData & ~dtypes_of_width(8)>(
      static_cast<std::ptrdiff_t>(dtype_size(line.run.dtype)),
      [&](auto bits) { has_more = PLUCK_FOR_ISA(line.isa, order_groups<decltype(bits)>)(line); });
  return has_more;
}

}  // namespace pluck::detail

#endif
