// SPDX-License-Identifier: Apache-2.0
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
    auto sums = native(splat<T>(0));
    PLUCK_UNROLL(8)
    for (std::ptrdiff_t i = 32 / kLanes<T> - 1; i >= 0; --i) {
      const auto lanes = native(vmin(hit_lanes(test, at + 16 * i), one));
      // Lanes of 32 bits have room for the whole block's bits.
      if constexpr (sizeof(T) == 4) sums = vmlaq_n_u32(lanes, sums, 16);
      if constexpr (sizeof(T) == 2) bits = vmladavaq(bits << 8, lanes, weights);
      // Or GCC loads all vectors first, and spills them.
      __asm__ volatile("" : "+w"(sums), "+r"(bits) : : "memory");
    }
    return sizeof(T) == 4 ? vmladavq(sums, weights) : bits;
  }
}

// `block_bits` for less than a block.
template <class Test, class T = typename Test::Bits>
PLUCK_NOINLINE BlockBits last_bits(Test test, const Byte* at, std::ptrdiff_t count) {
  const Vec<T> one = splat<T>(1);
  const auto weights = vshlq(native(one), native(iota<std::make_signed_t<T>>()));
  BlockBits bits = 0;
  for (std::ptrdiff_t i = 0; i < count; i += kLanes<T>, at = advanced(at, kVectorBytes)) {
    const Vec<T> lanes = hit_lanes(test, at, first_lanes<T>(count - i));
    bits |= sizeof(T) == 1 ? mask_bits(vdiffer(lanes, splat<T>(0))) << i
                           : vmladavq(native(vmin(lanes, one)), weights) << i;
  }
  return bits;
}

// Calls `take(i)` for each set bit, lowest first. GCC would reverse the bits anew for each.
template <class Take>
PLUCK_ALWAYS_INLINE void for_each_bit(BlockBits bits, Take take) {
  if (bits == 0) return;
  __asm__("rbit %0, %1" : "=r"(bits) : "r"(bits));
  do {
    const auto i = static_cast<unsigned>(__builtin_clz(bits));
    take(i);
    bits &= ~(0x80000000U >> i);
  } while (bits != 0);
}

struct BitLister {
  static constexpr std::ptrdiff_t kOverrun = 0;

  Hit* operator()(Hit* to, BlockBits bits, unsigned position) const {
    for_each_bit(bits, [&](unsigned i) { *to++ = static_cast<Hit>(position + i); });
    return to;
  }
};

// The loop of `scan_dense`.
template <unsigned /*kWords*/, class Test, class Sink>
PLUCK_ALWAYS_INLINE void scan_blocks(const Test& test, const Byte* at, const Byte* end,
                                     Sink& sink) {
  constexpr std::size_t kWidth = sizeof(typename Test::Bits);
  const auto take = [&](unsigned i) PLUCK_INLINE_LAMBDA { sink.take(i); };
  const std::size_t length = static_cast<std::size_t>(end - at) / kWidth;
  const auto rest = static_cast<std::ptrdiff_t>(length % 32);
  for (std::size_t blocks = length / 32; blocks != 0; --blocks, at += 32 * kWidth, sink.skip(32)) {
    for_each_bit(block_bits(test, at), take);
  }
  for_each_bit(last_bits(test, at, rest), take);
  sink.skip(static_cast<unsigned>(rest));
}

template <class Test, class T = typename Test::Bits>
std::ptrdiff_t count_vectors(const Test& test, const Byte* at, std::ptrdiff_t vectors) {
  std::uint32_t sum = 0;
  for (; vectors > 0; --vectors, at += kVectorBytes) {
    sum = vaddvaq(sum, native(vmin(hit_lanes(test, at), splat<T>(1))));
  }
  return static_cast<std::ptrdiff_t>(sum);
}
