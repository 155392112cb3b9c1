// SPDX-License-Identifier: Apache-2.0
#include "kernels/spatial/camera/rows/column_groups.h"

#include "kernels/spatial/camera/rows/sparse_columns.h"

#if PLUCK_GATHERS_PIXELS

namespace pluck::detail {
namespace {

// The most samples under a result.
int most_taps(const FrameAxis& across) {
  TapWalk walk = across.walk(FrameFilter::area);
  int most = 1;
  for (int left = across.picture().count; left != 0; --left) {
    most = greater(most, walk.area.count(walk.next_out_of_line(FrameFilter::area)));
  }
  return most;
}

void fill_groups(const FramePlan& plan, ColumnGroup* groups, const ResampleTask& task) {
  const FrameFilter filter = plan.filter;
  const auto step = static_cast<int>(task.frame->steps[0]);
  const int count = plan.across.picture().count;
  const int repeated = task.group_count * kGroupColumns - count;
  const int last_start = plan.across.last_sample() + 1 - task.taps;
  const int direction = plan.across.is_reversed() ? -1 : 1;
  TapWalk walk = plan.across.walk(filter);
  for (int left = count, i = direction > 0 ? 0 : count - 1; left != 0; --left, i += direction) {
    FrameTaps taps = walk.next_pair(filter);
    if (filter != FrameFilter::area) {
      taps.weight *= -2;
    } else if (taps.first > last_start) {
      // All columns read as many samples as the widest needs, which is at most one too many.
      PLUCK_ASSERT(taps.first - 1 == last_start);
      taps = {last_start, taps.weight - walk.area.unit()};
    }
    const auto put = [&](int lane) PLUCK_INLINE_LAMBDA {
      ColumnGroup& group = groups[static_cast<unsigned>(lane) / kGroupColumns];
      group.offsets[lane & (kGroupColumns - 1)] = static_cast<std::uint16_t>(taps.first * step);
      group.weights[lane & (kGroupColumns - 1)] = static_cast<std::int16_t>(taps.weight);
    };
    if (i < kGroupColumns) put(i);
    if (i + repeated >= kGroupColumns) put(i + repeated);
  }
}

bool place_windows(const FramePlan& plan, ColumnGroup* groups, ResampleTask& task) {
  const FrameBytes& frame = *task.frame;
  const auto each_span = [&](auto visit) {
    for (int g = 0; g < task.group_count; ++g) {
      for (std::ptrdiff_t part = 0; part < kGroupColumns / kWindowColumns; ++part) {
        visit(groups[g].offsets + part * kWindowColumns, groups[g].window_starts[part]);
      }
    }
  };
  // Pixels that share their chroma stay together.
  const int whole = plan.reader->is_yuv() ? static_cast<int>(frame.steps[1]) : 1;
  const int reach = task.taps * static_cast<int>(frame.steps[0]);
  int longest = 0;
  each_span([&](const std::uint16_t* offsets, std::uint16_t& start) {
    const int begin = lesser(offsets[0], offsets[kWindowColumns - 1]) & -whole;
    start = static_cast<std::uint16_t>(begin);
    longest = greater(longest, greater(offsets[0], offsets[kWindowColumns - 1]) + reach - begin);
  });
  task.windows = (longest + kWindowBytes - 1) / kWindowBytes;
  // Copying a column to a slot costs about as much as two windows.
  const int slot = slot_for(reach + (whole != 1 ? whole - static_cast<int>(frame.steps[0]) : 0));
  if constexpr (kGathersFromWindows) {
    if (slot != 0 && task.windows > slot * kWindowColumns / kWindowBytes + 2) {
      task.slot_bytes = slot;
      place_slots(groups, whole, task);
      return true;
    }
  }
  const int last_start = frame.packed_row_bytes - task.windows * kWindowBytes;
  if (task.windows > kMostWindows || last_start < 0) return false;
  each_span([&](std::uint16_t* offsets, std::uint16_t& start) {
    start = lesser(start, static_cast<std::uint16_t>(last_start));
    for (int i = 0; i < kWindowColumns; ++i) {
      offsets[i] = static_cast<std::uint16_t>(offsets[i] - start);
    }
  });
  return true;
}

}  // namespace

PLUCK_COLD bool plan_resampling(const FramePlan& plan, const FrameBytes& frame, void* memory,
                                ResampleTask& task) {
  auto* const groups = static_cast<ColumnGroup*>(memory);
  const bool has_two = plan.across.has_two_samples();
  task = {&frame,
          groups,
          (plan.across.picture().count + kGroupColumns - 1) / kGroupColumns,
          0,
          0,
          plan.filter == FrameFilter::bilinear && has_two ? 2 : 1,
          has_two ? static_cast<int>(frame.steps[0]) : 0,
          {}};
  if (frame.packed_row_bytes > UINT16_MAX) return false;
  if (plan.filter == FrameFilter::area) {
    task.across = plan.across.area();
    if (task.across.unit_bits < kAreaDropBits) return false;
    task.taps = most_taps(plan.across);
  }
  fill_groups(plan, groups, task);
  return !kGathersFromWindows || place_windows(plan, groups, task);
}

}  // namespace pluck::detail

#endif
