// SPDX-License-Identifier: Apache-2.0
// What the norms' random calls cannot say.
#include <pluck/norms.h>

#include <cmath>
#include <cstring>
#include <vector>

#include "tests/support/catch.h"

namespace pluck::test {
namespace {

TEST_CASE("layer_norm takes a bias without a weight", "[norms]") {
  float data[18], bias[18], out[18];
  for (int i = 0; i < 18; ++i) data[i] = i % 2 == 0 ? 3 : 5, bias[i] = static_cast<float>(i);
  KernelContext ctx;
  REQUIRE(layer_norm_out(ctx, TensorView(data, {18}), none, TensorView(bias, {18}),
                         Tensor::room(out)) == Error::ok);
  for (int i = 0; i < 18; ++i) CHECK(std::fabs(out[i] - bias[i] - (data[i] - 4)) < 1e-4F);
}

TEST_CASE("a norm has the same bits however its lines are split", "[norms]") {
  const auto in_turn = [](void* /*self*/, int chunks, Executor::Task task, void* closure) {
    while (chunks-- > 0) task(closure, chunks);
  };
  const Executor executor = {in_turn, nullptr, 7, 1};
  for (const int columns : {3, 9, 50}) {
    std::vector<float> numbers(static_cast<std::size_t>(37 * columns));
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = std::sin(static_cast<float>(i));
    const TensorView data({numbers.data(), numbers.size()}, {37, columns});
    for (const int axis : {0, 1}) {
      std::vector<float> results[2] = {numbers, numbers};
      KernelContext ctx;
      for (std::vector<float>& result : results) {
        REQUIRE(l2_normalize_out(ctx, data, Tensor::room(result.data(), result.size()),
                                 L2NormalizeOptions().set_axis(axis)) == Error::ok);
        ctx.set_executor(&executor);
      }
      CHECK(std::memcmp(results[0].data(), results[1].data(), 4 * numbers.size()) == 0);
    }
  }
}

}  // namespace
}  // namespace pluck::test
