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

struct AdjacentLanes {
  static constexpr std::ptrdiff_t kLines = kLanes<float>;

  explicit AdjacentLanes(std::ptrdiff_t /*line_step*/) {}
  Vec<float> read(const Byte* from) const { return vload<float>(from); }
  Vec<int32_t> read_bits(const Byte* from) const { return vload<int32_t>(from); }
  void write(Byte* to, Vec<float> v) const { vstore(to, v); }
};

#endif

#if defined(PLUCK_USES_HELIUM)
#include "kernels/reduction/loops/line_lanes_helium.isa.h"
#elif PLUCK_HAS_VECTORS

struct SpacedLanes {
  static constexpr std::ptrdiff_t kLines = kLanes<float>;

  explicit SpacedLanes(std::ptrdiff_t line_step) : step(line_step) {}
  Vec<float> read(const Byte* from) const { return vcast<float>(read_bits(from)); }
  Vec<int32_t> read_bits(const Byte* from) const {
    Vec<int32_t> v{};
    PLUCK_UNROLL(8)
    for (int lane = 0; lane < kLines; ++lane) v.raw[lane] = load<int32_t>(from + lane * step);
    return v;
  }
  void write(Byte* to, Vec<float> v) const {
    PLUCK_UNROLL(8)
    for (int lane = 0; lane < kLines; ++lane) store<float>(to + lane * step, v.raw[lane]);
  }

  std::ptrdiff_t step;
};

#endif
