// SPDX-License-Identifier: Apache-2.0
// For a strong reduction, shuffles would search many windows for a few bytes. So each column's
// bytes are first copied to a *slot*, and the loops read the slots as if they were the frame's row.
// These exist only with `kGathersFromWindows`.
#pragma once

#include "kernels/spatial/camera/loops/resample_task.h"

namespace pluck::detail {

inline constexpr std::size_t kMostSlotBytes = 8;

// The bytes of the least slot that holds `reach` of them, or 0.
constexpr int slot_for(int reach) { return reach <= 4 ? 4 : (reach <= 8 ? 8 : 0); }

// Points the groups, whose offsets are still from the row's start, at slots of `task.slot_bytes`.
// A slot starts at a multiple of `whole` bytes.
void place_slots(ColumnGroup* groups, int whole, ResampleTask& task);

// Runs `loop` on the slots of row `y`, to a line of `channels`.
void resample_slots(ResampleLoop loop, const ResampleTask& task, int y, int channels,
                    std::uint16_t* line);

}  // namespace pluck::detail
