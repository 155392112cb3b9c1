// SPDX-License-Identifier: Apache-2.0
// A dense call goes straight to its micro-kernel, unless threads may share it. Both ways must give
// the same result or refusal, so each call is made with and without an executor.
#include <pluck/pluck.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "tests/support/catch.h"

namespace pluck::test {
namespace {

// Data is as wide as the indices, so that any two tensors can overlap.
using Cell = std::ptrdiff_t;

struct Memory {
  Memory() { reset(); }

  void reset() {
    std::iota(cells.begin(), cells.end(), 100);
    const Cell indices[] = {1, 0, 0, 1, 2, 3, -1};
    std::copy(std::begin(indices), std::end(indices), &cells[20]);
  }
  Tensor at(std::size_t cell, const Shape& shape) { return Tensor::fixed(&cells[cell], shape); }
  Tensor room(std::size_t cell, std::size_t length) { return Tensor::room({&cells[cell], length}); }
  Tensor unsigned_at(std::size_t cell, const Shape& shape) {
    return Tensor::fixed(reinterpret_cast<std::size_t*>(&cells[cell]), shape);
  }
  Tensor transposed(std::size_t cell, Cell rows, Cell columns) {
    return at(cell, {columns, rows}).permute({1, 0});
  }

  // Apart from the indices, sharing one cell with them, not dense, and empty.
  std::vector<Tensor> data() {
    return {at(0, {2, 3}), at(15, {2, 3}), transposed(0, 2, 3), at(0, {2, 0})};
  }
  std::vector<Tensor> indices() {
    Tensor deepest = at(20, {});
    while (deepest.rank() < kMaxRank) deepest = deepest.unsqueeze(0);
    return {at(20, {}),     at(20, {0}),          at(20, {2}),
            at(23, {2}),    at(24, {2}),          at(26, {1}),
            at(20, {2, 2}), at(20, {2, 1}),       at(24, {2, 1}),
            at(20, {3, 1}), at(20, {1, 2}),       at(20, {2, 1, 1}),
            deepest,        unsigned_at(26, {1}), at(20, {4}).slice(0, 0, 4, 3)};
  }

  std::array<Cell, 60> cells{};
};

// `call` gets a context and a copy of `out`. Returns whether the call was accepted.
template <class Function>
bool check_both_paths(Memory& memory, const Tensor& out, Function call) {
  const auto in_turn = [](void*, int chunks, Executor::Task task, void* closure) {
    for (int chunk = 0; chunk < chunks; ++chunk) task(closure, chunk);
  };
  const Executor executor{in_turn, nullptr, 2, 1};
  KernelContext general;
  general.set_executor(&executor);
  Tensor general_out = out;
  memory.reset();
  call(general, general_out);
  const auto expected = memory.cells;

  KernelContext quick;
  Tensor quick_out = out;
  memory.reset();
  const Error error = call(quick, quick_out);
  if (error != general.error() || memory.cells != expected ||
      quick_out.shape() != general_out.shape()) {
    FAIL("the paths differ: " << error_name(error) << " and " << error_name(general.error()));
  }
  return error == Error::ok;
}

template <class Function>
void for_each_indexing(Memory& memory, Function function) {
  int accepted = 0;
  int number = 0;
  for (const Tensor& data : memory.data()) {
    for (const Tensor& indices : memory.indices()) {
      INFO("data and indices number " << number++);
      for (const int axis : {-3, -1, 0, 1, 2}) accepted += function(data, indices, axis);
    }
  }
  CHECK(accepted > 50);
}

TEST_CASE("a small dense read does what the general path does", "[indexing]") {
  Memory memory;
  const Tensor outputs[] = {memory.room(40, 12),         memory.room(40, 4),
                            memory.room(40, 3),          memory.room(5, 9),
                            memory.room(17, 4),          memory.at(40, {2, 2}),
                            memory.transposed(40, 2, 2), memory.unsigned_at(40, {2, 2})};
  for_each_indexing(memory, [&](const Tensor& data, const Tensor& indices, int axis) {
    int accepted = 0;
    for (const Tensor& output : outputs) {
      for (const int batch_dims : {0, 1}) {
        accepted += check_both_paths(memory, output, [&](KernelContext& ctx, Tensor& out) {
          return gather_out(ctx, data, indices, axis, out,
                            GatherOptions().set_batch_dims(batch_dims));
        });
      }
      accepted += check_both_paths(memory, output, [&](KernelContext& ctx, Tensor& out) {
        return gather_elements_out(ctx, data, indices, axis, out);
      });
    }
    return accepted;
  });
}

TEST_CASE("a small dense update does what the general path does", "[indexing]") {
  Memory memory;
  const Tensor all_updates[] = {memory.at(40, {2, 2}),       memory.at(40, {2, 3}),
                                memory.at(40, {2, 1}),       memory.at(5, {2, 2}),
                                memory.transposed(40, 2, 2), memory.unsigned_at(40, {2, 2})};
  const Tensor outputs[] = {memory.at(0, {3, 2}), memory.transposed(0, 2, 3),
                            memory.unsigned_at(0, {2, 3}), memory.at(50, {2, 3})};
  for_each_indexing(memory, [&](const Tensor& data, const Tensor& indices, int axis) {
    int accepted = 0;
    for (const Tensor& updates : all_updates) {
      const auto update = [&](KernelContext& ctx, Tensor& out) {
        return scatter_slices_out(ctx, data, indices, updates, axis, out);
      };
      accepted += check_both_paths(memory, data, update);
      accepted += check_both_paths(memory, data, [&](KernelContext& ctx, Tensor& out) {
        return scatter_slices_out(ctx, out, indices, updates, axis, out);
      });
      if (axis != 1) continue;
      for (const Tensor& output : outputs) accepted += check_both_paths(memory, output, update);
    }
    return accepted;
  });
}

TEST_CASE("a dense gather whose size wraps to zero is refused", "[indexing]") {
  static std::int8_t bytes[2];
  const Cell indices[8] = {};
  const TensorView data(&bytes[1], {1, PTRDIFF_MAX / 4 + 1});
  REQUIRE(data.ok());
  KernelContext ctx;
  CHECK(gather_out(ctx, data, TensorView(indices, {8}), 0, Tensor::room({bytes, 1})) ==
        Error::invalid_tensor);
}

}  // namespace
}  // namespace pluck::test
