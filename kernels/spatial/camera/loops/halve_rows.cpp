// SPDX-License-Identifier: Apache-2.0
#include "kernels/spatial/camera/loops/halve_rows.h"

#include "kernels/spatial/camera/loops/resample_task.h"

#if PLUCK_GATHERS_PIXELS
#include "kernels/spatial/camera/loops/gathers.h"

PLUCK_BEGIN_GATHERS
namespace {

PLUCK_ALWAYS_INLINE Halves sums_of_pairs(const Byte* bytes) {
  const Halves pairs = vcast<std::uint16_t>(vload<Byte>(bytes));
  return (pairs & 0xFF) + (pairs >> 8);
}

// The last vector moves back to fit.
void average_cells(const Byte* top, const Byte* bottom, int count, Byte* levels) {
  const std::ptrdiff_t last = count - kGroupColumns;
  for (std::ptrdiff_t at = 0;; at = lesser(at + kGroupColumns, last)) {
    const Halves sums = sums_of_pairs(top + 2 * at) + sums_of_pairs(bottom + 2 * at);
    vstore_narrowed<Byte>(levels + at, (sums + 2) >> 2);
    if (at == last) return;
  }
}

}  // namespace
PLUCK_END_GATHERS

namespace pluck::detail {

void halve_rows(const Byte* top, const Byte* bottom, int count, Byte* levels) {
  PLUCK_GATHER_ISA::average_cells(top, bottom, count, levels);
}

}  // namespace pluck::detail
#endif
