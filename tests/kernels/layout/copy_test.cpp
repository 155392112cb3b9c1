// SPDX-License-Identifier: Apache-2.0
// What random cases are too small to reach: tiles, staging, and the edges of each.
#include <pluck/pluck.h>

#include <cstdint>
#include <vector>

#include "tests/support/catch.h"
#include "tests/support/replay.h"

namespace pluck::test {
namespace {

template <class T>
std::vector<T> scrambled(std::ptrdiff_t count) {
  std::vector<T> values(static_cast<std::size_t>(count));
  std::uint32_t state = 1;
  for (T& value : values) {
    state = state * 1664525U + 1013904223U;
    value = static_cast<T>(std::uint64_t{state} << 24 | state >> 24);
  }
  return values;
}

// Transposes between rows that lie the given number of elements apart, and checks the gaps too.
template <class T>
void check_transpose(int rows, int columns, int from_stride, int to_stride) {
  const std::vector<T> from = scrambled<T>((rows - 1) * from_stride + columns);
  const std::vector<T> blank(static_cast<std::size_t>((columns - 1) * to_stride + rows), 77);
  std::vector<T> expected = blank;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      expected.data()[column * to_stride + row] = from.data()[row * from_stride + column];
    }
  }
  for (const Isa isa : available_isas()) {
    std::vector<T> to = blank;
    KernelContext ctx;
    ctx.set_isa(isa);
    transpose_out(ctx, TensorView(from, {rows, columns}, {from_stride, 1}), {1, 0},
                  Tensor::fixed(to, {columns, rows}, {to_stride, 1}));
    CAPTURE(rows, columns, from_stride, to_stride, isa);
    REQUIRE(ctx.ok());
    REQUIRE((to == expected));
  }
}

TEMPLATE_TEST_CASE("transposes of every kind of tile", "[copy]", std::uint8_t, std::uint16_t,
                   std::uint32_t, std::uint64_t) {
  constexpr int kColliding = 1024 / sizeof(TestType);
  for (const int rows : {2, 3, 4, 5, 8, 15, 16, 21, 33, 68, 127}) {
    for (const int columns : {2, 3, 4, 7, 12, 16, 31, 32, 65, 100}) {
      check_transpose<TestType>(rows, columns, columns, rows);
      check_transpose<TestType>(rows, columns, columns + 4, rows + 1);
      if (rows * columns < 500) continue;
      check_transpose<TestType>(rows, columns, kColliding, rows);
      check_transpose<TestType>(rows, columns, columns, kColliding);
      check_transpose<TestType>(rows, columns, kColliding, kColliding);
    }
  }
  check_transpose<TestType>(1024, 21, 21, 1024);
  check_transpose<TestType>(21, 1024, 1024, 21);
  check_transpose<TestType>(17, 9, 10000, 9400);
}

TEST_CASE("copy broadcasts into a fixed view, and touches nothing around it", "[copy]") {
  for (int length = 1; length <= 70; ++length) {
    const std::vector<std::int16_t> row = scrambled<std::int16_t>(length);
    std::int16_t table[9][72] = {};
    const Tensor window = Tensor::fixed(table, {9, 72}).narrow(1, 1, length);
    KernelContext ctx;
    copy_out(ctx, TensorView(row, {length}), window.narrow(0, 0, 7));
    copy_out(ctx, TensorView(row, {}), window.select(0, 7));
    copy_out(ctx, TensorView(row, {length}), window.select(0, 8).flip(0));
    REQUIRE(ctx.ok());
    for (int column = 0; column < 72; ++column) {
      const bool inside = column >= 1 && column <= length;
      REQUIRE(table[6][column] == (inside ? row.data()[column - 1] : 0));
      REQUIRE(table[7][column] == (inside ? row[0] : 0));
      REQUIRE(table[8][column] == (inside ? row.data()[length - column] : 0));
    }
    CHECK(copy_out(ctx, TensorView(row, {1, 1, 1}), Tensor(window)) == Error::shape_mismatch);
  }
}

}  // namespace
}  // namespace pluck::test
