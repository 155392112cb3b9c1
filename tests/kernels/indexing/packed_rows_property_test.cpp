// SPDX-License-Identifier: Apache-2.0
// Dense indexing picks a loop by the size and alignment of its items, the type of its indices and
// the length of its rows. These calls cross the limits between those loops.
#include <algorithm>

#include "tests/reference/generator.h"
#include "tests/reference/model.h"
#include "tests/support/catch.h"
#include "tests/support/replay.h"

namespace pluck::test {
namespace {

#if defined(__arm__) && !defined(__linux__)
constexpr Int kTrials = 400;
#else
constexpr Int kTrials = 1500;
#endif

struct DenseCall : Generator {
  DenseCall(const char* kernel, Random& source) : Generator(kernel, source, {}) {}

  // Element i lies below sizes[i % sizes.size()], but now and then one is just too large.
  Array positions(const Ints& shape, const Ints& sizes) {
    Array array(index_type, shape);
    const Int bad = random.one_in(12) ? random.below(array.count()) : -1;
    for (Int i = 0; i < array.count(); ++i) {
      const Int size = sizes[to_size(i) % sizes.size()];
      array.set_integer(i, i == bad ? size : random.below(size));
    }
    return array;
  }

  void check(Type result) {
    output(result);
    const Case test_case{call.kernel, call, evaluate(call)};
    std::vector<Replay> replays(3);
    replays[1].offset = static_cast<int>(random.between(1, 3));
    replays[2].split = true;
    const Verdict verdict = replay_case(test_case, replays);
    if (verdict.status == Verdict::failed) FAIL(verdict.reason << '\n' << to_text(test_case));
  }

  const Type type = random.pick({Type::i8, Type::i8, Type::i16, Type::i32, Type::f32, Type::i64});
  const Type index_type = random.pick({Type::u8, Type::i16, Type::i32, Type::i64});
};

void check_items(Random& random, Int trial) {
  const char* const kernels[] = {"gather",     "gather_nd", "index",           "scatter_slices",
                                 "scatter_nd", "index_put", "gather_elements", "scatter_elements"};
  const Int number = trial % 8;
  const Int form = number < 6 ? number % 3 : 3;
  const bool scatters = (number >= 3 && number < 6) || number == 7;
  DenseCall g(kernels[number], random);
  const Int width = random.between(1, random.pick<Int>({1, 4, 4, 4, 20, 70, 300}));
  const Int picks = random.between(1, width > 20 ? 5 : random.pick<Int>({2, 9, 40}));
  const Int rows = random.between(1, width > 20 ? 2 : 5);
  const Int high = random.between(1, 4);
  const Int wide = random.between(1, width > 20 ? 3 : 9);

  const Ints shapes[] = {
      {rows, wide, width}, {high, wide, width}, {rows, high, wide, width}, {rows, wide}};
  const Ints picked[] = {{rows, picks, width}, {picks, width}, {rows, picks, width}, {rows, picks}};
  const bool has_triples = form == 1 && random.one_in(3);
  g.input(g.data(g.type, shapes[has_triples ? 2 : form]));
  const Ints axes = has_triples ? Ints{rows, high, wide} : Ints{high, wide};
  const Array updates = g.data(g.type, picked[form]);
  if (form == 2) {
    if (scatters) g.input(updates);
    g.input(g.positions({picks}, {high}));
    g.input(g.positions({picks}, {wide}));
    g.call.set("axes", "1,2");
  } else {
    g.input(form == 1 ? g.positions({picks, has_triples ? 3 : 2}, axes)
                      : g.positions(form == 0 ? Ints{picks} : picked[form], {wide}));
    if (form != 1) g.call.set("axis", 1);
    if (scatters) g.input(updates);
  }
  if (scatters && random.one_in(2)) g.call.set("reduce", "add");
  g.check(g.type);
}

TEST_CASE("dense gathers and scatters agree with the reference", "[indexing]") {
  Random random(hash_of("packed rows"));
  for (Int trial = 0; trial < 4 * kTrials; ++trial) check_items(random, trial);
}

TEST_CASE("dense encodings agree with the reference", "[indexing]") {
  Random random(hash_of("packed encodings"));
  for (Int trial = 0; trial < kTrials; ++trial) {
    const char* const kernels[] = {"one_hot", "bincount", "ravel_index", "unravel_index"};
    DenseCall g(kernels[trial % 4], random);
    const Int count = random.between(1, trial % 4 == 1 ? 600 : 40);
    const Int size = random.between(1, 9);
    if (trial % 4 < 2) {
      g.input(g.positions({count}, {size}));
      g.call.set(trial % 4 == 0 ? "depth" : "size", size);
      if (trial % 4 == 0) g.input(g.data(g.type, {2}));
      if (trial % 4 == 0) g.call.set("axis", 1);
    } else {
      Ints shape{size};
      for (Int more = random.between(1, 4); more > 0; --more) shape.push_back(random.between(1, 7));
      g.input(trial % 4 == 2 ? g.positions({count, static_cast<Int>(shape.size())}, shape)
                             : g.positions({count}, {std::min<Int>(element_count(shape), 255)}));
      g.call.set("shape", to_text(shape));
    }
    g.check(trial % 4 == 0 ? g.type : random.pick({Type::i16, Type::i32, Type::i64}));
  }
}

TEST_CASE("unravel_index is exact up to the limit of its reciprocals", "[indexing]") {
  Random random(hash_of("reciprocals"));
  for (const Int size : {3, 7, 641, 40000, 46340, 46341, 65535}) {
    for (const Int rows : {(Int{1} << 32) / size / size, (Int{1} << 33) / size / size}) {
      DenseCall g("unravel_index", random);
      Array flat(Type::i32, {9});
      const Int last_row = std::min(rows, INT32_MAX / size) - 1;
      for (Int i = 0; i < 9; ++i)
        flat.set_integer(i, last_row * size + (i % 2 == 0 ? size - 1 : 0));
      g.input(flat);
      g.call.set("shape", to_text(Ints{last_row + 1, size}));
      g.check(Type::i32);
    }
  }
}

}  // namespace
}  // namespace pluck::test
