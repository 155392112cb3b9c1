// SPDX-License-Identifier: Apache-2.0
// What the layout kernels' random calls cannot say.
#include <pluck/layout.h>

#include <type_traits>

#include "tests/support/catch.h"

namespace pluck::test {
namespace {

// A named span would outlive its braces.
static_assert(!std::is_copy_constructible_v<TensorSpan>);

TEST_CASE("concat takes temporaries in braces", "[layout]") {
  const std::int8_t numbers[] = {1, 2, 3};
  const TensorView data(numbers, {3});
  std::int8_t joined[4] = {};
  KernelContext ctx;
  REQUIRE(concat_out(ctx, {data.narrow(0, 2, 1), data.flip(0)}, 0, Tensor::room(joined)) ==
          Error::ok);
  CHECK((joined[0] == 3 && joined[1] == 3 && joined[2] == 2 && joined[3] == 1));
}

TEST_CASE("concat refuses a list that is empty or has a hole", "[layout]") {
  std::int8_t memory[4] = {};
  const TensorView data = TensorView::spec(Dtype::i8, {2});
  const TensorView* const views[] = {&data, nullptr};
  CHECK(concat_shape(TensorSpan::of(views, 1), 0) == Shape{2});
  CHECK(concat_shape(TensorSpan::of(views, 2), 0).error() == Error::invalid_tensor);
  CHECK(concat_shape(TensorSpan::of(views + 1, 1), 0).error() == Error::invalid_tensor);
  CHECK(concat_shape(TensorSpan::of(nullptr, 1), 0).error() == Error::invalid_argument);
  KernelContext ctx;
  CHECK(concat_out(ctx, {}, 0, Tensor::room(memory)) == Error::invalid_argument);
}

TEST_CASE("concat's output is none of its inputs, even an empty one", "[layout]") {
  const std::int8_t numbers[] = {1, 2};
  std::int8_t memory[4] = {};
  Tensor out = Tensor::room(memory);
  KernelContext ctx;
  CHECK(concat_out(ctx, {TensorView(numbers, {2}), out}, 0, out) == Error::overlap);
  CHECK(out.count() == 0);
}

TEST_CASE("a size that overflows is refused", "[layout][limits]") {
  const TensorView half = TensorView::spec(Dtype::i8, {PTRDIFF_MAX / 2 + 1});
  CHECK(concat_shape({half, half}, 0).error() == Error::invalid_tensor);
  CHECK(tile_shape(half, {2}).error() == Error::invalid_tensor);
  CHECK(pad_shape(half, none, {half.count()}, {0}).error() == Error::invalid_tensor);
  CHECK(pad_shape(half, none, {0}, {half.count()}).error() == Error::invalid_tensor);
  CHECK(pad_shape(half, none, {0}, {half.count() - 1}) == Shape{PTRDIFF_MAX});
}

TEST_CASE("pad refuses an unknown mode", "[layout]") {
  const auto options = PadOptions().set_mode(static_cast<PadMode>(4));
  CHECK(pad_shape(TensorView::spec(Dtype::i8, {2}), none, {1}, {1}, options).error() ==
        Error::invalid_argument);
}

}  // namespace
}  // namespace pluck::test
