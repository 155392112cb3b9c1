// SPDX-License-Identifier: Apache-2.0
// The ordering kernels change method with the length of a line, k and the scratch. Random calls are
// too short to reach most of those methods, or the inputs that defeat them.
#include <pluck/ordering.h>

#include <algorithm>

#include "tests/reference/model.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"
#include "tests/support/replay.h"

namespace pluck::test {
namespace {

enum class Pattern {
  bits,
  few_values,
  specials,
  negative,
  rising,
  organ_pipe,
  periodic_peaks,
  hidden_rise,
  last_bits
};
constexpr int kPatterns = 9;

Bits number(Type type, Int value) {
  return is_float(type) ? from_real(type, static_cast<double>(value)) : static_cast<Bits>(value);
}

Bits element(Pattern pattern, Type type, Int i, Int count, Random& random) {
  const Bits sign = random.one_in(2) ? sign_bit(type) : 0;
  const Bits top = is_float(type) ? infinity_bits(type) : sign_bit(type) - 2;
  switch (pattern) {
    case Pattern::few_values: return number(type, random.between(-2, 2));
    case Pattern::specials:
      return sign | random.pick<Bits>({0, 1, top - 1, top, top + 1, sign_bit(type) - 1});
    case Pattern::negative: return number(type, -random.below(100));
    case Pattern::rising: return number(type, i * 120 / count);
    case Pattern::organ_pipe: return number(type, std::min(i, count - i));
    case Pattern::periodic_peaks:
      // A sample of every 15th element from the end sees only peaks, and so aims too high.
      return number(type, (count - 1 - i) % 15 == 0 ? 50 + i * 70 / count : random.below(50));
    case Pattern::hidden_rise:
      // Neither such a sample nor the maxima of vector lanes see the rise.
      return number(type, (count - 1 - i) % 15 == 0 || i % 16 > 1 ? 0 : i * 120 / count);
    case Pattern::last_bits: return sign | (number(type, 1) + static_cast<Bits>(random.below(40)));
    default: return random.bits();
  }
}

Array data_of(Type type, const Ints& shape, Random& random, Pattern pattern) {
  Array data(type, shape);
  for (Int i = 0; i < data.count(); ++i) {
    data.set(i, element(pattern, type, i, data.count(), random));
  }
  return data;
}

void check_call(const Call& call) {
  const Case test_case = {call.kernel, call, evaluate(call)};
  REQUIRE(test_case.expected.error.empty());
  const Verdict verdict = replay_case(test_case);
  if (verdict.status == Verdict::failed) FAIL(verdict.reason << "\n" << to_text(test_case));
}

// Calls `visit(call, length)` with data of each dtype and shape, and some choice of outputs.
template <class Visit>
void each_call(const char* kernel, std::initializer_list<Ints> shapes, Visit visit) {
  Random random(hash_of(kernel));
  for (int number = 0; number < kTypeCount; ++number) {
    const auto type = static_cast<Type>(number);
    for (const Ints& shape : shapes) {
      const Int wanted = random.below(4);
      const Type index = random.pick({Type::i16, Type::i32, Type::i64});
      const auto pattern = static_cast<Pattern>(random.below(kPatterns));
      Call call = {kernel,
                   {},
                   {data_of(type, shape, random, pattern)},
                   {{wanted != 0, type}, {wanted != 1, index}}};
      visit(call, shape.back(), random);
      check_call(call);
    }
  }
}

TEST_CASE("topk of long lines and of many short ones", "[long][topk]") {
  each_call(
      "topk",
      {{600}, {1000}, {1500}, {2, 700}, {19, 70}, {2, 9, 17}, {11, 200}, {13, 5}, {9, 33}, {2000}},
      [](Call& call, Int length, Random& random) {
        call.set("k", std::min(length, random.pick<Int>({1, 3, 5, 8, 13, 17, 30, 45, 600})));
        call.set("largest", random.below(2));
      });
}

TEST_CASE("topk_above of many elements", "[long][topk_above]") {
  each_call("topk_above", {{700}, {3, 5, 90}, {40}, {1500}},
            [](Call& call, Int /*length*/, Random& random) {
              call.set("k", random.pick<Int>({4, 30, 100, 2000}));
              call.set_real("threshold", random.pick({-1e300, -50.5, -1.0, 0.0, 1e-320, 60.0}));
            });
}

// Lengths around those of whole vectors and blocks, and each k at which the method changes.
TEST_CASE("the best few of adjacent elements, in every pattern", "[long][topk][topk_above]") {
  Random random(hash_of("best few"));
  for (const Type type : {Type::i8, Type::u8, Type::i16, Type::u16, Type::f32}) {
    for (int pattern = 0; pattern < kPatterns; ++pattern) {
      for (const Int length : {32, 49, 127, 257, 520, 1100}) {
        const Array data = data_of(type, {length}, random, static_cast<Pattern>(pattern));
        const Int k = std::min(length, random.pick<Int>({1, 3, 4, 8, 21, 40, 41, 50, 51}));
        const bool is_above = random.one_in(3);
        Call call = {
            is_above ? "topk_above" : "topk", {}, {data}, {{true, type}, {true, Type::i32}}};
        call.set("k", k);
        if (is_above) {
          call.set_real("threshold", random.pick({-1e300, -50.5, 0.0, 1.5, 60.0, 126.9, 255.0}));
        } else {
          call.set("largest", random.below(2));
        }
        check_call(call);
      }
    }
  }
}

TEST_CASE("topk of a rise that ends in NaNs, whose blocks make NaN the bound", "[long][topk]") {
  for (const Int length : {200, 520}) {
    Array data(Type::f32, {length});
    for (Int i = 0; i < length; ++i) {
      const Bits nan = (i % 2 != 0 ? sign_bit(Type::f32) : 0) | (infinity_bits(Type::f32) + 1);
      const Bits unsampled = i > length / 2 && i % 7 == 0 ? nan : number(Type::f32, i);
      data.set(i, (length - 1 - i) % 15 == 0 ? 0 : unsampled);
    }
    Call call = {"topk", {}, {data}, {{true, Type::f32}, {true, Type::i32}}};
    call.set("k", 3);
    check_call(call);
  }
}

TEST_CASE("bytes are sorted and selected by counting", "[long][sort][kthvalue]") {
  Random random(hash_of("counting"));
  for (int pattern = 0; pattern < kPatterns; ++pattern) {
    for (const Int length : {30, 32, 47, 333}) {
      const Type type = random.pick({Type::i8, Type::u8});
      const Type index = random.pick({length < 256 ? Type::u8 : Type::i16, Type::i32, Type::i64});
      const Int wanted = random.below(3);
      const Array data = data_of(type, {2, length}, random, static_cast<Pattern>(pattern));
      Call sort = {"sort", {}, {data}, {{wanted != 0, type}, {wanted != 1, index}}};
      Call select = {"kthvalue", {}, sort.inputs, sort.outputs};
      sort.set("descending", random.below(2));
      select.set("k", random.between(11, length));
      check_call(sort);
      check_call(select);
    }
  }
}

TEST_CASE("sort of long lines and of many short ones", "[long][sort]") {
  each_call(
      "sort", {{4100}, {3, 300}, {17, 11}, {9, 3}, {10, 16}, {8, 60}, {200}},
      [](Call& call, Int /*length*/, Random& random) { call.set("descending", random.below(2)); });
}

TEST_CASE("sort of bare 32-bit values, with and without ties of unequal bits", "[long][sort]") {
  Random random(hash_of("bare values"));
  for (const Type type : {Type::f32, Type::i32, Type::u32}) {
    for (const Int length : {47, 48, 64, 65, 131, 256, 500, 1025}) {
      Array data(type, {2, length});
      for (Int i = 0; i < data.count(); ++i) {
        // Without the exponent's lowest bit, no float is a NaN.
        data.set(i, random.bits() & (is_float(type) ? 0xFF7FFFFF : 0xFFFFFFFF));
      }
      data.set(1, is_float(type) ? infinity_bits(type) : 0x7FFFFFFF);
      // Only the second line has them.
      const Bits tie = random.pick<Bits>({0, 0x7FC00000});
      for (Int i = 1; i <= 6; ++i)
        data.set(2 * length - 7 * i, tie | (i % 2 != 0 ? sign_bit(type) : 0));
      Call call = {"sort", {}, {data}, {{true, type}, {false, Type::i32}}};
      call.set("descending", length % 2);
      check_call(call);
    }
  }
}

TEST_CASE("kthvalue of long lines and of many short ones", "[long][kthvalue]") {
  each_call("kthvalue", {{900}, {2, 300}, {3, 130}, {9, 25}, {2, 60}, {10, 17}, {500}},
            [](Call& call, Int length, Random& random) {
              call.set("k", random.pick<Int>({1, 16, 17, length / 2, length}));
            });
}

TEST_CASE("nms of many boxes, in every pattern of scores", "[long][nms]") {
  Random random(hash_of("many boxes"));
  for (int pattern = 0; pattern < kPatterns; ++pattern) {
    for (const Type type : {Type::f32, Type::f16, Type::i8}) {
      const Int count = random.between(65, 90);
      Array boxes(Type::f32, {count, 4});
      for (Int i = 0; i < boxes.count(); ++i) boxes.set(i, number(Type::f32, random.below(30)));
      Array scores = data_of(type, {count}, random, static_cast<Pattern>(pattern));
      // Once, every score is a NaN.
      for (Int i = 0; pattern == 0 && type == Type::f16 && i < count; ++i) scores.set(i, 0x7E00);
      Call call = {"nms", {}, {boxes, scores}, {{true, Type::i32}}};
      call.set_real("iou_threshold", 0.3);
      check_call(call);
    }
  }
}

TEST_CASE("unique of many elements", "[long][unique]") {
  each_call("unique", {{500}, {3, 4, 30}}, [](Call& call, Int /*length*/, Random& random) {
    call.outputs[0].given = true;
    call.outputs.resize(4, {true, Type::i32});
    call.set("sorted", random.below(2));
  });
}

TEST_CASE("unique values and counts of labels", "[long][unique]") {
  each_call(
      "unique", {{12}, {40}, {300}, {2, 350}}, [](Call& call, Int /*length*/, Random& random) {
        const Type type = call.outputs[0].type;
        call.outputs = {
            {true, type}, {false, Type::i32}, {false, Type::i32}, {!random.one_in(4), Type::i16}};
      });
}

TEST_CASE("lines that share out their scratch between threads stay apart", "[long][sort]") {
  constexpr std::ptrdiff_t kLines = 7;
  constexpr std::ptrdiff_t kLength = 300;
  std::vector<std::int32_t> data(kLines * kLength);
  for (std::size_t i = 0; i < data.size(); ++i) data[i] = -static_cast<std::int32_t>(i % kLength);
  const TensorView view(ConstBuffer(data.data(), data.size()), {kLines, kLength});
  const std::size_t best = sort_scratch(view).best;

  int chunks = 0;
  Executor executor;
  executor.self = &chunks;
  executor.concurrency = 4;
  executor.min_chunk_cost = 1;
  executor.run = [](void* self, int count, Executor::Task task, void* closure) {
    *static_cast<int*>(self) = count;
    while (count-- > 0) task(closure, count);
  };
  std::vector<unsigned char> scratch(4 * best, 0xA5);
  std::vector<std::int32_t> order(data.size());
  KernelContext ctx(scratch.data(), 3 * best);
  const Error error =
      sort_out(ctx.set_executor(&executor), view, none, Tensor::room(order.data(), order.size()));
  if (error == Error::dtype_not_built) return;
  REQUIRE(error == Error::ok);
  CHECK(chunks == (PLUCK_PREFER_SIZE ? 0 : 3));
  for (std::size_t i = 0; i < order.size(); ++i) REQUIRE(order[i] == kLength - 1 + data[i]);
  CHECK(std::all_of(scratch.begin() + static_cast<std::ptrdiff_t>(3 * best), scratch.end(),
                    [](unsigned char byte) { return byte == 0xA5; }));
}

TEST_CASE("a huge broadcast view is ordered at once", "[long][topk][topk_above][kthvalue]") {
  constexpr std::int32_t kRepeats = 1 << 29;
  const std::int8_t row[] = {3, 9, 5};
  const TensorView columns = TensorView(row, {3}).broadcast({kRepeats, 3});
  std::int32_t found[6] = {};
  KernelContext ctx;
  REQUIRE(topk_above_out(ctx, columns, 3, 4.0, none, Tensor::room(found)) == Error::ok);
  CHECK(Ints(found, found + 3) == Ints{1, 4, 7});
  REQUIRE(topk_out(ctx, columns, 2, none, Tensor::room(found), TopkOptions().set_axis(0)) ==
          Error::ok);
  CHECK(Ints(found, found + 6) == Ints{0, 0, 0, 1, 1, 1});
  REQUIRE(kthvalue_out(ctx, columns, kRepeats, none, Tensor::room(found),
                       KthvalueOptions().set_axis(0)) == Error::ok);
  CHECK(Ints(found, found + 3) == Ints(3, kRepeats - 1));
}

}  // namespace
}  // namespace pluck::test
