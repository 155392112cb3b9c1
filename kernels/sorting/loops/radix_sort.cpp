// SPDX-License-Identifier: Apache-2.0
#include "kernels/sorting/loops/radix_sort.h"

#include "kernels/sorting/loops/counting.h"

namespace pluck::detail {
namespace {

using Place __attribute__((may_alias)) = std::uint32_t;

// The counts of one digit of the codes, and then the places that their entries go to.
struct Table {
  Place* counters;
  std::uint32_t mask;

  void clear() const { __builtin_memset(counters, 0, (mask + 1) * sizeof(Place)); }
  std::uint32_t bump(std::uint32_t digit) const { return counters[digit & mask]++; }

  void accumulate() const {
    std::uint32_t place = 0;
    for (Place *counter = counters, *const end = counters + mask + 1; counter != end; ++counter) {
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
                               int shift, int bits, Table places, Place* next_counters) {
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
  Table places = {reinterpret_cast<Place*>(tables), (1U << bits) - 1};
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

void sort_by_counting(const LineTask& line) {
  const KeyRun& run = line.run;
  const auto flip = static_cast<Byte>(~IntegerKeys<Byte>(run.dtype, run.order).flip);
  constexpr std::ptrdiff_t kValues = 256;
  alignas(Counter) std::uint16_t places[kValues];
  clear_counters(reinterpret_cast<Counter*>(places), kValues * 2 / sizeof(Counter));
  each_element<Byte>(run, [&](Byte bits) { ++places[bits ^ flip]; });
  // Two at a time: the product adds the lower count to the upper.
  std::uint32_t before = 0;
  PLUCK_UNROLL(4)
  for (std::ptrdiff_t i = 0; i != kValues; i += 2) {
    const std::uint32_t ends = (load<std::uint32_t>(places + i) + before) * 0x10001U;
    store(places + i, ends);
    before = ends >> 16;
  }
  // Each value's place is now the end of its elements, so they go there from the last to the first.
  const auto distribute = [&](auto write_index) PLUCK_INLINE_LAMBDA {
    Byte* const values = line.values.first;
    const std::ptrdiff_t step = run.step, value_step = line.values.step;
    const Byte* at = run.at(run.count - 1);
    for (std::ptrdiff_t position = run.count; position-- != 0; at = advanced(at, -step)) {
      const Byte bits = *at;
      const std::ptrdiff_t place = --places[bits ^ flip];
      if (values != nullptr) values[place * value_step] = bits;
      write_index(place, position);
    }
  };
  if (!line.indices.is_given()) return distribute([](std::ptrdiff_t, std::ptrdiff_t) {});
  with_width<Slots::kPositionDtypes>(line.indices.width, [&](auto bits) {
    distribute([first = line.indices.first, step = line.indices.step](std::ptrdiff_t place,
                                                                      std::ptrdiff_t position) {
      store(first + place * step, static_cast<decltype(bits)>(position));
    });
  });
}

}  // namespace pluck::detail
