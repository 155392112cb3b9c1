// SPDX-License-Identifier: Apache-2.0
// The paths of the two-input kernels that random calls reach only now and then.
#include <cmath>

#include "tests/reference/model.h"
#include "tests/support/catch.h"
#include "tests/support/replay.h"

namespace pluck::test {
namespace {

void check(const char* kernel, const Array& a, const Array& b) {
  Case test_case;
  test_case.call.kernel = kernel;
  test_case.call.inputs = {a, b};
  test_case.call.outputs.push_back({true, a.type});
  test_case.expected = evaluate(test_case.call);
  const Verdict verdict = replay_case(test_case, Effort::quick);
  INFO(name_of(a.type) << " [" << to_text(a.shape) << "] [" << to_text(b.shape)
                       << "]: " << verdict.reason);
  REQUIRE(verdict.status != Verdict::failed);
}

Array small_numbers(Type type, const Ints& shape, Random& random) {
  Array array(type, shape);
  for (Int i = 0; i < array.count(); ++i) {
    const Int value = random.between(-100, 100);
    array.set(
        i, is_float(type) ? from_real(type, static_cast<double>(value)) : static_cast<Bits>(value));
  }
  return array;
}

TEST_CASE("either input may have one element for each short row", "[sub]") {
  Random random(1);
  for (const Type type : {Type::i8, Type::i16, Type::f32}) {
    const auto width = static_cast<Int>(width_of(type));
    for (Int columns = 2; columns * width <= 68; columns += columns < 9 ? 1 : 4) {
      // Enough for several tiles, on a host too.
      const Int rows = 2200 / (columns * width) + random.below(4);
      const Array whole = small_numbers(type, {rows, columns}, random);
      const Array column = small_numbers(type, {rows, 1}, random);
      check("sub", whole, column);
      check("sub", column, whole);
    }
  }
}

TEST_CASE("halves are widened exactly and rounded once, at every exponent", "[mul]") {
  // Boards are emulated, and get a sample.
  constexpr Int kStep = sizeof(void*) > 4 ? 1 : 17;
  constexpr Int kCount = 1024;
  for (const Type type : {Type::f16, Type::bf16}) {
    for (Int first = 0; first < 65536; first += kCount * kStep) {
      Array halves(type, {kCount});
      for (Int i = 0; i < kCount; ++i) {
        halves.set_integer(i, first + i * kStep);
        if (std::fabs(halves.real(i)) < 0x1p-126) halves.set(i, 0);
      }
      // Many of these products are ties.
      for (const double factor : {0.75, 1.5}) {
        Array scalar(type, {});
        scalar.set(0, from_real(type, factor));
        check("mul", halves, scalar);
      }
    }
  }
}

}  // namespace
}  // namespace pluck::test
