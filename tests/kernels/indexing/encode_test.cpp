// SPDX-License-Identifier: Apache-2.0
// Sizes and counts that no case file could hold.
#include <pluck/pluck.h>

#include <cstdint>

#include "tests/support/catch.h"

namespace pluck::test {
namespace {

TEST_CASE("unravel and ravel agree with division, up to 63 bits", "[encode]") {
  const std::int64_t limit = GENERATE(as<std::int64_t>(), 65535, INT32_MAX, UINT32_MAX, INT64_MAX);
  const std::int64_t size = GENERATE(as<std::int64_t>(), 1, 3, 7, 256, 641, 65535, 65537, 1 << 30,
                                     INT32_MAX, 5'000'000'011);
  if (size > limit) return;
  const std::int64_t total = limit / size * size;
  std::int64_t flat[64];
  for (int i = 0; i < 64; i += 2) {
    flat[i] = total / 31 * (i / 2) / size * size % total;
    flat[i + 1] = total - 1 - flat[i];
  }
  std::int64_t pairs[64][2];
  std::int64_t again[64];
  Tensor coordinates = Tensor::room(pairs);
  KernelContext ctx;
  unravel_index_out(ctx, TensorView(flat, {64}), {total / size, size}, coordinates);
  ravel_index_out(ctx, coordinates, {total / size, size}, Tensor::room(again));
  REQUIRE(ctx.ok());
  for (int i = 0; i < 64; ++i) {
    REQUIRE(pairs[i][0] == flat[i] / size);
    REQUIRE(pairs[i][1] == flat[i] % size);
    REQUIRE(again[i] == flat[i]);
  }

  flat[40] = total;
  unravel_index_out(ctx, TensorView(flat, {64}), {total / size, size}, coordinates);
  CHECK(ctx.error() == Error::index_out_of_range);
  CHECK(ctx.failure().value == total);
  CHECK(ctx.failure().limit == total);
  CHECK(ctx.failure().position == 40);
}

TEST_CASE("a shape whose product needs over 63 bits is refused", "[encode]") {
  const TensorView flat = TensorView::spec(Dtype::i64, {1});
  constexpr std::int64_t kLarge = std::int64_t{1} << 32;
  CHECK(unravel_index_shape(flat, {kLarge, kLarge}).error() == Error::invalid_argument);
  CHECK(unravel_index_shape(flat, {kLarge, kLarge, 0}) == Shape(1, 3));
  CHECK(unravel_index_shape(flat, {kLarge, kLarge, 0, 1}) == Shape(1, 4));
}

TEST_CASE("the one position of a 0-d shape is 0", "[encode]") {
  std::int8_t flat[3] = {7, 7, 7};
  const TensorView no_coordinates({nullptr, Dtype::i32}, {2, 0});
  KernelContext ctx;
  REQUIRE(ravel_index_out(ctx, no_coordinates, {}, Tensor::room(flat)) == Error::ok);
  CHECK(flat[0] == 0);
  CHECK(flat[1] == 0);
  CHECK(flat[2] == 7);
}

TEST_CASE("bincount weighs a huge broadcast view instead of walking it", "[encode]") {
  const std::uint8_t labels[] = {200, 0, 200};
  std::int32_t counts[201];
  KernelContext ctx;
  bincount_out(ctx, TensorView(labels, {3}).broadcast({700'000'000, 3}), 201, Tensor::room(counts));
  REQUIRE(ctx.ok());
  CHECK(counts[0] == 700'000'000);
  CHECK(counts[1] == 0);
  CHECK(counts[200] == 1'400'000'000);
}

}  // namespace
}  // namespace pluck::test
