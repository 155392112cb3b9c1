// SPDX-License-Identifier: Apache-2.0
#include <pluck/pluck.h>

#include <cstdint>
#include <vector>

#include "tests/support/catch.h"
#include "tests/support/random.h"

namespace pluck::test {
namespace {

TEST_CASE("where may overwrite its own mask", "[where]") {
  std::vector<std::uint8_t> bytes(101);
  Random random(1);
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random.bits());
  std::vector<std::uint8_t> expected;
  for (std::uint8_t& byte : bytes) expected.push_back((byte &= 0x81) != 0 ? 0 : 9);
  const std::uint8_t zero[] = {0}, nine[] = {9};
  Tensor mask = Tensor::fixed(bytes, {101});
  KernelContext ctx;
  REQUIRE(where_out(ctx, mask, TensorView(zero, {}), TensorView(nine, {}), mask) == Error::ok);
  CHECK(bytes == expected);
}

}  // namespace
}  // namespace pluck::test
