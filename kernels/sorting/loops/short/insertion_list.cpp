// SPDX-License-Identifier: Apache-2.0
#include "kernels/sorting/loops/short/insertion_list.h"

#include "kernels/sorting/loops/short/ordered_list.h"

namespace pluck::detail {
namespace {

template <DtypeSet kDtypes, std::ptrdiff_t kWidth>
PLUCK_NOINLINE std::ptrdiff_t insert_each(LineTask& line, const KeyRange& range) {
  using List = OrderedList<kDtypes, kWidth>;
  typename List::Entry room[1 + tuning::kLongestList];
  List list(line, range, room);
  do {
    list.offer_all(line.run);
    list.write(line);
  } while (line.advance());
  return list.size();
}

}  // namespace

PLUCK_NOINLINE void write_listed_positions(const LineTask& line, const void* first,
                                           const void* last, std::ptrdiff_t step) {
  const std::uint32_t mask = !kPreferSize && step == sizeof(PackedEntry) ? PackedEntry::kLeftMask
                                                                         : kAllBits<std::uint32_t>;
  const auto count = static_cast<std::uint32_t>(line.run.count);
  const auto index_step = static_cast<std::uintptr_t>(line.indices.step);
  std::uintptr_t to = address_of(line.indices.first);
  with_width<Slots::kPositionDtypes>(line.indices.width, [&](auto bits) {
    const auto* entry = static_cast<const Byte*>(first);
    do {
      store_at(to, static_cast<decltype(bits)>(count - (load<std::uint32_t>(entry) & mask)));
      to += index_step;
    } while ((entry = advanced(entry, step)) <= last);
  });
}

std::ptrdiff_t insert_in_range(LineTask& line, const KeyRange& range) {
  PLUCK_ASSERT(line.k > 0 && fits_list(line.run, line.k) && suits_list(line.run, range));
#define PLUCK_LIST_FOR(set, width)                                                      \
  if constexpr (constexpr DtypeSet kSet = kListed & (set); !kPreferSize && kSet != 0) { \
    if (is_among(line.run.dtype, kSet)) return insert_each<kSet, width>(line, range);   \
  }
  PLUCK_LIST_FOR(kFloatsOfWidth<4>, 4)
  PLUCK_LIST_FOR(kIntegersOfWidth<1>, 1)
  PLUCK_LIST_FOR(kIntegersOfWidth<2>, 2)
  PLUCK_LIST_FOR(dtypes_of_width(8), 8)
#undef PLUCK_LIST_FOR
  constexpr DtypeSet kOthers = kPreferSize ? kAllDtypes : kIntegersOfWidth<4> | kHalfDtypes;
  return insert_each<kListed & kOthers, 0>(line, range);
}

}  // namespace pluck::detail
