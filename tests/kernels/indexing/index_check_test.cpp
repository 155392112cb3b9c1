// SPDX-License-Identifier: Apache-2.0
// Bad indices that a quick test could overlook, and what the failure says about them.
#include <pluck/pluck.h>

#include "tests/support/catch.h"

namespace pluck::test {
namespace {

constexpr std::int8_t kData[24] = {};

Failure failure_of_gather(const TensorView& indices, std::ptrdiff_t limit) {
  std::int8_t result[4];
  KernelContext ctx;
  gather_out(ctx, TensorView(kData, {limit}), indices, 0, Tensor::room(result));
  return ctx.failure();
}

TEST_CASE("strided indices are judged by their own elements, not their gaps", "[indices]") {
  const std::int32_t indices[] = {0, 0, 9};
  const Failure failure = failure_of_gather(TensorView(indices, {2}, {2}), 3);
  CHECK(failure.code == Error::index_out_of_range);
  CHECK(failure.position == 1);
}

TEST_CASE("each component of a tuple has its own limit", "[indices]") {
  const std::size_t short_axis = GENERATE(as<std::size_t>(), 0, 1, 2);
  std::ptrdiff_t sizes[] = {3, 3, 3};
  sizes[short_axis] = 2;
  std::int32_t tuple[3] = {};
  tuple[short_axis] = 2;
  std::int8_t result[1];
  KernelContext ctx;
  gather_nd_out(ctx, TensorView(kData, Shape::of(sizes, 3)), TensorView(tuple, {3}),
                Tensor::room(result));
  CHECK(ctx.error() == Error::index_out_of_range);
  CHECK(ctx.failure().limit == 2);
  CHECK(ctx.failure().position == static_cast<std::ptrdiff_t>(short_axis));
}

TEST_CASE("the failure holds the whole index, and says if it is unsigned", "[indices]") {
  const std::int64_t negative[] = {INT64_MIN};
  const std::uint64_t huge[] = {UINT64_MAX};
  const std::uint64_t zero[] = {0};
  const std::uint32_t large[] = {UINT32_MAX};
  CHECK(failure_of_gather(TensorView(negative, {1}), 3).value == INT64_MIN);
  CHECK_FALSE(failure_of_gather(TensorView(negative, {1}), 3).value_is_unsigned);
  CHECK(failure_of_gather(TensorView(huge, {1}), 3).value == -1);
  CHECK(failure_of_gather(TensorView(huge, {1}), 3).value_is_unsigned);
  CHECK(failure_of_gather(TensorView(zero, {1}), 0).code == Error::index_out_of_range);
  CHECK_FALSE(failure_of_gather(TensorView(zero, {1}), 0).value_is_unsigned);
  CHECK(failure_of_gather(TensorView(large, {1}), 3).value == std::int64_t{UINT32_MAX});
}

TEST_CASE("empty indices need no data", "[indices]") {
  const Dtype dtype = GENERATE(Dtype::i8, Dtype::i32, Dtype::i64);
  const ConstBuffer nothing(nullptr, dtype);
  CHECK(failure_of_gather(TensorView(nothing, {0}), 3).code == Error::ok);
  CHECK(failure_of_gather(TensorView(nothing, {0, 2}, {0, 1}), 3).code == Error::ok);
}

TEST_CASE("a bad index is found behind a huge broadcast row", "[indices][limits]") {
  constexpr std::ptrdiff_t kLength = PTRDIFF_MAX / 4;
  const std::int8_t indices[] = {0, 3};
  std::int8_t result[6];
  KernelContext ctx;
  scatter_elements_out(ctx, TensorView(kData, {2, 3}), TensorView(indices, {2, kLength}, {1, 0}),
                       TensorView(kData, {2, kLength}, {0, 0}), 1, Tensor::room(result));
  CHECK(ctx.error() == Error::index_out_of_range);
  CHECK(ctx.failure().position == kLength);
}

}  // namespace
}  // namespace pluck::test
