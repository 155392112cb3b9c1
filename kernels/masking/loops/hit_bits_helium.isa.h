// Helium's part of scan_vectors.isa.h.

using BlockBits = std::uint32_t;

template <class Test, class T = typename Test::Bits>
PLUCK_ALWAYS_INLINE BlockBits block_bits(const Test& test, const Byte* at) {
  if constexpr (sizeof(T) == 1) {
    const Vec<T> zero = splat<T>(0);
    return mask_bits(vdiffer(hit_lanes(test, at), zero)) |
           mask_bits(vdiffer(hit_lanes(test, at + 16), zero)) << 16;
  } else {
    // A predicate has a bit for each byte, so wider lanes are weighed and summed instead.
    const Vec<T> one = splat<T>(1);
    const auto weights = vshlq(native(one), native(iota<std::make_signed_t<T>>()));
    BlockBits bits = 0;
    const auto add_vector = [&](std::ptrdiff_t i) {
      const Vec<T> lanes = vmin(hit_lanes(test, at + 16 * i), one);
      bits = vmladavaq(bits << kLanes<T>, native(lanes), weights);
    };
    if constexpr (std::is_same_v<Test, IsChange<FloatKeys<T>>>) {
      // Unrolled, this test spills hundreds of bytes.
      PLUCK_NO_UNROLL
      for (std::ptrdiff_t i = 32 / kLanes<T> - 1; i >= 0; --i) add_vector(i);
    } else {
      PLUCK_UNROLL(8)
      for (std::ptrdiff_t i = 32 / kLanes<T> - 1; i >= 0; --i) add_vector(i);
    }
    return bits;
  }
}

struct BitLister {
  static constexpr std::ptrdiff_t kOverrun = 0;

  Hit* operator()(Hit* to, BlockBits bits, unsigned position) const {
    for (; bits != 0; bits &= bits - 1) {
      *to++ = static_cast<Hit>(position + static_cast<unsigned>(__builtin_ctz(bits)));
    }
    return to;
  }
};

template <class Test, class T = typename Test::Bits>
std::ptrdiff_t count_vectors(const Test& test, const Byte* at, std::ptrdiff_t vectors) {
  std::uint32_t sum = 0;
  for (; vectors > 0; --vectors, at += kVectorBytes) {
    sum = vaddvaq(sum, native(vmin(hit_lanes(test, at), splat<T>(1))));
  }
  return static_cast<std::ptrdiff_t>(sum);
}
