// SPDX-License-Identifier: Apache-2.0
#include "kernels/spatial/camera/rows/frame_task.h"

#include "kernels/common/tuning.h"

namespace pluck::detail {

bool FrameTask::has_packed_rows(bool needs_alignment) const {
  const std::uintptr_t address_bits = address_of(frame.top.first - frame.origins[0]) |
                                      static_cast<std::uintptr_t>(frame.row_steps[0]);
  return frame.packed_row_bytes != 0 &&
         !(needs_alignment && plan.reader->kind == PixelKind::halves && address_bits % 2 != 0);
}

void FrameTask::fill_tables(const Byte* (&tables)[3]) const {
  for (int c = 0; c < 3; ++c) {
    Byte* const table = scratch.tables() + (map.is_shared ? 0 : c * kLevels * map.width());
    if (c == 0 || !map.is_shared) map.fill_table(c, table);
    tables[c] = table;
  }
}

std::ptrdiff_t FrameTask::grain() const {
  std::ptrdiff_t cost = cost_of(plan.across.picture().count, tuning::kFramePixelCost);
  if (plan.filter == FrameFilter::area) {
    cost += cost_of(plan.across.samples_needed(plan.filter).count,
                    plan.down.area().count({0, 0}) * tuning::kAveragedPixelCost);
  }
  return grain_for(ctx, cost);
}

}  // namespace pluck::detail
