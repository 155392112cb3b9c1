// SPDX-License-Identifier: Apache-2.0
// The elementwise kernels join short rows and move whole ones. Small random calls seldom have the
// shapes for that; these calls do.

#include "tests/reference/quantized.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"
#include "tests/support/replay.h"

namespace pluck::test {
namespace {

#if defined(__arm__) && !defined(__linux__)
constexpr Int kTrials = 150;
#else
constexpr Int kTrials = 600;
#endif

void check(const Call& call) {
  const Case test_case{call.kernel, call, evaluate(call)};
  REQUIRE(test_case.expected.error.empty());
  const Verdict verdict = replay_case(test_case, Effort::full);
  INFO(call.kernel << " of " << to_text(call.inputs[0].shape) << ": " << verdict.reason);
  REQUIRE(verdict.status != Verdict::failed);
}

Ints random_rows(Random& random) {
  const Int columns = random.pick<Int>({2, 3, 4, random.between(1, 17), random.between(1, 70)});
  return {random.between(1, 2), random.between(1, 4 + 300 / columns), columns};
}

// `shape`, or one row of it, or one element for each row, or some other part.
Ints part_of(const Ints& shape, Random& random) {
  const Int rows = shape[1], columns = shape[2];
  return random.pick<Ints>(
      {shape, shape, {columns}, {1, columns}, {shape[0], rows, 1}, {}, {rows, 1}, {rows, columns}});
}

Type random_type(Random& random) {
  return random.pick(
      {Type::i8, Type::u8, Type::i16, Type::f32, static_cast<Type>(random.below(kTypeCount))});
}

// Half of the elements are next to zero or to the sign bit, so that pairs are often equal.
Array random_values(Type type, const Ints& shape, Random& random) {
  Array array(type, shape);
  for (Int i = 0, count = array.count(); i < count; ++i) {
    array.set(i, random.bits() & (random.one_in(2) ? sign_bit(type) | 1 : ~Bits{0}));
  }
  return array;
}

TEST_CASE("rows that share an input", "[compare][where][rows]") {
  Random random(1);
  for (Int trial = 0; trial < kTrials; ++trial) {
    const Ints shape = random_rows(random);
    const Type type = random_type(random);
    const Array a = random_values(type, random.one_in(4) ? part_of(shape, random) : shape, random);
    const Array b = random_values(type, part_of(shape, random), random);
    Call compare{"compare", {}, {a, b}, {{true, Type::boolean}}};
    compare.set("relation", random.pick({"equal", "not_equal", "less", "less_equal", "greater",
                                         "greater_equal"}));
    check(compare);

    Array mask(Type::u8, random.one_in(2) ? Ints{shape[0], shape[1], 1} : part_of(shape, random));
    for (Int i = 0; i < mask.count(); ++i) mask.set(i, random.one_in(2) ? random.bits() : 0);
    check({"where", {}, {mask, a, b}, {{true, type}}});
  }
}

TEST_CASE("rows and channels with their own scales", "[quantize_per_axis][rows]") {
  Random random(2);
  for (Int trial = 0; trial < kTrials / 3; ++trial) {
    const Ints shape = random_rows(random);
    const Int axis = random.between(1, 2);
    const Type integer = random.pick({Type::i8, Type::i8, Type::u8, Type::i16});
    Array scales(Type::f32, {shape[to_size(axis)]});
    for (Int i = 0; i < scales.count(); ++i) {
      set_single(scales, i, static_cast<float>(random.between(1, 999)) / 1000);
    }
    Array reals(Type::f32, shape);
    for (Int i = 0; i < reals.count(); ++i) {
      set_single(reals, i, static_cast<float>(random.between(-9000, 9000)) / 100);
    }
    Call to{"quantize_per_axis", {}, {reals, scales}, {{true, integer}}};
    Call from{"dequantize_per_axis",
              {},
              {random_values(integer, shape, random), scales},
              {{true, Type::f32}}};
    for (Call* call : {&to, &from}) {
      call->set("axis", axis);
      if (random.one_in(3)) call->inputs.push_back(random_values(integer, scales.shape, random));
      check(*call);
    }
  }
}

}  // namespace
}  // namespace pluck::test
