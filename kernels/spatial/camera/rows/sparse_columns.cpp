// SPDX-License-Identifier: Apache-2.0
#include "kernels/spatial/camera/rows/sparse_columns.h"

#include "kernels/common/tuning.h"

#if PLUCK_GATHERS_PIXELS && !defined(PLUCK_USES_HELIUM)

namespace pluck::detail {
namespace {

constexpr int kBatchGroups = tuning::kSparseColumnBatch / kGroupColumns;

template <std::size_t kSlotBytes>
void copy_slots(const Byte* row, const ColumnGroup* groups, int count, Byte* to) {
  for (; count != 0; --count, ++groups) {
    PLUCK_UNROLL(16)
    for (int i = 0; i < kGroupColumns; ++i, to += kSlotBytes) {
      __builtin_memcpy(to, row + groups->slot_starts[i], kSlotBytes);
    }
  }
}

}  // namespace

void place_slots(ColumnGroup* groups, int whole, ResampleTask& task) {
  const int slot = task.slot_bytes;
  const int last_start = task.frame->packed_row_bytes - slot;
  task.windows = slot * kWindowColumns / kWindowBytes;
  for (int g = 0; g < task.group_count; ++g) {
    ColumnGroup& group = groups[g];
    for (int i = 0; i < kGroupColumns; ++i) {
      const int start = lesser(group.offsets[i] & -whole, last_start);
      group.slot_starts[i] = static_cast<std::uint16_t>(start);
      group.offsets[i] =
          static_cast<std::uint16_t>(group.offsets[i] - start + i % kWindowColumns * slot);
    }
    for (int part = 0; part < kGroupColumns / kWindowColumns; ++part) {
      const int column = g % kBatchGroups * kGroupColumns + part * kWindowColumns;
      group.window_starts[part] = static_cast<std::uint16_t>(column * slot);
    }
  }
}

void resample_slots(ResampleLoop loop, const ResampleTask& task, int y, int channels,
                    std::uint16_t* line) {
  FrameBytes frame = *task.frame;
  const FrameLine origin = frame.line(y);
  const Byte* const rows[2] = {origin.first - frame.origins[0], origin.second - frame.origins[1]};
  const int row_count = rows[0] == rows[1] ? 1 : 2;
  alignas(kWindowBytes) Byte slots[2][tuning::kSparseColumnBatch * kMostSlotBytes];
  frame.top = {slots[0] + frame.origins[0], slots[row_count - 1] + frame.origins[1]};
  ResampleTask batch = task;
  batch.frame = &frame;
  const auto copy = task.slot_bytes == 4 ? copy_slots<4> : copy_slots<8>;
  for (int g = 0; g < task.group_count; g += kBatchGroups) {
    batch.groups = task.groups + g;
    batch.group_count = lesser(task.group_count - g, kBatchGroups);
    for (int r = 0; r < row_count; ++r) copy(rows[r], batch.groups, batch.group_count, slots[r]);
    loop(batch, 0, line + std::ptrdiff_t{g} * kGroupColumns * channels);
  }
}

}  // namespace pluck::detail

#endif
