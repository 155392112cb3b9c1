// SPDX-License-Identifier: Apache-2.0
// The library's own exponential, against libm's. Exact thresholds rest on its being monotonic.
#include <pluck/softmax.h>

#include <cfloat>
#include <cmath>
#include <string>

#include "kernels/elementwise/loops/exponential.h"
#include "tests/support/catch.h"

namespace pluck::detail {
namespace {

TEST_CASE("the exponential and the sigmoid are accurate", "[softmax]") {
  for (float x = -65; x < 65; x += 0.0371F) {
    const double exact = std::exp(double{x});
    const double allowed = 3e-7 + 1e-7 * std::fabs(double{x});
    REQUIRE(std::fabs(exponential(x) / exact - 1) < allowed);
    REQUIRE(std::fabs(sigmoid(x) * (1 + 1 / exact) - 1) < allowed);
  }
}

TEST_CASE("softmax is accurate at temperatures as great as its logits", "[softmax]") {
  for (const float temperature : {FLT_MAX, FLT_MAX / 3, FLT_MAX / 20, FLT_MAX / 1000}) {
    const float logits[] = {FLT_MAX, -FLT_MAX, FLT_MAX * 0.999F, -INFINITY};
    float found[4] = {};
    KernelContext ctx;
    REQUIRE(softmax_out(ctx, TensorView(logits, {4}), {}, Tensor::room(found),
                        SoftmaxOptions().set_temperature(temperature)) == Error::ok);
    const auto weight = [&](float logit) {
      return std::exp((double{logit} - FLT_MAX) / temperature);
    };
    const double total = 1 + weight(logits[1]) + weight(logits[2]);
    for (int i = 0; i < 4; ++i) CHECK(std::fabs(found[i] - weight(logits[i]) / total) < 1e-6);
  }
}

TEST_CASE("softmax names what it refuses", "[softmax][refusals]") {
  KernelContext ctx;
  float floats[32] = {};
  Tensor out = Tensor::room(floats);
  const auto refused = [&](const std::string& argument) {
    CHECK(ctx.error() == Error::invalid_argument);
    if (!PLUCK_NO_MESSAGES) CHECK(ctx.failure().argument == argument);
    CHECK(out.shape() == Shape(0));
    ctx.clear();
  };
  const float numbers[] = {1, 0};
  const TensorView pair(numbers, {2});
  softmax_out(ctx, pair, {0.5F, 0}, out), refused("scale");
  softmax_out(ctx, pair, {}, out, SoftmaxOptions().set_temperature(0)), refused("temperature");
}

TEST_CASE("the exponential never falls, even where its power of two steps", "[softmax]") {
  for (int step = -97; step <= 97; ++step) {
    float x = static_cast<float>(step) * 0.69314718F;
    for (int i = 0; i < 20; ++i) x = std::nextafter(x, -INFINITY);
    for (int i = 0; i < 40; ++i) {
      const float next = std::nextafter(x, INFINITY);
      REQUIRE(exponential(x) <= exponential(next));
      x = next;
    }
  }
}

TEST_CASE("the exponential and the sigmoid at special values", "[softmax]") {
  CHECK(exponential(0) == 1);
  CHECK(exponential(-0.0F) == 1);
  CHECK(exponential(-INFINITY) == 0);
  CHECK(exponential(INFINITY) == INFINITY);
  CHECK(sigmoid(0) == 0.5F);
  CHECK(sigmoid(-INFINITY) == 0);
  CHECK(sigmoid(INFINITY) == 1);
  CHECK(std::isnan(sigmoid(NAN)));
}

}  // namespace
}  // namespace pluck::detail
