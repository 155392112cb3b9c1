// Each filter as a `ResampleLoop`.
#pragma once

#include "kernels/spatial/camera/loops/blend.h"
#include "kernels/spatial/camera/loops/lane_readers.h"

PLUCK_BEGIN_GATHERS

// Reads the samples of one row of the frame, a group of columns at a time.
template <class Reader, int kChannels>
class LineReader {
 public:
  PLUCK_ALWAYS_INLINE LineReader(const ResampleTask& task, int y)
      : reader_(*task.frame),
        rows_{task.frame->line(y).first - task.frame->origins[0],
              task.frame->line(y).second - task.frame->origins[1]},
        windows_(task.windows) {}

  // The samples `shift` bytes past each column's first.
  template <int kShift>
  PLUCK_ALWAYS_INLINE LevelLanes<kChannels> one(const ColumnGroup& group, int shift) const {
    Gather from[Reader::kParts];
    Halves parts[Reader::kParts];
    reader_.locate(vload<std::uint16_t>(group.offsets), shift, from);
    gather<Reader::kElement>(rows_, group, windows_, from, parts);
    return read_lanes<kChannels, kShift>(reader_, parts);
  }

  // The first samples, and those `next` bytes on, in 1/128 of a level. They share their windows.
  PLUCK_ALWAYS_INLINE void two(const ColumnGroup& group, int next, LevelLanes<kChannels>& left,
                               LevelLanes<kChannels>& right) const {
    Gather from[2 * Reader::kParts];
    Halves parts[2 * Reader::kParts];
    const Halves offsets = vload<std::uint16_t>(group.offsets);
    reader_.locate(offsets, 0, from);
    reader_.locate(offsets, next, from + Reader::kParts);
    gather<Reader::kElement>(rows_, group, windows_, from, parts);
    left = read_lanes<kChannels, kSublevelBits>(reader_, parts);
    right = read_lanes<kChannels, kSublevelBits>(reader_, parts + Reader::kParts);
  }

 private:
  Reader reader_;
  const Byte* rows_[2];
  int windows_;
};

template <class Reader, int kChannels>
void nearest_line(const ResampleTask& task, int y, std::uint16_t* line) {
  const LineReader<Reader, kChannels> samples(task, y);
  const ColumnGroup* group = task.groups;
  int left = task.group_count;
  do {
    const LevelLanes<kChannels> levels = samples.template one<kSublevelBits>(*group, 0);
    PLUCK_UNROLL(3)
    for (int c = 0; c < kChannels; ++c, line += kGroupColumns) vstore(line, levels.of[c]);
  } while (++group, --left != 0);
}

template <class Reader, int kChannels>
void bilinear_line(const ResampleTask& task, int y, std::uint16_t* line) {
  const LineReader<Reader, kChannels> samples(task, y);
  const int next = task.next;
  const ColumnGroup* group = task.groups;
  int left = task.group_count;
  do {
    LevelLanes<kChannels> first, second;
    samples.two(*group, next, first, second);
    const SignedHalves weights = vload<std::int16_t>(group->weights);
    PLUCK_UNROLL(3)
    for (int c = 0; c < kChannels; ++c, line += kGroupColumns) {
      vstore(line, blend(first.of[c], second.of[c], weights));
    }
  } while (++group, --left != 0);
}

// A whole unit has no low 7 bits, so the low sums have two terms and cannot overflow.
template <class Reader, int kChannels>
void area_line(const ResampleTask& task, int y, std::uint16_t* line) {
  PLUCK_ASSERT(task.across.unit_bits >= kSublevelBits);
  const LineReader<Reader, kChannels> samples(task, y);
  const Halves total = splat(half_of(task.across.total));
  const std::uint16_t unit = half_of(task.across.unit());
  const int next = task.next;
  const int taps = task.taps;
  const ColumnGroup* group = task.groups;
  int left = task.group_count;
  do {
    // The weight of all samples up to this one, and what of it is spent.
    const SignedHalves first = vload<std::int16_t>(group->weights);
    Halves reached = vcast<std::uint16_t>(first);
    Halves spent = vcast<std::uint16_t>(vmax(first, splat_like(first, 0)));
    Halves weights = spent;
    LevelLanes<kChannels> high{}, low{};
    int tap = 0;
    do {
      const LevelLanes<kChannels> levels = samples.template one<0>(*group, tap * next);
      PLUCK_UNROLL(3)
      for (int c = 0; c < kChannels; ++c) {
        high.of[c] = high.of[c] + levels.of[c] * (weights >> kSublevelBits);
        low.of[c] = low.of[c] + levels.of[c] * (weights & ((1 << kSublevelBits) - 1));
      }
      reached = reached + unit;
      weights = vmin(reached, total) - spent;
      spent = spent + weights;
    } while (++tap != taps);
    PLUCK_UNROLL(3)
    for (int c = 0; c < kChannels; ++c, line += kGroupColumns) {
      vstore(line, high.of[c] + (low.of[c] >> kSublevelBits));
    }
  } while (++group, --left != 0);
}

PLUCK_END_GATHERS
