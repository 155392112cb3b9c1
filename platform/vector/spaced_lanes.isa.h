// SPDX-License-Identifier: Apache-2.0
// Reads or writes a vector of words whose elements, of type `Bits`, lie a step apart. Include it
// from a `*.isa.h` file, and put a `gather_barrier` around a loop of them.

#if defined(PLUCK_USES_HELIUM)

class SpacedLanes {
 public:
  using Words = Vec<std::uint32_t>;

  explicit SpacedLanes(std::ptrdiff_t step)
      : offsets_(iota<std::uint32_t>() * static_cast<std::uint32_t>(step)) {}

  template <class Bits>
  Words read(const Byte* first) const {
    return gather<Bits>(first, offsets_);
  }
  // Each lane goes on by its number of `turns`, of `step` bytes each.
  template <class Bits>
  Words read(const Byte* first, Words turns, std::ptrdiff_t step) const {
    return gather<Bits>(first, offsets_ + turns * static_cast<std::uint32_t>(step));
  }

  template <class Bits>
  void write(Byte* first, Words words) const {
    const uint32x4_t at = native(offsets_);
    auto* const to = reinterpret_cast<UnsignedOf<lesser<std::size_t>(sizeof(Bits), 4)>*>(first);
    if constexpr (sizeof(Bits) == 1) vstrbq_scatter_offset_u32(to, at, native(words));
    if constexpr (sizeof(Bits) == 2) vstrhq_scatter_offset_u32(to, at, native(words));
    if constexpr (sizeof(Bits) >= 4) vstrwq_scatter_offset_u32(to, at, native(words));
    if constexpr (sizeof(Bits) == 8) vstrwq_scatter_offset_u32(to + 1, at, vdupq_n_u32(0));
  }

 private:
  template <class Bits>
  static Words gather(const Byte* first, Words offsets) {
    const auto* const from = reinterpret_cast<const Bits*>(first);
    uint32x4_t words = native(offsets);
    if constexpr (sizeof(Bits) == 1) words = vldrbq_gather_offset_u32(from, words);
    if constexpr (sizeof(Bits) == 2) words = vldrhq_gather_offset_u32(from, words);
    if constexpr (sizeof(Bits) == 4) words = vldrwq_gather_offset_u32(from, words);
    return from_native<std::uint32_t>(words);
  }

  Words offsets_;
};

#else

class SpacedLanes {
 public:
  using Words = Vec<std::uint32_t>;

  explicit SpacedLanes(std::ptrdiff_t step) : step_(step) {}

  template <class Bits>
  PLUCK_ALWAYS_INLINE Words read(const Byte* first) const {
    if (sizeof(Bits) == 4 && step_ == 4) return vload<std::uint32_t>(first);
    return read<Bits>(first, splat<std::uint32_t>(0), 0);
  }
  template <class Bits>
  PLUCK_ALWAYS_INLINE Words read(const Byte* first, Words turns, std::ptrdiff_t step) const {
    Words words = turns;
    PLUCK_UNROLL(8)
    for (int i = 0; i < kLanes<std::uint32_t>; ++i) {
      words.raw[i] = load<Bits>(first + i * step_ + static_cast<std::int32_t>(turns.raw[i]) * step);
    }
    return words;
  }

  template <class Bits>
  PLUCK_ALWAYS_INLINE void write(Byte* first, Words words) const {
    PLUCK_UNROLL(8)
    for (int i = 0; i < kLanes<std::uint32_t>; ++i) {
      store(first + i * step_, static_cast<Bits>(words.raw[i]));
    }
  }

 private:
  std::ptrdiff_t step_;
};

#endif
