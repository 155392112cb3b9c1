// SPDX-License-Identifier: Apache-2.0
#include "tests/kernels/elementwise/activations/float_errors.h"

#include "tests/support/catch.h"
#include "tests/support/replay.h"

namespace pluck::test {
namespace {

// A prime, which gives over a hundred inputs of each exponent.
constexpr std::uint32_t kStride = 65521;

TEST_CASE("float functions keep to their bounds over the range of f32", "[errors]") {
  if ((PLUCK_DATA_DTYPES & PLUCK_BUILD_F32) == 0) return;
  for (const FloatFunction& function : kFloatFunctions) {
    for (const WorstError& worst : function.measure(kStride, available_isas())) {
      INFO(function.name << " of " << worst.x << ", " << worst.y);
      CHECK(worst.error <= function.bound.relative);
    }
  }
}

// Vectors and scalars round differently, and a thread's share may begin anywhere.
TEST_CASE("an element's result does not depend on its neighbours", "[errors]") {
  if ((PLUCK_DATA_DTYPES & PLUCK_BUILD_F32) == 0) return;
  constexpr int kCount = 67;
  float x[kCount], together[kCount];
  for (int i = 0; i < kCount; ++i) x[i] = static_cast<float>(i - 9) * 0.137F;
  for (const FloatFunction& function : kFloatFunctions) {
    const UnaryKernel to_own_power = [](KernelContext& ctx, const TensorView& data, Output out) {
      return pow_out(ctx, data, data, *out);
    };
    const UnaryKernel kernel = function.kernel != nullptr ? function.kernel : to_own_power;
    for (const Isa isa : available_isas()) {
      KernelContext ctx;
      ctx.set_isa(isa);
      kernel(ctx, TensorView(x, {kCount}), Tensor::room(together));
      for (int i = 0; i < kCount; ++i) {
        float alone[1] = {};
        REQUIRE(kernel(ctx, TensorView(x + i, {1}), Tensor::room(alone)) == Error::ok);
        INFO(function.name << " of " << x[i]);
        CHECK(error_of(alone[0], together[i], kExact) == 0);
      }
    }
  }
}

}  // namespace
}  // namespace pluck::test
