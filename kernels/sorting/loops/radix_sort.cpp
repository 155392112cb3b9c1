#include "kernels/sorting/loops/radix_sort.h"

namespace pluck::detail {
namespace {

using Counter __attribute__((may_alias)) = std::uint32_t;

// The counts of one digit of the codes, and then the places that their entries go to.
struct Table {
  Counter* counters;
  std::uint32_t mask;

  void clear() const { __builtin_memset(counters, 0, (mask + 1) * sizeof(Counter)); }
  std::uint32_t bump(std::uint32_t digit) const { return counters[digit & mask]++; }

  void accumulate() const {
    std::uint32_t place = 0;
    for (Counter *counter = counters, *const end = counters + mask + 1; counter != end; ++counter) {
      const std::uint32_t count = *counter;
      *counter = place;
      place += count;
    }
  }
};

// Gives the entries the codes of one half of the keys, and counts their lowest digit. Returns the
// bits in which they differ.
std::uint32_t set_codes(RadixEntry* entries, const std::uint32_t* keys, std::uint32_t count,
                        bool upper, Table table) {
  const auto first_code = ~load<std::uint32_t>(keys);
  std::uint32_t differences = 0;
  for (std::uint32_t i = 0; i != count; ++i) {
    const std::uint32_t position = kHasWidth<8> && upper ? entries[i].position : i;
    const auto code = ~load<std::uint32_t>(keys + position);
    differences |= code ^ first_code;
    entries[i] = {position, code};
    table.bump(code);
  }
  return differences;
}

// Moves the entries to the places of their digit at `shift`. Unless it is the last pass, it counts
// the next digit.
template <bool kLast>
PLUCK_NOINLINE void distribute(const RadixEntry* from, const RadixEntry* end, RadixEntry* to,
                               int shift, int bits, Table places, Counter* next_counters) {
  const Table next = {next_counters, places.mask};
  PLUCK_UNROLL(2)
  for (; from != end; ++from) {
    const auto entry = load<std::uint64_t>(from);
    const std::uint32_t rest = static_cast<std::uint32_t>(entry >> 32) >> shift;
    store(to + places.bump(rest), entry);
    if constexpr (!kLast) next.bump(rest >> bits);
  }
}

}  // namespace

void sort_by_keys(RadixResult& arrays, std::ptrdiff_t count, bool upper, Byte* tables) {
  PLUCK_ASSERT(count > 0 && count <= INT32_MAX);
  const int bits = radix_bits(count);
  Table places = {reinterpret_cast<Counter*>(tables), (1U << bits) - 1};
  Table next = {places.counters + places.mask + 1, places.mask};
  places.clear();
  std::uint32_t differences =
      set_codes(arrays.sorted, reinterpret_cast<const std::uint32_t*>(arrays.spare),
                static_cast<std::uint32_t>(count), upper, places);
  if (differences == 0) return;
  // Digits that all codes share need no pass.
  int shift = 0;
  if ((differences & places.mask) == 0) {
    shift = __builtin_ctz(differences);
    places.clear();
    for (std::ptrdiff_t i = 0; i < count; ++i) places.bump(arrays.sorted[i].code >> shift);
  }
  for (differences >>= shift;; shift += bits) {
    places.accumulate();
    const RadixEntry* const from = arrays.sorted;
    arrays = {arrays.spare, arrays.sorted};
    differences >>= bits;
    if (differences == 0) {
      return distribute<true>(from, from + count, arrays.sorted, shift, bits, places, nullptr);
    }
    next.clear();
    distribute<false>(from, from + count, arrays.sorted, shift, bits, places, next.counters);
    const Table used = places;
    places = next;
    next = used;
  }
}

}  // namespace pluck::detail
