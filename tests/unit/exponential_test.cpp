// The library's own exponential, against libm's. Exact thresholds rest on its being monotonic.
#include <cmath>

#include "kernels/engines/logits.h"
#include "tests/support/catch.h"

namespace pluck::detail {
namespace {

TEST_CASE("the exponential and the sigmoid are accurate", "[heads]") {
  for (float x = -65; x < 65; x += 0.0371F) {
    const double exact = std::exp(double{x});
    const double allowed = 3e-7 + 1e-7 * std::fabs(double{x});
    REQUIRE(std::fabs(exponential(x) / exact - 1) < allowed);
    REQUIRE(std::fabs(sigmoid(x) * (1 + 1 / exact) - 1) < allowed);
  }
}

TEST_CASE("the exponential never falls, even where its power of two steps", "[heads]") {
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

TEST_CASE("the exponential and the sigmoid at special values", "[heads]") {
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
