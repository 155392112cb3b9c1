// Turning vectors into one bit an element, and those bits into a list of hits.
//
// `lanes(p)` gives the vector of the elements at `p`, with a non-zero lane for each hit.

#if defined(PLUCK_USES_HELIUM)

using BlockBits = std::uint32_t;

template <class T, class Lanes>
PLUCK_ALWAYS_INLINE BlockBits block_bits(const Byte* at, const Lanes& lanes) {
  if constexpr (sizeof(T) == 1) {
    const Vec<T> zero = splat<T>(0);
    return mask_bits(vdiffer(lanes(at), zero)) | mask_bits(vdiffer(lanes(at + 16), zero)) << 16;
  } else {
    // A predicate has a bit for each byte, so wider lanes are weighed and summed instead.
    const Vec<T> one = splat<T>(1);
    const auto weights = vshlq(native(one), native(iota<std::make_signed_t<T>>()));
    BlockBits bits = 0;
    PLUCK_UNROLL(8)
    for (std::ptrdiff_t i = 32 / kLanes<T> - 1; i >= 0; --i) {
      bits = vmladavaq(bits << kLanes<T>, native(vmin(lanes(at + 16 * i), one)), weights);
    }
    return bits;
  }
}

// Appends a hit for each set bit, of which there is at least one.
struct BitLister {
  PLUCK_ALWAYS_INLINE Hit* operator()(Hit* to, BlockBits bits, unsigned position) const {
    // Reversed once, each hit costs one count of leading zeros.
    __asm__("rbit %0, %0" : "+r"(bits));
    do {
      const auto lane = static_cast<unsigned>(__builtin_clz(bits));
      *to++ = static_cast<Hit>(position + lane);
      bits &= 0x7FFFFFFFU >> lane;
    } while (bits != 0);
    return to;
  }
};

// The hits in `vectors` vectors, at most 255.
template <class T, class Lanes>
PLUCK_ALWAYS_INLINE std::ptrdiff_t count_vectors(const Byte* at, std::ptrdiff_t vectors,
                                                 const Lanes& lanes) {
  std::uint32_t sum = 0;
  for (; vectors > 0; --vectors, at += kVectorBytes) {
    sum = vaddvaq(sum, native(vmin(lanes(at), splat<T>(1))));
  }
  return static_cast<std::ptrdiff_t>(sum);
}

#else

using BlockBits = std::uint64_t;

// All ones in a byte for each of the `kVectorBytes` elements at `at` that is no hit.
template <class T, class Lanes>
PLUCK_ALWAYS_INLINE auto missed_bytes(const Byte* at, const Lanes& lanes) {
  const auto part = [&](std::ptrdiff_t i) PLUCK_INLINE_LAMBDA {
    return vequal(lanes(at + i * kVectorBytes), splat<T>(0));
  };
#if defined(PLUCK_USES_NEON)
  const auto bytes = [&](std::ptrdiff_t i)
                         PLUCK_INLINE_LAMBDA { return native<uint8x16_t>(part(i)); };
  const auto pack = [](uint8x16_t a, uint8x16_t b)
                        PLUCK_INLINE_LAMBDA { return vuzpq_u8(a, b).val[0]; };
  if constexpr (sizeof(T) == 1) return bytes(0);
  if constexpr (sizeof(T) == 2) return pack(bytes(0), bytes(1));
  if constexpr (sizeof(T) == 4) return pack(pack(bytes(0), bytes(1)), pack(bytes(2), bytes(3)));
#elif PLUCK_NOW_AVX2
  // Packing works within each half of a register, so the pieces must be put back in order.
  if constexpr (sizeof(T) == 1) return native(part(0));
  if constexpr (sizeof(T) == 2) {
    return _mm256_permute4x64_epi64(_mm256_packs_epi16(native(part(0)), native(part(1))), 0xD8);
  }
  if constexpr (sizeof(T) == 4) {
    return _mm256_permutevar8x32_epi32(
        _mm256_packs_epi16(_mm256_packs_epi32(native(part(0)), native(part(1))),
                           _mm256_packs_epi32(native(part(2)), native(part(3)))),
        _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
  }
#else
  if constexpr (sizeof(T) == 1) return native(part(0));
  if constexpr (sizeof(T) == 2) return _mm_packs_epi16(native(part(0)), native(part(1)));
  if constexpr (sizeof(T) == 4) {
    return _mm_packs_epi16(_mm_packs_epi32(native(part(0)), native(part(1))),
                           _mm_packs_epi32(native(part(2)), native(part(3))));
  }
#endif
}

template <class T, class Lanes>
PLUCK_ALWAYS_INLINE BlockBits block_bits(const Byte* at, const Lanes& lanes) {
  constexpr std::ptrdiff_t kPartBytes = kVectorBytes * static_cast<std::ptrdiff_t>(sizeof(T));
#if defined(PLUCK_USES_NEON)
  const uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201U));
  const auto part = [&](std::ptrdiff_t i) PLUCK_INLINE_LAMBDA {
    return vbicq_u8(weights, missed_bytes<T>(at + i * kPartBytes, lanes));
  };
  const auto add_pairs = [](uint8x16_t a, uint8x16_t b) PLUCK_INLINE_LAMBDA {
#if defined(__aarch64__)
    return vpaddq_u8(a, b);
#else
    return vcombine_u8(vpadd_u8(vget_low_u8(a), vget_high_u8(a)),
                       vpadd_u8(vget_low_u8(b), vget_high_u8(b)));
#endif
  };
  const uint8x16_t sums = add_pairs(add_pairs(part(0), part(1)), add_pairs(part(2), part(3)));
  return vgetq_lane_u64(vreinterpretq_u64_u8(add_pairs(sums, sums)), 0);
#else
  BlockBits missed = 0;
  PLUCK_UNROLL(4)
  for (std::ptrdiff_t i = 0; i < 64 / kVectorBytes; ++i) {
    const Mask<std::uint8_t> part{
        reinterpret_cast<Vec<std::int8_t>::Raw>(missed_bytes<T>(at + i * kPartBytes, lanes))};
    missed |= BlockBits{mask_bits(part)} << (i * kVectorBytes);
  }
  return ~missed;
#endif
}

// Appends a hit for each set bit, and may spoil the eight entries after them. A loop over the bits
// would mispredict its end, so both ways take a fixed number of steps; recent blocks choose which.
class BitLister {
 public:
  PLUCK_ALWAYS_INLINE Hit* operator()(Hit* to, BlockBits bits, unsigned position) {
    Hit* const first = to;
    if (recent_hits_ < 8 * kFew) {
#if PLUCK_NOW_AVX2 && defined(__x86_64__)
      // These count any bits in one instruction, so no store waits for the one before.
      Hit* next = to;
      to += __builtin_popcountll(bits);
      do {
        PLUCK_UNROLL(4)
        for (int i = 0; i < kFew + 1; ++i) {
          *next++ = static_cast<Hit>(position + _tzcnt_u64(bits));
          bits &= bits - 1;
        }
      } while (PLUCK_UNLIKELY(bits != 0));
#else
      do {
        PLUCK_UNROLL(4)
        for (int i = 0; i < kFew + 1; ++i) {
          const int lane = __builtin_ctzll(bits | BlockBits{1} << 63);
          *to = static_cast<Hit>(position + static_cast<unsigned>(lane));
          to += bits != 0 ? 1 : 0;
          bits &= bits - 1;
        }
      } while (PLUCK_UNLIKELY(bits != 0));
#endif
    } else {
      using Eight __attribute__((vector_size(16))) = Hit;
      Eight base = Eight{} + static_cast<Hit>(position);
      PLUCK_UNROLL(8)
      for (int i = 0; i < 8; ++i, bits >>= 8, base += 8) {
        const auto byte = static_cast<std::size_t>(bits & 0xFFU);
        const Eight hits = bit_cast<Eight>(kSetBits.positions[byte]) + base;
        __builtin_memcpy(to, &hits, sizeof hits);
        to += kSetBits.counts[byte];
      }
    }
    recent_hits_ += static_cast<unsigned>(to - first) - recent_hits_ / 8;
    return to;
  }

 private:
  static constexpr int kFew = 3;
  // Eight times the hits of a recent block.
  unsigned recent_hits_ = 8 * kFew;
};

// The hits in `vectors` vectors, at most 255.
template <class T, class Lanes>
PLUCK_ALWAYS_INLINE std::ptrdiff_t count_vectors(const Byte* at, std::ptrdiff_t vectors,
                                                 const Lanes& lanes) {
  Vec<T> misses = splat<T>(0);
#pragma GCC unroll 4
  for (std::ptrdiff_t i = 0; i < vectors; ++i) {
    const Mask<T> missed = vequal(lanes(at + i * kVectorBytes), splat<T>(0));
    misses = misses - Vec<T>{reinterpret_cast<typename Vec<T>::Raw>(missed.raw)};
  }
  // Each lane is below 256, so summing the bytes sums the lanes.
  const Vec<std::uint16_t> pairs = vcast<std::uint16_t>(misses);
  const Vec<std::uint16_t> sums = (pairs >> 8) + (pairs & splat<std::uint16_t>(0xFF));
  std::uint16_t total = 0;
  PLUCK_UNROLL(16)
  for (int lane = 0; lane < kLanes<std::uint16_t>; ++lane) {
    total = static_cast<std::uint16_t>(total + sums.raw[lane]);
  }
  return vectors * kLanes<T> - total;
}

#endif

inline constexpr std::ptrdiff_t kBlockLength = 8 * sizeof(BlockBits);

// A test's `find` over a dense line of at least one block.
template <class T, class Lanes>
PLUCK_ALWAYS_INLINE std::ptrdiff_t find_in_blocks(HitCursor& cursor, const Byte* at,
                                                  std::ptrdiff_t length, unsigned position,
                                                  const Lanes& lanes) {
  constexpr auto kWidth = static_cast<std::ptrdiff_t>(sizeof(T));
  const Byte* const first = at;
  const Byte* const last = at + (length - kBlockLength) * kWidth;
  const Hit* const full = cursor.list_full;
  Hit* to = cursor.list_end;
  BitLister list;
  do {
    const BlockBits bits = block_bits<T>(at, lanes);
    at += kBlockLength * kWidth;
    if (!PLUCK_MICROCONTROLLER || bits != 0) {
      to = list(to, bits, position);
      if (PLUCK_UNLIKELY(to >= full)) break;
    }
    position += kBlockLength;
  } while (at <= last);
  const std::ptrdiff_t done = (at - first) / kWidth;
  if (to < full && done < length) {
    // The last block overlaps the one before.
    const BlockBits bits = block_bits<T>(last, lanes) >> (kBlockLength - (length - done));
    cursor.list_end = bits != 0 ? list(to, bits, position) : to;
    return length;
  }
  cursor.list_end = to;
  return done;
}

// The hits in the whole vectors of a dense line. Moves `at` and `length` past them.
template <class T, class Lanes>
PLUCK_ALWAYS_INLINE std::ptrdiff_t count_in_vectors(const Byte*& at, std::ptrdiff_t& length,
                                                    const Lanes& lanes) {
  std::ptrdiff_t hits = 0;
  while (length >= kLanes<T>) {
    const std::ptrdiff_t vectors = lesser<std::ptrdiff_t>(length / kLanes<T>, 252);
    hits += count_vectors<T>(at, vectors, lanes);
    at += vectors * kVectorBytes;
    length -= vectors * kLanes<T>;
  }
  return hits;
}
