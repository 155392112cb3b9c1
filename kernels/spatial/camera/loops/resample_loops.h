// SPDX-License-Identifier: Apache-2.0
// Each filter as a `ResampleLoop`.
#pragma once

#include "kernels/spatial/camera/loops/lane_readers.h"

PLUCK_BEGIN_GATHERS

// Reads the samples of one row of the frame in 1/128 of a level, a group of columns at a time.
template <class Reader, int kChannels>
class LineReader {
 public:
  PLUCK_ALWAYS_INLINE LineReader(const ResampleTask& task, int y)
      : reader_(*task.frame),
        rows_{task.frame->line(y).first - task.frame->origins[0],
              task.frame->line(y).second - task.frame->origins[1]},
        windows_(task.windows) {}

  // The samples `shift` bytes past each column's first.
  PLUCK_ALWAYS_INLINE LevelLanes<kChannels> one(const ColumnGroup& group, int shift) const {
    Gather from[Reader::kParts];
    Halves parts[Reader::kParts];
    reader_.locate(vload<std::uint16_t>(group.offsets), shift, from);
    gather<Reader::kElement>(rows_, group, windows_, from, parts);
    return read_lanes<kChannels, kSublevelBits>(reader_, parts);
  }

  // The first samples, and those `next` bytes on. They share their windows.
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

PLUCK_ALWAYS_INLINE void append(std::uint16_t*& line, Halves values) {
  vstore(line, values);
  line += kGroupColumns;
  keep_in_register(line);
}

template <class Reader, int kChannels>
void nearest_line(const ResampleTask& task, int y, std::uint16_t* line) {
  const LineReader<Reader, kChannels> samples(task, y);
  const ColumnGroup* group = task.groups;
  int left = task.group_count;
  do {
    const LevelLanes<kChannels> levels = samples.one(*group, 0);
    PLUCK_UNROLL(3)
    for (int c = 0; c < kChannels; ++c) append(line, levels.of[c]);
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
    keep_in_register(group);
    const SignedHalves weights = vload<std::int16_t>(group->weights);
    PLUCK_UNROLL(3)
    for (int c = 0; c < kChannels; ++c) {
      const auto difference = vcast<std::int16_t>(first.of[c] - second.of[c]);
      append(line, first.of[c] + vcast<std::uint16_t>(multiply_fraction(difference, weights)));
    }
  } while (++group, --left != 0);
}

// A whole unit is a multiple of 2^8, so only the first and last products are rounded.
template <class Reader, int kChannels>
void area_line(const ResampleTask& task, int y, std::uint16_t* line) {
  PLUCK_ASSERT(task.across.unit_bits >= kAreaDropBits);
  const LineReader<Reader, kChannels> samples(task, y);
  const int total = task.across.total;
  const Halves unit = splat(half_of(task.across.unit()));
  const int next = task.next;
  const int taps = task.taps;
  const ColumnGroup* group = task.groups;
  int left = task.group_count;
  do {
    const SignedHalves first = vload<std::int16_t>(group->weights);
    // Taps that start a sample early give that no weight, and the next what it lacks of a unit.
    const auto early = vcast<std::uint16_t>(vmin(first, splat_like(first, 0)));
    Halves weights = vcast<std::uint16_t>(first) - early;
    Halves rest = splat(half_of(total)) - weights;
    Halves most = unit + early;
    LevelLanes<kChannels> sums{};
    int tap = 0;
    do {
      const LevelLanes<kChannels> levels = samples.one(*group, tap * next);
      PLUCK_UNROLL(3)
      for (int c = 0; c < kChannels; ++c)
        sums.of[c] = sums.of[c] + weigh_level(levels.of[c], weights);
      weights = vmin(rest, most);
      rest = rest - weights;
      most = unit;
    } while (++tap != taps);
    PLUCK_UNROLL(3)
    for (int c = 0; c < kChannels; ++c) append(line, sums.of[c]);
  } while (++group, --left != 0);
}

PLUCK_END_GATHERS
