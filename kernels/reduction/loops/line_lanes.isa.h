// SPDX-License-Identifier: Apache-2.0
// Ways to read and write one element of each of several lines, a line in each lane. The elements
// have 32 bits, and each way is made from the bytes between two lines.

struct OneLine {
  static constexpr std::ptrdiff_t kLines = 1;

  explicit OneLine(std::ptrdiff_t /*line_step*/) {}
  Scalar<float> read(const Byte* from) const { return load<float>(from); }
  Scalar<int32_t> read_bits(const Byte* from) const { return load<int32_t>(from); }
  void write(Byte* to, Scalar<float> v) const { store(to, v.raw); }
};

#if PLUCK_HAS_VECTORS

// `T` is float. Helium may lack its vectors, so only a template can name them.
template <class T>
struct AdjacentLanes {
  static constexpr std::ptrdiff_t kLines = kLanes<T>;

  explicit AdjacentLanes(std::ptrdiff_t /*line_step*/) {}
  Vec<T> read(const Byte* from) const { return vload<T>(from); }
  Vec<int32_t> read_bits(const Byte* from) const { return vload<int32_t>(from); }
  void write(Byte* to, Vec<T> v) const { vstore(to, v); }
};

#include "platform/vector/spaced_lanes.isa.h"

template <class T>
struct SpacedLines {
  static constexpr std::ptrdiff_t kLines = kLanes<T>;

  explicit SpacedLines(std::ptrdiff_t line_step) : lanes(line_step) {}
  Vec<T> read(const Byte* from) const { return vcast<T>(read_bits(from)); }
  Vec<int32_t> read_bits(const Byte* from) const {
    return vcast<int32_t>(lanes.read<uint32_t>(from));
  }
  void write(Byte* to, Vec<T> v) const { lanes.write<uint32_t>(to, vcast<uint32_t>(v)); }

  SpacedLanes lanes;
};

#endif
