#include "kernels/engines/radix_sort.h"

namespace pluck::detail {
namespace {

using Counter __attribute__((may_alias)) = std::uint32_t;

// Gives the entries the codes of one half of the keys, and returns the bits in which those differ.
std::uint32_t set_codes(const RadixResult& arrays, std::uint32_t count, bool upper) {
  const auto* const keys = reinterpret_cast<const std::uint32_t*>(arrays.spare);
  const auto first_key = load<std::uint32_t>(keys);
  RadixEntry* const entries = arrays.sorted;
  std::uint32_t differences = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t position = upper ? entries[i].position : i;
    const auto key = load<std::uint32_t>(keys + position);
    differences |= key ^ first_key;
    entries[i] = {position, ~key};
  }
  return differences;
}

// Turns the count of each digit into the place of its first entry.
void accumulate(Counter* table, std::uint32_t digits) {
  std::uint32_t place = 0;
  for (std::uint32_t digit = 0; digit < digits; ++digit) {
    const std::uint32_t count = table[digit];
    table[digit] = place;
    place += count;
  }
}

// Sorts by the bits of the codes from the lowest of `differences` to the highest, in digits of
// equal size. Each pass counts the digits of the next.
void sort_codes(RadixResult& arrays, std::ptrdiff_t count, std::uint32_t differences,
                Counter* tables) {
  int shift = __builtin_ctz(differences);
  const int end = 32 - __builtin_clz(differences);
  int passes = 1;
  while (passes * radix_bits(count) < end - shift) ++passes;
  int bits = 1;
  while (passes * bits < end - shift) ++bits;
  const std::uint32_t mask = (1U << bits) - 1;

  Counter* places = tables;
  Counter* next_counts = tables + mask + 1;
  __builtin_memset(places, 0, (mask + 1) * sizeof(Counter));
  for (std::ptrdiff_t i = 0; i < count; ++i) ++places[arrays.sorted[i].code >> shift & mask];
  for (;; shift += bits) {
    accumulate(places, mask + 1);
    const RadixEntry* const from = arrays.sorted;
    RadixEntry* const to = arrays.spare;
    arrays = {to, arrays.sorted};
    if (--passes == 0) {
      for (std::ptrdiff_t i = 0; i < count; ++i)
        to[places[from[i].code >> shift & mask]++] = from[i];
      return;
    }
    __builtin_memset(next_counts, 0, (mask + 1) * sizeof(Counter));
    for (std::ptrdiff_t i = 0; i < count; ++i) {
      const RadixEntry entry = from[i];
      const std::uint32_t rest = entry.code >> shift;
      to[places[rest & mask]++] = entry;
      ++next_counts[rest >> bits & mask];
    }
    Counter* const used = places;
    places = next_counts;
    next_counts = used;
  }
}

}  // namespace

void sort_by_keys(RadixResult& arrays, std::ptrdiff_t count, bool upper, Byte* tables) {
  const std::uint32_t differences = set_codes(arrays, static_cast<std::uint32_t>(count), upper);
  if (differences != 0) sort_codes(arrays, count, differences, reinterpret_cast<Counter*>(tables));
}

}  // namespace pluck::detail
