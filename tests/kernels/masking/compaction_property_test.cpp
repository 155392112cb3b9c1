// SPDX-License-Identifier: Apache-2.0
// The compaction kernels hand their hits over in batches of bounded size and reach, and choose
// loops by how dense the hits are. Small random calls meet none of those limits; these calls do.

#include "tests/reference/model.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"
#include "tests/support/replay.h"

namespace pluck::test {
namespace {

#if defined(__arm__) && !defined(__linux__)
constexpr Int kTrials = 24;
constexpr Int kElements = 700;
#else
constexpr Int kTrials = 60;
constexpr Int kElements = 5000;
#endif

// About `count` elements, in long and short axes.
Ints random_shape(Random& random, Int count) {
  Ints sizes;
  for (Int axes = random.below(4); axes > 0; --axes) {
    sizes.push_back(random.pick<Int>({1, 2, 3, 7, random.between(1, 70)}));
    if (sizes.back() > count) sizes.back() = count;
    count /= sizes.back();
  }
  sizes.push_back(count);
  Ints shape;
  for (const Int axis : random.permutation(static_cast<Int>(sizes.size()))) {
    shape.push_back(sizes[to_size(axis)]);
  }
  return shape;
}

Type random_type(Random& random) {
  return random.one_in(3) ? Type::f32 : static_cast<Type>(random.below(kTypeCount));
}

// Stretches with no, few, many or only hits. A hit may be any one bit, so floats get -0 too.
Array with_hits(Type type, const Ints& shape, Random& random) {
  Array array(type, shape);
  const auto bits = static_cast<Int>(8 * width_of(type));
  Int odds = 0;
  for (Int i = 0, count = array.count(); i < count; ++i) {
    if (i == 0 || random.one_in(count / 2 + 1)) odds = random.pick<Int>({0, 1, 2, 2, 9, 50});
    if (odds != 0 && random.one_in(odds)) array.set(i, Bits{1} << random.below(bits));
  }
  return array;
}

Array random_values(Type type, const Ints& shape, Random& random) {
  Array array(type, shape);
  for (Int i = 0, count = array.count(); i < count; ++i) array.set(i, random.bits());
  return array;
}

// A mask that broadcasts to `shape`.
Array random_mask(Ints shape, Random& random) {
  for (Int& size : shape) size = random.one_in(4) ? 1 : size;
  return with_hits(Type::u8, shape, random);
}

void check(const Call& call, Effort effort = Effort::full) {
  const Case test_case{call.kernel, call, evaluate(call)};
  REQUIRE(test_case.expected.error.empty());
  const Verdict verdict = replay_case(test_case, effort);
  INFO(call.kernel << " of " << to_text(call.inputs[0].shape) << ": " << verdict.reason);
  REQUIRE(verdict.status != Verdict::failed);
}

TEST_CASE("nonzero over many batches", "[nonzero][batches]") {
  Random random(1);
  for (Int trial = 0; trial < kTrials; ++trial) {
    const Array data = with_hits(random_type(random), random_shape(random, kElements), random);
    const Type index = random.pick({Type::i16, Type::i32, Type::i32, Type::i64});
    Call call{"nonzero", {}, {data}, {{true, index}, {random.one_in(2), Type::i32}}};
    if (random.one_in(3)) call.set("layout", "columns");
    if (random.one_in(4)) call.set("size", random.below(kElements));
    check(call);
  }
}

TEST_CASE("masks over many batches", "[masked_select][compress][masked_scatter][batches]") {
  Random random(2);
  for (Int trial = 0; trial < kTrials; ++trial) {
    const Type type = random_type(random);
    const Array data = random_values(type, random_shape(random, kElements), random);
    check({"masked_select", {}, {data, random_mask(data.shape, random)}, {{true, type}}});

    const Array source = random_values(type, {2, 5, data.count() / 10 + 1}, random);
    check({"masked_scatter", {}, {data, random_mask(data.shape, random), source}, {{true, type}}});

    const Int axis = random.between(-1, data.rank() - 1);
    const Int length = (axis < 0 ? data.count() : data.size(axis)) - random.below(2);
    Call compress{"compress", {}, {data, with_hits(Type::i8, {length}, random)}, {{true, type}}};
    if (axis >= 0) compress.set("axis", axis);
    check(compress);
  }
}

TEST_CASE("runs over many batches", "[unique_consecutive][batches]") {
  Random random(3);
  for (Int trial = 0; trial < kTrials; ++trial) {
    Array data = with_hits(random_type(random), random_shape(random, kElements), random);
    for (Int i = 0; is_float(data.type) && i < 40; ++i) {
      data.set(i, infinity_bits(data.type) | (random.bits() & (sign_bit(data.type) | 3)));
    }
    check({"unique_consecutive", {}, {data}, {{true, data.type}, {!random.one_in(3), Type::i32}}});
  }
}

// Direct passes go by words or vectors, with loose elements at both ends.
TEST_CASE("dense lines of every short length", "[nonzero][compress][batches]") {
  Random random(4);
  for (Int length = 1; length <= 70; ++length) {
    const Type type = random.pick({Type::u8, Type::i16, Type::i32, Type::f32});
    const Array data = with_hits(type, {length}, random);
    const Array mask = with_hits(Type::u8, {length}, random);
    check({"masked_select", {}, {data, mask}, {{true, type}}});
    check({"masked_scatter",
           {},
           {data, mask, random_values(type, {length}, random)},
           {{true, type}}});
    check({"unique_consecutive", {}, {data}, {{true, type}, {length % 5 != 0, Type::i32}}});

    const Ints rows = {random.between(1, 30), length / 2 + 1};
    Call compress{"compress",
                  {},
                  {random_values(type, rows, random), with_hits(Type::u8, {rows[0]}, random)},
                  {{true, type}}};
    compress.set("axis", 0);
    check(compress);

    const Ints shape = {random.between(1, 3), length, random.between(1, 3)};
    const Type index = random.pick({Type::i16, Type::i32});
    check({"nonzero", {}, {with_hits(type, shape, random)}, {{true, index}, {false, Type::i32}}});
  }
}

TEST_CASE("hits further apart than a batch reaches", "[batches]") {
  for (const Ints& shape : {Ints{70000}, Ints{1, 70000}, Ints{2, 35000}, Ints{35000, 2, 1}}) {
    Array data(Type::i8, shape);
    for (const Int i : {0, 32767, 32768, 34999, 35000, 65535, 65536, 69999}) data.set(i, 1);
    check({"nonzero", {}, {data}, {{true, Type::i32}, {false, Type::i32}}}, Effort::quick);
    if (shape.size() > 1) continue;
    check({"masked_select", {}, {data, data}, {{true, Type::i8}}}, Effort::quick);
    check({"unique_consecutive", {}, {data}, {{true, Type::i8}, {true, Type::i32}}}, Effort::quick);
  }
}

}  // namespace
}  // namespace pluck::test
