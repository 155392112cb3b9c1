// SPDX-License-Identifier: Apache-2.0
// Scanning a dense line with vectors: a block of elements becomes one bit for each, and the set
// bits become hits.

// The vector of the elements at `at`, with a non-zero lane for each hit. Helium may give the lanes
// to load.
template <class T, class... Lanes>
Vec<T> hit_lanes(const IsNonzero<T>& test, const Byte* at, Lanes... lanes) {
  return sizeof(T) == 1 ? vload<T>(at, lanes...) : vload<T>(at, lanes...) & splat(test.magnitude);
}

// Gives elements of equal keys equal bits.
template <class Keys, class T>
PLUCK_ALWAYS_INLINE Vec<T> canonical(const IsChange<Keys>& test, Vec<T> v) {
  if constexpr (IsChange<Keys>::kIsInteger) {
    return v;
  } else if constexpr (IsChange<Keys>::kIsBool) {
    return vmin(v, splat<T>(1));
  } else {
    using Signed = std::make_signed_t<T>;
    const Vec<T> magnitude = v & splat(static_cast<T>(~kSignBit<T>));
    const Mask<Signed> is_nan =
        vgreater(vcast<Signed>(magnitude), vcast<Signed>(splat(test.keys.infinity)));
    const Vec<T> number = vselect(vequal(magnitude, splat<T>(0)), magnitude, v);
    return vcast<T>(vselect(is_nan, splat<Signed>(-1), vcast<Signed>(number)));
  }
}

template <class Keys, class T = typename Keys::Bits, class... Lanes>
PLUCK_ALWAYS_INLINE Vec<T> hit_lanes(const IsChange<Keys>& test, const Byte* at, Lanes... lanes) {
  return canonical(test, vload<T>(at, lanes...)) ^
         canonical(test, vload<T>(at - sizeof(T), lanes...));
}

// Each of these gives:
//
//   BlockBits, block_bits(test, at)      a bit for each element of a block, set for the hits
//   BitLister()(to, bits, position)      appends a hit for each set bit, and returns the list's end
//   count_vectors(test, at, vectors)     the hits in at most 255 vectors
#if defined(PLUCK_USES_HELIUM)
#include "kernels/masking/loops/hit_bits_helium.isa.h"
#else
#include "kernels/masking/loops/hit_bits.isa.h"
#endif

template <class Test>
inline constexpr bool kHasDenseScan = sizeof(typename Test::Bits) < 8;

inline constexpr std::ptrdiff_t kBlockLength = 8 * sizeof(BlockBits);
inline constexpr std::ptrdiff_t kLeastDenseScan = kBlockLength;
static_assert(kBlockLength + BitLister::kOverrun <= kHitSlack);

// `find_hits` for a dense line of at least one block.
template <class Test>
std::ptrdiff_t find_dense(const ScanLine& line, HitList& list, unsigned position) {
  constexpr std::ptrdiff_t kWidth = sizeof(typename Test::Bits);
  const Test test(line.dtype, kWidth);
  const Byte* at = line.at.get();
  const Byte* const last = at + (line.length - kBlockLength) * kWidth;
  const Hit* const full = list.full;
  const unsigned first = position;
  Hit* to = list.end;
  BitLister append;
  do {
    const BlockBits bits = block_bits(test, at);
    at += kBlockLength * kWidth;
    position += kBlockLength;
    if (!kSuperscalar && bits == 0) continue;
    to = append(to, bits, position - unsigned{kBlockLength});
    if (PLUCK_UNLIKELY(to >= full)) break;
  } while (at <= last);
  auto done = static_cast<std::ptrdiff_t>(position - first);
  if (to < full && done < line.length) {
    // The last block overlaps the one before.
    to = append(to, block_bits(test, last) >> (kBlockLength - (line.length - done)), position);
    done = line.length;
  }
  list.end = to;
  return done;
}

// The hits in the whole vectors of a dense line. Moves `address` and `length` past them.
template <class Test>
std::ptrdiff_t count_dense(std::uintptr_t& address, std::ptrdiff_t& length, Dtype dtype) {
  using T = typename Test::Bits;
  const Test test(dtype, sizeof(T));
  std::ptrdiff_t hits = 0;
  while (length >= kLanes<T>) {
    const std::ptrdiff_t vectors = lesser<std::ptrdiff_t>(length / kLanes<T>, 252);
    hits += count_vectors(test, pointer_to(address), vectors);
    address += static_cast<std::uintptr_t>(vectors * kVectorBytes);
    length -= vectors * kLanes<T>;
  }
  return hits;
}
