// SPDX-License-Identifier: Apache-2.0
// What happens to arguments that are made from temporaries and kept. See also tests/lifetimes.
#include <pluck/pluck.h>

#include <array>

#include "tests/support/catch.h"

namespace pluck::test {
namespace {

constexpr std::int32_t kGrid[2][2] = {{10, 11}, {12, 13}};
constexpr std::int32_t kRows[] = {1, 0};
constexpr std::int32_t kColumns[] = {0, 1};

static_assert(!std::is_constructible_v<ConstBuffer, std::array<float, 2>>);
static_assert(!std::is_constructible_v<TensorView, std::vector<float>, Shape>);

// Whether `list` picks by kRows and kColumns. If not, it must be refused as expired.
bool serves(const TensorList& list) {
  std::int32_t picked[2] = {};
  KernelContext ctx;
  if (index_out(ctx, TensorView(kGrid, {2, 2}), list, {0, 1}, Tensor::room(picked)) == Error::ok) {
    REQUIRE((picked[0] == 12 && picked[1] == 11));
    return true;
  }
  REQUIRE(ctx.error() == Error::invalid_argument);
  REQUIRE(ctx.failure().cause == Cause::expired_temporary);
  REQUIRE((!list.ok() && list.size() == 0 && picked[0] == 0));
  return false;
}

bool copy_serves(const TensorList& list) {
  const std::vector<TensorList> copies(3, list);
  return serves(copies[1]);
}

TensorList list_of_temporaries() { return {TensorView(kRows, {2}), TensorView(kColumns, {2})}; }

TEST_CASE("a list of temporaries serves for its statement", "[lifetimes]") {
  CHECK(serves({TensorView(kRows, {2}), TensorView(kColumns, {2})}));
  CHECK(copy_serves(TensorList{TensorView(kRows, {2}), TensorView(kColumns, {2})}));
}

TEST_CASE("a list that outlives a temporary is refused", "[lifetimes]") {
  const TensorView rows(kRows, {2});
  const TensorView columns(kColumns, {2});
  const TensorList kept{TensorView(kRows, {2}), TensorView(kColumns, {2})};
  CHECK_FALSE(serves(kept));
  CHECK_FALSE(copy_serves(kept));
  CHECK_FALSE(serves(list_of_temporaries()));
  const TensorList wrapped{rows, OptionalInput(columns.flip(0).flip(0))};
  CHECK_FALSE(serves(wrapped));

  TensorList assigned{rows, columns};
  assigned = {rows, columns.narrow(0, 0, 2)};
  CHECK_FALSE(serves(assigned));
  (assigned = {rows, columns.narrow(0, 0, 2)}) = {rows, columns};
  CHECK(serves(assigned));
}

TEST_CASE("a list of variables may be kept", "[lifetimes]") {
  const TensorView rows(kRows, {2});
  const TensorView columns(kColumns, {2});
  const TensorList direct{rows, &columns};
  const TensorList wrapped{OptionalInput(rows), columns};
  const std::initializer_list<OptionalInput> inputs = {rows, TensorView(kColumns, {2})};
  const TensorList named(inputs);
  CHECK(copy_serves(direct));
  CHECK(serves(wrapped));
  CHECK(serves(named));
}

TEST_CASE("an optional input keeps a temporary view", "[lifetimes]") {
  std::vector<OptionalInput> inputs;
  for (const std::int32_t* data : {kRows, kColumns}) inputs.emplace_back(TensorView(data, {2}));
  const OptionalInput first = inputs[0];
  inputs[0] = none;
  CHECK((first && first->data() == kRows && inputs[1]->data() == kColumns && !inputs[0]));
}

}  // namespace
}  // namespace pluck::test
