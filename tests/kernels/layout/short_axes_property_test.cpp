// SPDX-License-Identifier: Apache-2.0
// Short runs and few channels have loops of their own, for each count and width. Random calls are
// too small to fill their vectors.

#include "tests/reference/model.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"
#include "tests/support/replay.h"

namespace pluck::test {
namespace {

// The replays put each tensor in several layouts, among them slices of wider ones.
void check(const char* kernel, Type type, const Ints& shape, Random& random) {
  Array data(type, shape);
  for (Int i = 0, count = data.count(); i < count; ++i) data.set(i, random.bits());
  Call call{kernel, {}, {data}, {{true, type}}};
  if (shape.size() == 3) call.set("perm", "0,2,1");
  const Verdict verdict = replay_case({kernel, call, evaluate(call)}, Effort::full);
  INFO(kernel << " of " << to_text(shape) << ": " << verdict.reason);
  REQUIRE(verdict.status != Verdict::failed);
}

TEST_CASE("channels to and from planes", "[transpose][short_axes]") {
  Random random(1);
  for (const Type type : {Type::u8, Type::i16, Type::f32}) {
    for (const Int channels : {2, 3, 4, 5}) {
      for (const Int pixels : {3, 4, 9, 16, 23, 32, 67}) {
        check("transpose", type, {random.between(1, 3), channels, pixels}, random);
        check("transpose", type, {random.between(1, 3), pixels, channels}, random);
      }
    }
  }
}

TEST_CASE("copies of short rows", "[copy][short_axes]") {
  Random random(2);
  for (const Type type : {Type::u8, Type::i16, Type::f32, Type::i64}) {
    for (const Int columns : {1, 2, 3, 4, 5, 6, 7, 8, 9, 16, 17, 33, 49}) {
      check("copy", type, {random.between(2, 200 / columns), columns}, random);
    }
  }
}

}  // namespace
}  // namespace pluck::test
