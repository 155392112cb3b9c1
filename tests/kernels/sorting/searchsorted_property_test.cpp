// SPDX-License-Identifier: Apache-2.0
// searchsorted picks a loop by the length and layout of its table. This crosses the limits between
// those loops.
#include <pluck/searchsorted.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "tests/reference/edge_values.h"
#include "tests/support/catch.h"

namespace pluck::test {
namespace {

#if defined(__arm__) && !defined(__linux__)
constexpr Int kTrials = 150;
#else
constexpr Int kTrials = 600;
#endif

Array sorted_table(Type type, Int length, Random& random) {
  Array table(type, {length});
  fill_with_edges(table, random);
  std::vector<Bits> entries;
  for (Int i = 0; i < length; ++i) entries.push_back(table.get(i));
  std::sort(entries.begin(), entries.end(),
            [&](Bits a, Bits b) { return compare(type, a, b) < 0; });
  for (Int i = 0; i < length; ++i) table.set(i, entries[to_size(i)]);
  return table;
}

TEST_CASE("searchsorted agrees with counting on every path", "[searchsorted]") {
  Random random(hash_of("search paths"));
  for (Int trial = 0; trial < kTrials; ++trial) {
    const auto type = static_cast<Type>(trial % kTypeCount);
    const Int step = random.pick<Int>({1, 1, 1, 3});
    const Int length = random.between(1, random.pick<Int>({9, 70, 300}));
    const Array table = sorted_table(type, length * step, random);
    Array values(type, {random.between(30, 75)});
    const bool right = random.one_in(2);
    std::vector<std::int32_t> expected(to_size(values.count()));
    for (Int i = 0; i < values.count(); ++i) {
      values.set(i,
                 random.pick({edge_value(type, random), table.get(random.below(length * step))}));
      for (Int j = 0; j < length; ++j) {
        expected[to_size(i)] += compare(type, table.get(j * step), values.get(i)) < (right ? 1 : 0);
      }
    }
    KernelContext ctx;
    std::vector<std::int32_t> found(expected.size(), -1);
    searchsorted_out(ctx, TensorView(buffer_of(table), {length}, {step}),
                     TensorView(buffer_of(values), {values.count()}), Tensor::room(found),
                     SearchsortedOptions().set_right(right));
    if (ctx.error() == Error::dtype_not_built) continue;
    CAPTURE(trial, name_of(type), length, step, right);
    REQUIRE(found == expected);
  }
}

}  // namespace
}  // namespace pluck::test
