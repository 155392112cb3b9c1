// SPDX-License-Identifier: Apache-2.0
// The fallbacks of sorting and top-k, which random data does not reach.
#include <pluck/ordering.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "kernels/sorting/loops/quick_sort.h"
#include "tests/support/catch.h"

namespace pluck::test {
namespace {

// Follows the sort's splits, and gives the three entries that each one samples the best keys
// left, so that it parts only a few from the rest. The others get small keys with many ties.
std::vector<std::uint32_t> keys_that_defeat_the_pivot(std::size_t count) {
  std::vector<std::uint32_t> keys(count);
  std::vector<std::size_t> part(count);
  std::iota(part.begin(), part.end(), std::size_t{0});
  std::uint32_t next_best = 1'000'000;
  for (int split = 0; split < 24; ++split) {
    const std::size_t size = part.size();
    std::uint32_t sampled[3];
    int taken = 0;
    for (const std::size_t place : {size / 8, size / 2, size - size / 4}) {
      std::uint32_t& key = keys[part[place]];
      sampled[taken++] = key = key != 0 ? key : next_best--;
    }
    std::sort(sampled, sampled + 3);
    std::size_t better = 0;
    for (std::size_t i = 0; i < size; ++i) {
      std::swap(part[i], part[better]);
      if (keys[part[better]] > sampled[1]) ++better;
    }
    part.erase(part.begin(), part.begin() + static_cast<std::ptrdiff_t>(better));
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (keys[i] == 0) keys[i] = static_cast<std::uint32_t>(i * 37 % 23);
  }
  return keys;
}

TEST_CASE("the quick sort is right when every pivot is bad", "[ordering]") {
  const std::size_t count = GENERATE(as<std::size_t>(), 200, 255, 1000);
  const std::vector<std::uint32_t> given = keys_that_defeat_the_pivot(count);
  std::vector<std::uint32_t> keys = given;
  std::vector<std::uint32_t> positions(count);
  std::iota(positions.begin(), positions.end(), std::uint32_t{0});
  std::vector<std::uint32_t> expected = positions;
  std::stable_sort(expected.begin(), expected.end(),
                   [&](std::uint32_t a, std::uint32_t b) { return given[a] > given[b]; });

  detail::quick_sort({keys.data(), positions.data()}, static_cast<std::ptrdiff_t>(count));
  REQUIRE(positions == expected);
  for (std::size_t i = 0; i < count; ++i) REQUIRE(keys[i] == given[expected[i]]);
}

// A long line is sampled for a bound. One spacing puts all the best elements in the sample, so that
// the bound is too high and the search must start again.
TEST_CASE("topk of a long 64-bit line is right whatever its sample holds", "[ordering]") {
  constexpr std::ptrdiff_t kLength = 2000;
  constexpr std::ptrdiff_t kBest = 40;
  for (std::ptrdiff_t spacing = 1; spacing < kLength / kBest; ++spacing) {
    std::vector<std::int64_t> line(kLength, -1);
    const auto place = [&](std::ptrdiff_t rank) { return kLength - 1 - rank * spacing; };
    for (std::ptrdiff_t rank = 0; rank < kBest; ++rank) line.data()[place(rank)] = INT64_MAX - rank;
    std::int32_t found[kBest];
    KernelContext ctx;
    REQUIRE(topk_out(ctx, TensorView(line, {kLength}), kBest, none, Tensor::room(found)) ==
            Error::ok);
    for (std::ptrdiff_t rank = 0; rank < kBest; ++rank) REQUIRE(found[rank] == place(rank));
  }
}

TEST_CASE("scratch beyond the address space is reported as SIZE_MAX", "[ordering][limits]") {
  CHECK(sort_scratch(TensorView::spec(Dtype::i8, {PTRDIFF_MAX}), Want::values).least == SIZE_MAX);
}

}  // namespace
}  // namespace pluck::test
