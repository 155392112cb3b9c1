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

#endif

#if defined(PLUCK_USES_HELIUM)
#include "kernels/reduction/loops/line_lanes_helium.isa.h"
#elif PLUCK_HAS_VECTORS

template <class T>
struct SpacedLanes {
  static constexpr std::ptrdiff_t kLines = kLanes<T>;

  explicit SpacedLanes(std::ptrdiff_t line_step) : step(line_step) {}
  Vec<T> read(const Byte* from) const { return vcast<T>(read_bits(from)); }
  Vec<int32_t> read_bits(const Byte* from) const {
    Vec<int32_t> v{};
    PLUCK_UNROLL(8)
    for (int lane = 0; lane < kLines; ++lane) v.raw[lane] = load<int32_t>(from + lane * step);
    return v;
  }
  void write(Byte* to, Vec<T> v) const {
    PLUCK_UNROLL(8)
    for (int lane = 0; lane < kLines; ++lane) store<T>(to + lane * step, v.raw[lane]);
  }

  std::ptrdiff_t step;
};

#endif
