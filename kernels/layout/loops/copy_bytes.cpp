// SPDX-License-Identifier: Apache-2.0
#include "kernels/layout/loops/copy_bytes.h"

#include "kernels/common/tuning.h"

#if !defined(PLUCK_USES_HELIUM)

namespace pluck::detail {
namespace {

// Copies whole words to an aligned `to` from a `from` that is not, by shifting aligned words
// together. It leaves a tail, so as to read nothing past `end`.
PLUCK_NOINLINE std::ptrdiff_t copy_shifted(Byte* to, const Byte* from, const Byte* end) {
  Byte* const start = to;
  std::uint32_t held = 0;
  unsigned held_bits = 0;
  for (; (address_of(from) & 3U) != 0; held_bits += 8) held |= std::uint32_t{*from++} << held_bits;
  const unsigned used_bits = 32 - held_bits;
  const Byte* const last = from + ((end - from) & ~std::ptrdiff_t{3});
  do {
    const auto word = load<std::uint32_t>(from);
    store(to, held | word << held_bits);
    held = word >> used_bits;
    from += 4;
    to += 4;
  } while (from != last);
  return to - start;
}

}  // namespace

void copy_bytes_aligned(Byte* to, const Byte* from, std::ptrdiff_t bytes) {
  const Byte* const end = from + bytes;
  if (!kPreferSize && ((address_of(to) | address_of(from)) & 3U) != 0 &&
      bytes >= tuning::kLeastAlignedCopy) {
    while ((address_of(to) & 3U) != 0) *to++ = *from++;
    if ((address_of(from) & 3U) != 0) {
      const std::ptrdiff_t copied = copy_shifted(to, from, end);
      to += copied;
      from += copied;
    }
  }
  if (((address_of(to) | address_of(from)) & 3U) == 0) {
    if constexpr (!kPreferSize) {
      for (const Byte* stop = from + ((end - from) & ~std::ptrdiff_t{31}); from != stop;) {
        copy_words<4>(to, from);
        copy_words<4>(to, from);
      }
    }
    while (end - from >= 4) {
      copy_words<1>(to, from);
      keep_in_register(from);
    }
  }
  while (from != end) {
    *to++ = *from++;
    // Or the compiler would call memcpy.
    keep_in_register(from);
  }
}

}  // namespace pluck::detail

#endif
