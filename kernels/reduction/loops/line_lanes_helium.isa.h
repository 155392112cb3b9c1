// Helium's form of line_lanes.isa.h. Passes over the same memory need a `gather_barrier` between.

template <class T>
struct SpacedLanes {
  static constexpr std::ptrdiff_t kLines = kLanes<T>;

  explicit SpacedLanes(std::ptrdiff_t line_step)
      : offsets(native(iota<uint32_t>() * static_cast<uint32_t>(line_step))) {}
  Vec<T> read(const Byte* from) const { return vcast<T>(read_bits(from)); }
  Vec<int32_t> read_bits(const Byte* from) const {
    return from_native<int32_t>(
        vldrwq_gather_offset_s32(reinterpret_cast<const int32_t*>(from), offsets));
  }
  void write(Byte* to, Vec<T> v) const {
    vstrwq_scatter_offset_s32(reinterpret_cast<int32_t*>(to), offsets, native(vcast<int32_t>(v)));
  }

  uint32x4_t offsets;
};
