// argmax and cumsum pick a loop by the length, number and layout of their lines. These tests cross
// the limits between those loops.
#include <pluck/cumsum.h>
#include <pluck/extremes.h>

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
  lines.length = is_long ? random.pick<Int>({random.between(40, 300), random.between(250, 1100)})
                         : random.pick<Int>({random.between(1, 8), random.between(1, 70)});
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

template <class Index>
void check_search(const Array& data, const Lines& lines, int direction, bool last) {
  std::vector<Index> expected(to_size(lines.count));
  for (Int line = 0; line < lines.count; ++line) {
    expected[to_size(line)] =
        static_cast<Index>(expected_position(data, lines, line, direction, last));
  }
  const TensorView view(buffer_of(data), {lines.count, lines.length},
                        {lines.line_stride, lines.stride},
                        static_cast<std::ptrdiff_t>(lines.first));
  for (const Isa isa : {best_isa(), Isa::sse2}) {
    KernelContext ctx;
    if (!ctx.set_isa(isa)) continue;
    std::vector<Index> found(expected.size(), -1);
    (direction > 0 ? argmax_out : argmin_out)(ctx, view, 1,
                                              Tensor::room(found.data(), found.size()),
                                              ExtremeOptions().set_select_last(last));
    if (ctx.error() == Error::dtype_not_built) return;
    REQUIRE(ctx.ok());
    REQUIRE(found == expected);
  }
}

TEST_CASE("argmax and argmin agree with a plain loop on every path", "[argmax][argmin]") {
  Random random(hash_of("extreme paths"));
  for (Int trial = 0; trial < kTrials * kTypeCount / 4; ++trial) {
    const Lines lines = random_lines(random);
    const Int reach = (lines.stride > 0 ? lines.stride : 0) * (lines.length - 1);
    Array data(static_cast<Type>(trial % kTypeCount),
               {lines.first + (lines.count - 1) * lines.line_stride + reach + 1});
    fill_with_edges(data, random);
    const int direction = random.pick({1, -1});
    const bool last = random.one_in(2);
    CAPTURE(trial, name_of(data.type), lines.count, lines.length, lines.stride, direction, last);
    if (random.one_in(4)) {
      check_search<std::int16_t>(data, lines, direction, last);
    } else {
      check_search<std::ptrdiff_t>(data, lines, direction, last);
    }
  }
}

TEST_CASE("cumsum gives many lines at once the sums that it gives each alone", "[cumsum]") {
  Random random(hash_of("sum paths"));
  for (Int trial = 0; trial < kTrials / 4; ++trial) {
    const Int lines = random.between(1, 300);
    Array data(static_cast<Type>(1 + trial % (kTypeCount - 1)), {random.between(1, 4), lines});
    fill_with_edges(data, random);
    const TensorView view(buffer_of(data), {data.size(0), lines});
    const auto fixed = [&](Array& sums) {
      return Tensor::fixed({sums.bytes.data(), view.dtype(), to_size(sums.count())}, view.shape());
    };
    const auto options =
        CumsumOptions().set_exclusive(random.one_in(2)).set_reverse(random.one_in(2));
    KernelContext ctx;
    Array alone = data;
    for (std::ptrdiff_t line = 0; line < lines; ++line) {
      cumsum_out(ctx, view.select(1, line), 0, fixed(alone).select(1, line), options);
    }
    for (Int i = 0; i < alone.count(); ++i) alone.set_computed(i, alone.get(i));
    Array together = data;
    cumsum_out(ctx, fixed(together), 0, fixed(together), options);
    if (ctx.error() == Error::dtype_not_built) continue;
    CAPTURE(trial, name_of(data.type), lines);
    REQUIRE(ctx.ok());
    REQUIRE(first_difference(alone, together).empty());
  }
}

}  // namespace
}  // namespace pluck::test
