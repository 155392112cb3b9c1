// SPDX-License-Identifier: Apache-2.0
// How often each value occurs among dense integers of a narrow range, such as labels.
#pragma once

#include "kernels/common/tuning.h"
#include "kernels/sorting/loops/counting.h"
#include "kernels/sorting/slots.h"

namespace pluck::detail {

// There is a counter for each value of the low bits, and the elements share the other bits.
template <class Bits>
class LabelCounts {
 public:
  // Returns the number of distinct values, or 0 if they range too widely for `room` counters.
  std::ptrdiff_t count(const KeyRun& run, Counter* scratch, std::size_t room) {
    const std::uint32_t first = load<Bits>(run.first);
    std::uint32_t differences = 7;
    each_element<Bits>(run, [&](std::uint32_t bits) { differences |= bits ^ first; });
    const std::uint32_t mask = ~0U >> __builtin_clz(differences);
    const bool pays = mask / tuning::kCountersPerElement < static_cast<std::size_t>(run.count);
    if (mask >= tuning::kStackCounters && (mask >= room || !pays)) return 0;
    Counter* const counters = counters_ = mask < tuning::kStackCounters ? few_counters_ : scratch;
    shared_ = first & ~mask;
    flip_ = IntegerKeys<Bits>(run.dtype, Order::greatest_first).flip & mask;
    clear_counters(counters, static_cast<std::ptrdiff_t>(mask) + 1);
    each_element<Bits>(run, [=](std::uint32_t bits) { ++counters[bits & mask]; });
    std::ptrdiff_t groups = 0;
    for (std::uint32_t i = 0; i <= mask; ++i) groups += counters[i] != 0 ? 1 : 0;
    return groups;
  }

  // Writes them in ascending order. The counts may be left out.
  void write(const Slots values, const Slots counts, std::ptrdiff_t groups) const {
    const Counter* const counters = counters_;
    const std::uint32_t flip = flip_;
    std::uint32_t i = 0;
    for (std::ptrdiff_t group = 0; group != groups; ++group, ++i) {
      while (counters[i ^ flip] == 0) ++i;
      store(values.at(group), static_cast<Bits>(shared_ | (i ^ flip)));
      if (counts.is_given()) store_index(counts.at(group), counts.width, counters[i ^ flip]);
    }
  }

 private:
  Counter* counters_;
  std::uint32_t shared_;
  std::uint32_t flip_;
  Counter few_counters_[tuning::kStackCounters];
};

}  // namespace pluck::detail
