// SPDX-License-Identifier: Apache-2.0
#include <pluck/pluck.h>

#include <cmath>
#include <string>

#include "tests/support/catch.h"

namespace pluck::test {
namespace {

TEST_CASE("the conversions name what they refuse", "[quantize][compare][refusals]") {
  KernelContext ctx;
  float floats[32] = {};
  Tensor out = Tensor::room(floats);
  const auto refused = [&](const std::string& argument, Error error = Error::invalid_argument) {
    CHECK(ctx.error() == error);
    if (!PLUCK_NO_MESSAGES) CHECK(ctx.failure().argument == argument);
    CHECK(out.shape() == Shape(0));
    ctx.clear();
  };
  const std::int8_t zero[1] = {};
  const auto zeros = [&](const Shape& shape) { return TensorView(zero, {}).broadcast(shape); };
  const float numbers[] = {1, 0};
  const TensorView pair(numbers, {2});
  std::uint8_t bytes[2] = {};
  for (const float scale : {0.0F, -1.0F, 1e-40F, INFINITY, NAN}) {
    dequantize_out(ctx, zeros({2}), {scale, 0}, out), refused("scale");
  }
  quantize_out(ctx, pair, {1, -1}, Tensor::room(bytes)), refused("zero_point");
  dequantize_per_axis_out(ctx, zeros({2}), {0, pair}, out), refused("scales");
  dequantize_per_axis_out(ctx, zeros({3}), {0, pair}, out),
      refused("scales", Error::shape_mismatch);
  compare_out(ctx, pair, pair, Relation{6}, Tensor::room(bytes)), refused("relation");
  compare_scalar_out(ctx, pair, NAN, Relation::less, Tensor::room(bytes)), refused("value");
}

}  // namespace
}  // namespace pluck::test
