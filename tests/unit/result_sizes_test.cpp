// SPDX-License-Identifier: Apache-2.0
// By name, an integer that is too wide for its parameter saturates, unless it is a result's size.
#include <pluck/registry.h>

#include "tests/support/catch.h"

namespace pluck::test {
namespace {

constexpr std::int64_t kWide = (std::int64_t{1} << 32) + 3;

Shape shape_by_name(const char* kernel, const char* attribute) {
  const TensorView data = TensorView::spec(Dtype::i32, {4});
  const TensorView* const inputs[] = {&data};
  const Attribute attributes[] = {{attribute, AttributeValue::of_integer(kWide)},
                                  {"threshold", AttributeValue::of_real(0)}};
  const bool has_threshold = std::string(kernel) == "topk_above";
  return find_kernel(kernel)->output_shape({inputs, {attributes, has_threshold ? 2U : 1U}, {}}, 0);
}

bool is_size(const char* kernel, const std::string& attribute) {
  for (const AttributeInfo& info : find_kernel(kernel)->attributes()) {
    if (attribute == info.name) return info.is_size;
  }
  return false;
}

TEST_CASE("a size of the result is marked, and never saturates", "[registry]") {
  CHECK(is_size("one_hot", "depth"));
  CHECK(!is_size("one_hot", "axis"));
  for (const char* kernel : {"bincount", "nonzero"}) {
    const Shape shape = shape_by_name(kernel, "size");
    if (sizeof(std::ptrdiff_t) == sizeof kWide) {
      CHECK(shape.count() == kWide);
    } else {
      CHECK(shape.error() == Error::invalid_argument);
    }
    CHECK(is_size(kernel, "size"));
  }
}

TEST_CASE("a limit saturates", "[registry]") {
  CHECK(shape_by_name("topk_above", "k") == Shape(4));
}

}  // namespace
}  // namespace pluck::test
