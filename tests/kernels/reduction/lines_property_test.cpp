// SPDX-License-Identifier: Apache-2.0
// The reductions pick a loop by the length, number and layout of their lines. These tests cross
// the limits between those loops.
#include <pluck/cumsum.h>
#include <pluck/extremes.h>
#include <pluck/softmax.h>

#include <cstdint>
#include <vector>

#include "tests/reference/edge_values.h"
#include "tests/support/catch.h"

namespace pluck::test {
namespace {

#if defined(__arm__) && !defined(__linux__)
constexpr Int kTrials = 150;
#else
constexpr Int kTrials = 600;
#endif

struct Lines {
  Int count, length, line_stride, stride, first;
};

Lines random_lines(Random& random) {
  Lines lines{};
  const bool is_long = random.one_in(3);
  lines.length =
      is_long
          ? random.pick<Int>({random.between(40, 300), random.between(250, 1100)})
          : random.pick<Int>({random.between(2, 4), random.between(1, 8), random.between(1, 70)});
  const bool are_rows = !random.one_in(3);
  lines.count = random.between(1, is_long ? (are_rows ? 2 : 40) : 150);
  const Int gap = random.pick<Int>({0, 0, 0, 1, 4});
  lines.stride = are_rows ? 1 : lines.count + gap;
  lines.line_stride = are_rows ? lines.length + gap : 1;
  lines.first = random.below(4);
  if (random.one_in(6)) {
    lines.first += (lines.length - 1) * lines.stride;
    lines.stride = -lines.stride;
  }
  return lines;
}

Int expected_position(const Array& data, const Lines& lines, Int line, int direction, bool last) {
  const Int first = lines.first + line * lines.line_stride;
  Int winner = 0;
  Bits best = data.get(first);
  for (Int i = 1; i < lines.length; ++i) {
    const Bits value = data.get(first + i * lines.stride);
    const bool has_nan = is_nan(data.type, value) || is_nan(data.type, best);
    if (compare(data.type, value, best) * (has_nan ? 1 : direction) < (last ? 0 : 1)) continue;
    winner = i;
    best = value;
  }
  return winner;
}

Tensor fixed_tensor(Array& array, const Shape& shape) {
  return Tensor::fixed({array.bytes.data(), static_cast<Dtype>(array.type), to_size(array.count())},
                       shape);
}

// The results lie `gap` elements apart, from element `gap - 1` on.
void check_search(const Array& data, const Lines& lines, int direction, bool last, Type index_type,
                  std::ptrdiff_t gap) {
  const auto count = static_cast<std::ptrdiff_t>(lines.count);
  const Array no_indices(index_type, {lines.count, gap}), no_values(data.type, {lines.count, gap});
  Array indices = no_indices, values = no_values;
  for (Int line = 0; line < lines.count; ++line) {
    const Int position = expected_position(data, lines, line, direction, last);
    indices.set(line * gap + gap - 1, static_cast<Bits>(position));
    values.set(line * gap + gap - 1,
               data.get(lines.first + line * lines.line_stride + position * lines.stride));
  }
  const TensorView view(buffer_of(data), {lines.count, lines.length},
                        {lines.line_stride, lines.stride},
                        static_cast<std::ptrdiff_t>(lines.first));
  const auto results = [&](Array& all) {
    return fixed_tensor(all, {count, gap}).select(1, gap - 1);
  };
  const auto options = ExtremeOptions().set_select_last(last);
  for (const Isa isa : {best_isa(), Isa::sse2}) {
    KernelContext ctx;
    if (!ctx.set_isa(isa)) continue;
    Array found = no_indices, alone = no_values, found_too = no_indices, paired = no_values;
    (direction > 0 ? argmax_out : argmin_out)(ctx, view, 1, results(found), options);
    const auto extreme_out = direction > 0 ? max_out : min_out;
    extreme_out(ctx, view, 1, results(alone), none, options);
    extreme_out(ctx, view, 1, results(paired), results(found_too), options);
    if (ctx.error() == Error::dtype_not_built) return;
    REQUIRE(ctx.ok());
    REQUIRE((found.bytes == indices.bytes && found_too.bytes == indices.bytes));
    REQUIRE((alone.bytes == values.bytes && paired.bytes == values.bytes));
  }
}

TEST_CASE("The extremes agree with a plain loop on every path", "[argmax][argmin][max][min]") {
  Random random(hash_of("extreme paths"));
  for (Int trial = 0; trial < kTrials * kTypeCount / 2; ++trial) {
    const Lines lines = random_lines(random);
    const Int reach = (lines.stride > 0 ? lines.stride : 0) * (lines.length - 1);
    const Type common = random.pick({Type::i8, Type::u8, Type::i16, Type::f32});
    Array data(trial % 2 == 0 ? common : static_cast<Type>(trial / 2 % kTypeCount),
               {lines.first + (lines.count - 1) * lines.line_stride + reach + 1});
    fill_with_edges(data, random);
    // One NaN sends a whole block of floats to the careful loop.
    for (Int i = random.one_in(2) ? data.count() : 0; i-- > 0;) {
      if (is_nan(data.type, data.get(i))) data.set(i, 0);
    }
    const int direction = random.pick({1, -1});
    const bool last = random.one_in(3);
    CAPTURE(trial, name_of(data.type), lines.count, lines.length, lines.stride, direction, last);
    const Type index_type =
        random.pick({lines.length <= 256 ? Type::u8 : Type::i16, Type::i32, Type::i64});
    check_search(data, lines, direction, last, index_type, random.one_in(5) ? 2 : 1);
  }
}

// Lines of `length` as dense rows or columns. `alone` gets each line by itself, and with gaps, so
// that it takes the simplest loop; `together` gets all at once, in place if it can.
template <class Kernel>
void check_lines_together(Random& random, Type type, Type result, Int longest, Kernel kernel) {
  const auto length = static_cast<std::ptrdiff_t>(
      random.pick<Int>({random.between(1, 4), random.between(1, longest)}));
  const auto count = static_cast<std::ptrdiff_t>(random.between(1, length > 8 ? 20 : 150));
  const int axis = random.pick({0, 1});
  const Shape shape = axis == 0 ? Shape{length, count} : Shape{count, length};
  Array data(type, {length * count}), spaced(result, {length * count, 2});
  fill_with_edges(data, random);
  for (Int i = is_floating(static_cast<Dtype>(type)) ? data.count() : 0; i-- > 0;) {
    if (!random.one_in(50))
      data.set(i, from_real(type, static_cast<double>(random.below(99)) / 7 - 9));
  }
  KernelContext ctx;
  const Tensor gaps = fixed_tensor(spaced, {shape[0], shape[1], 2}).select(2, 0);
  for (std::ptrdiff_t line = 0; line < count; ++line) {
    kernel(ctx, fixed_tensor(data, shape).select(1 - axis, line), 0, gaps.select(1 - axis, line));
  }
  Array alone(result, {length * count});
  for (Int i = 0; i < alone.count(); ++i) alone.set_computed(i, spaced.get(2 * i));
  for (const Isa isa : {best_isa(), Isa::sse2}) {
    if (!ctx.set_isa(isa)) continue;
    Array together = type == result ? data : Array(result, {length * count});
    kernel(ctx, fixed_tensor(type == result ? together : data, shape), axis,
           fixed_tensor(together, shape));
    if (ctx.error() == Error::dtype_not_built) return;
    CAPTURE(name_of(type), name_of(result), length, count, axis);
    REQUIRE(ctx.ok());
    REQUIRE(first_difference(alone, together).empty());
  }
}

TEST_CASE("cumsum gives many lines at once the sums that it gives each alone", "[cumsum]") {
  Random random(hash_of("sum paths"));
  for (Int trial = 0; trial < 4 * kTrials; ++trial) {
    const auto type = static_cast<Type>(trial % kTypeCount);
    const bool keeps =
        is_floating(static_cast<Dtype>(type)) || (trial % 3 == 0 && type != Type::boolean);
    const auto options =
        CumsumOptions().set_exclusive(random.one_in(3)).set_reverse(random.one_in(3));
    check_lines_together(random, type, keeps ? type : Type::i32, 40,
                         [&](KernelContext& ctx, const TensorView& data, int axis, Tensor out) {
                           cumsum_out(ctx, data, axis, out, options);
                         });
  }
}

TEST_CASE("softmax gives many lines at once the bits that it gives each alone", "[softmax]") {
  Random random(hash_of("softmax paths"));
  for (Int trial = 0; trial < kTrials; ++trial) {
    const Type type = random.pick({Type::f32, Type::f32, Type::i8, Type::u8, Type::f16});
    check_lines_together(random, type, Type::f32, 140,
                         [](KernelContext& ctx, const TensorView& data, int axis, Tensor out) {
                           softmax_out(ctx, data, {}, out, {axis, 8});
                         });
  }
}

}  // namespace
}  // namespace pluck::test
