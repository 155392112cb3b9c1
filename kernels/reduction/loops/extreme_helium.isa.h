// Helium's forms of extreme_lanes.isa.h.

struct Lanes : PortableLanes {
  static constexpr bool kGathers = true;
  static constexpr bool kMasksLoads = true;

  template <class T>
  static Mask<T> leading(std::ptrdiff_t lanes) {
    return first_lanes<T>(lanes);
  }
  template <class T>
  static Vec<T> load_leading(const Byte* from, Mask<T> lanes) {
    return vload<T>(from, lanes);
  }

  template <class T>
  struct GatheredLines {
    using Unsigned = std::make_unsigned_t<T>;
    // What the offsets of a gather can hold.
    static constexpr std::size_t kWidestStep =
        kAllBits<Unsigned> / (kLanes<T> - 1) / (sizeof(T) == 4 ? 2 : 1);
    Vec<Unsigned> offsets;

    explicit GatheredLines(std::ptrdiff_t line_step)
        : offsets(iota<Unsigned>() * splat(static_cast<Unsigned>(line_step))) {
      PLUCK_ASSERT(static_cast<std::size_t>(line_step) <= kWidestStep);
    }
    Vec<T> operator()(const Byte* from) const {
      return from_native<T>(gather(reinterpret_cast<const T*>(from), native(offsets)));
    }
  };

  // These two take a number from a core register, and so spare one of the eight vector registers.
  template <class T>
  static Vec<T> plus(Vec<T> v, T addend) {
    return from_native<T>(vaddq(native(v), addend));
  }
  template <class T>
  static Vec<T> signed_magnitude(Vec<T> bits, Vec<T> direction, T shift) {
    const Vec<T> value = vabs(bits) ^ (bits & splat(kLeastKey<T>));
    return from_native<T>(vmlasq(native(value), native(direction), shift));
  }

 private:
  static int8x16_t gather(const std::int8_t* base, uint8x16_t offsets) {
    return vldrbq_gather_offset_s8(base, offsets);
  }
  static int16x8_t gather(const std::int16_t* base, uint16x8_t offsets) {
    return vldrhq_gather_offset_s16(base, offsets);
  }
  static int32x4_t gather(const std::int32_t* base, uint32x4_t offsets) {
    return vldrwq_gather_offset_s32(base, offsets);
  }
};
