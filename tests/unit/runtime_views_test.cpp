// SPDX-License-Identifier: Apache-2.0
#include <pluck/coordinates.h>
#include <pluck/tensor.h>

#include <array>

#include "tests/support/catch.h"
#include "tests/support/placement.h"

namespace pluck::test {
namespace {

constexpr std::int32_t kNumbers[24] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11,
                                       12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23};

Ints elements_of(const TensorView& view) {
  Ints elements;
  for (Odometer at(view.shape()); !at.done(); at.next()) {
    Int offset = 0;
    for (int axis = 0; axis < view.rank(); ++axis) {
      offset += at.coordinate()[axis] * view.stride(axis);
    }
    elements.push_back(view.data_as<std::int32_t>()[offset]);
  }
  return elements;
}

// "[2,1] 4,5", or the error's name.
std::string show(const TensorView& view) {
  if (!view.ok()) return error_name(view.error());
  return "[" + to_text(to_ints(view.shape())) + "] " + to_text(elements_of(view));
}

TEST_CASE("a view describes its buffer", "[view]") {
  const TensorView view(kNumbers, {2, 3, 4});
  CHECK(view.dtype() == Dtype::i32);
  CHECK(view.count() == 24);
  CHECK(view.is_dense());
  CHECK(view.data_as<std::int32_t>() == &kNumbers[0]);
  CHECK(view.data_as<float>() == nullptr);
  CHECK(Ints{view.size(0), view.size(-1), view.size(3), view.size(-4)} == Ints{2, 4, 0, 0});
  CHECK(Ints{view.stride(0), view.stride(-2), view.stride(3)} == Ints{12, 4, 0});
  CHECK(show(TensorView(kNumbers, {})) == "[] 0");
  CHECK(show(TensorView(kNumbers, {2, 2}, {-3, 0}, 5)) == "[2,2] 5,5,2,2");
  CHECK(TensorView(kNumbers, {1, 3}, {77, 1}).is_dense());
  CHECK_FALSE(TensorView(kNumbers, {2, 3}, {4, 1}).is_dense());
}

TEST_CASE("arrays, containers and pointers all make buffers", "[view]") {
  const std::int32_t grid[2][2] = {{1, 2}, {3, 4}};
  const std::array<std::int32_t, 2> pair = {5, 6};
  const std::int32_t* const pointer = kNumbers;
  CHECK(show(TensorView(grid, {4})) == "[4] 1,2,3,4");
  CHECK(show(TensorView(grid, {5})) == "invalid_tensor");
  CHECK(show(TensorView(pair, {2})) == "[2] 5,6");
  CHECK(show(TensorView(pair, {3})) == "invalid_tensor");
  CHECK(show(TensorView(pointer, {2})) == "[2] 0,1");
  CHECK(show(TensorView(pointer + 2, {3}, {-1})) == "[3] 2,1,0");
  CHECK(show(TensorView({pointer, 2}, {3})) == "invalid_tensor");
}

TEST_CASE("a view that cannot be made carries invalid_tensor", "[view][limits]") {
  const std::int32_t* const null = nullptr;
  const std::int32_t* const unbounded = kNumbers;
  const auto at = [](std::uintptr_t address) {
    return ConstBuffer(reinterpret_cast<const void*>(address), Dtype::i32);
  };
  int number = 0;
  const TensorView invalid[] = {
      TensorView(),
      TensorView(null, {1}),
      TensorView(null, {1}, {1}),
      TensorView(at(0x1002), {1}),
      TensorView({kNumbers, static_cast<Dtype>(kDtypeCount)}, {1}),
      TensorView(kNumbers, {-1}),
      TensorView(kNumbers, {-1}, {1}),
      TensorView(kNumbers, {25}),
      TensorView(kNumbers, {2}, {24}),
      TensorView(kNumbers, {2}, {-1}),
      TensorView(kNumbers, {1}, {1}, 24),
      TensorView(kNumbers, {1}, {1}, -1),
      TensorView(kNumbers, {2, 2}, {1}),
      TensorView(kNumbers, {2}, {1, UINT64_MAX}),
      TensorView(kNumbers, {2}, {(Int{1} << 32) + 1}),
      TensorView(kNumbers, {PTRDIFF_MAX / 4 + 1}, {0}),
      TensorView(unbounded, {3}, {PTRDIFF_MAX}),
      TensorView(unbounded, {2}, {PTRDIFF_MAX / 4 + 1}),
      TensorView(unbounded, {2}, {PTRDIFF_MIN}),
      TensorView(unbounded, {2, 2}, {PTRDIFF_MAX, PTRDIFF_MAX}),
      TensorView(unbounded, {2, 2}, {PTRDIFF_MAX / 5, -PTRDIFF_MAX / 5}),
      TensorView(unbounded, {1}, {1}, PTRDIFF_MAX),
      TensorView(at(16), {2}, {-8}),
      TensorView(at(UINTPTR_MAX - 15), {8}),
      TensorView::spec(Dtype::f64, {PTRDIFF_MAX / 8 + 1}),
  };
  for (const TensorView& view : invalid) {
    INFO("view " << number++);
    CHECK(view.error() == Error::invalid_tensor);
    CHECK(view.count() == 0);
  }
  CHECK(TensorView(null, {3, 0}).ok());
  CHECK(TensorView(kNumbers, {0, 3}, {PTRDIFF_MAX, PTRDIFF_MIN}, 99).ok());
  CHECK(show(TensorView(kNumbers, {1, 2}, {PTRDIFF_MIN, 1})) == "[1,2] 0,1");
  CHECK(TensorView(kNumbers, {PTRDIFF_MAX / 4}, {0}).ok());
}

TEST_CASE("a view may lie wholly before its bare pointer", "[view]") {
  const std::int8_t bytes[8] = {};
  const TensorView view(&bytes[4], {2}, {1}, -4);
  CHECK(view.ok());
  CHECK(view.data() == &bytes[0]);
  CHECK_FALSE(TensorView(bytes, {2}, {1}, -4).ok());
}

TEST_CASE("a view may reach to the ends of the address space, but not wrap", "[view][limits]") {
  const auto at = [](std::uintptr_t address) {
    return ConstBuffer(reinterpret_cast<const void*>(address), Dtype::u8);
  };
  CHECK(TensorView(at(UINTPTR_MAX - 1), {1}).ok());
  CHECK_FALSE(TensorView(at(UINTPTR_MAX), {1}).ok());
  CHECK(TensorView(at(UINTPTR_MAX - 1), {1}, {1}, -PTRDIFF_MAX).ok());
  CHECK(TensorView(at(1), {2}, {PTRDIFF_MAX - 1}).ok());
  CHECK(TensorView(at(1), {2}, {PTRDIFF_MAX - 1}).narrow(0, 2, 0).ok());
  CHECK_FALSE(TensorView(at(2), {2}, {PTRDIFF_MAX}, -1).ok());
  CHECK(TensorView(at(1), {1}, {1}, PTRDIFF_MAX - 1).ok());
  CHECK_FALSE(TensorView(at(1), {1}, {1}, PTRDIFF_MAX).ok());
}

TEST_CASE("slices follow Python's rules", "[view]") {
  const TensorView row(kNumbers, {5});
  CHECK(show(row.slice(0, 1, 4)) == "[3] 1,2,3");
  CHECK(show(row.slice(-1, -2, {})) == "[2] 3,4");
  CHECK(show(row.slice(0, {}, {}, 2)) == "[3] 0,2,4");
  CHECK(show(row.slice(0, 3, 0, -2)) == "[2] 3,1");
  CHECK(show(row.slice(0, 99, -99, -3)) == "[2] 4,1");
  CHECK(show(row.slice(0, PTRDIFF_MIN, PTRDIFF_MAX, PTRDIFF_MAX)) == "[1] 0");
  CHECK(show(row.slice(0, PTRDIFF_MAX, PTRDIFF_MIN, PTRDIFF_MIN)) == "[1] 4");
  CHECK(show(row.slice(0, 3, 3)) == "[0] ");
  CHECK(show(row.slice(0, 1, 3, -1)) == "[0] ");
  CHECK(show(row.flip(0)) == "[5] 4,3,2,1,0");
  CHECK(row.flip(0).flip(0).is_dense());
  CHECK(show(row.slice(0, 0, 1, 0)) == "invalid_argument");
  CHECK(show(row.slice(1, 0, 1)) == "invalid_axis");
}

TEST_CASE("narrow and select check their positions", "[view]") {
  const TensorView grid(kNumbers, {2, 3});
  CHECK(show(grid.narrow(1, 1, 2)) == "[2,2] 1,2,4,5");
  CHECK(show(grid.narrow(0, 2, 0)) == "[0,3] ");
  CHECK(show(grid.select(1, -1)) == "[2] 2,5");
  CHECK(show(grid.select(0, 1).select(0, 0)) == "[] 3");
  for (const TensorView& view : {grid.narrow(1, 2, 2), grid.narrow(1, -1, 1), grid.narrow(1, 0, -1),
                                 grid.select(0, 2), grid.narrow(1, PTRDIFF_MAX, PTRDIFF_MAX),
                                 grid.select(0, -3), grid.select(0, PTRDIFF_MIN)}) {
    CHECK(show(view) == "index_out_of_range");
  }
  CHECK(show(grid.narrow(-3, 0, 1)) == "invalid_axis");
  CHECK(show(grid.select(2, 0)) == "invalid_axis");
}

TEST_CASE("axes can be permuted, added, dropped and broadcast", "[view]") {
  const TensorView grid(kNumbers, {2, 3});
  CHECK(show(grid.permute({-1, 0})) == "[3,2] 0,3,1,4,2,5");
  CHECK(show(grid.permute({0})) == "invalid_argument");
  CHECK(show(grid.permute({0, 1, UINT64_MAX})) == "invalid_argument");
  CHECK(show(grid.permute({0, -2})) == "invalid_axis");
  CHECK(show(grid.permute({0, 2})) == "invalid_axis");
  CHECK(show(grid.permute({0, -3})) == "invalid_axis");
  CHECK(show(grid.unsqueeze(-1)) == "[2,3,1] 0,1,2,3,4,5");
  CHECK(show(grid.unsqueeze(1).squeeze(-2)) == show(grid));
  CHECK(show(grid.unsqueeze(3)) == "invalid_axis");
  CHECK(show(grid.squeeze(0)) == "shape_mismatch");
  CHECK(show(TensorView(kNumbers, to_shape(Ints(kMaxRank, 1))).unsqueeze(0)) == "invalid_tensor");
  const TensorView column(kNumbers, {2, 1});
  CHECK(show(column.broadcast({2, 2, 2})) == "[2,2,2] 0,0,1,1,0,0,1,1");
  CHECK(show(column.broadcast({2, 0})) == "[2,0] ");
  CHECK(show(column.broadcast({3, 1})) == "shape_mismatch");
  CHECK(show(column.broadcast({2})) == "shape_mismatch");
  CHECK(show(column.broadcast({-2})) == "invalid_tensor");
  CHECK(show(column.broadcast({2, PTRDIFF_MAX / 4})) == "invalid_tensor");
}

TEST_CASE("reshape keeps the order of the elements or refuses", "[view]") {
  const TensorView block(kNumbers, {2, 3, 4});
  CHECK(show(block.narrow(2, 0, 2).reshape({6, 1, 2})) == "[6,1,2] 0,1,4,5,8,9,12,13,16,17,20,21");
  CHECK(show(block.narrow(2, 0, 2).reshape({12})) == "shape_mismatch");
  CHECK(show(block.reshape({25})) == "shape_mismatch");
  CHECK(show(block.reshape({-1})) == "invalid_tensor");
  CHECK(show(block.narrow(0, 0, 0).reshape({0, 9})) == "[0,9] ");

  Random random(1);
  const Shape shapes[] = {{12}, {2, 6}, {6, 2}, {3, 4}, {4, 1, 3}, {2, 3, 2}, {1, 2, 2, 3}};
  for (int i = 0; i < 500; ++i) {
    const Shape& from = shapes[random.below(7)];
    IntList strides;
    while (strides.size() < from.rank()) {
      strides.push_back(random.pick({0, 1, 1, 2, 3, 4, 6, -1, -2}));
    }
    const TensorView view(kNumbers, from, strides, random.pick({0, 11}));
    const TensorView reshaped = view.reshape(shapes[random.below(7)]);
    if (reshaped.ok() || (view.ok() && view.is_dense())) {
      REQUIRE(elements_of(reshaped) == elements_of(view));
    }
  }
}

TEST_CASE("a view passes its first error on", "[view]") {
  const TensorView bad = TensorView(kNumbers, {4}).slice(0, 0, 1, 0);
  for (const TensorView& view :
       {bad.permute({}), bad.reshape({0}), bad.slice(0, 0, 1), bad.narrow(0, 0, 0), bad.flip(0),
        bad.select(0, 0), bad.squeeze(0), bad.unsqueeze(0), bad.broadcast({2})}) {
    CHECK(show(view) == "invalid_argument");
  }
}

TEST_CASE("a spec has a shape and no data", "[view]") {
  const TensorView spec = TensorView::spec(Dtype::f16, {4, 5}).slice(0, 1, {}).permute({1, 0});
  CHECK(to_ints(spec.shape()) == Ints{5, 3});
  CHECK(spec.data() == nullptr);
}

TEST_CASE("room starts empty, and views of it are fixed", "[view]") {
  std::int32_t buffer[6] = {0, 1, 2, 3, 4, 5};
  std::int32_t* const unbounded = buffer;
  const Tensor room = Tensor::room(buffer);
  CHECK(show(room) == "[0] ");
  CHECK(room.is_room());
  CHECK(room.capacity() == 6);
  CHECK(room.data_as<std::int32_t>() == unbounded);
  CHECK(room.data_as<float>() == nullptr);
  CHECK_FALSE(room.unsqueeze(0).is_room());
  CHECK(Tensor::room(unbounded, 4).capacity() == 4);
  CHECK(show(Tensor::room(unbounded)) == "invalid_tensor");
  CHECK(show(Tensor::room(static_cast<float*>(nullptr), 1)) == "invalid_tensor");
  CHECK(Tensor::room(static_cast<float*>(nullptr), 0).ok());

  const Tensor fixed = Tensor::fixed(buffer, {2, 3});
  CHECK_FALSE(fixed.is_room());
  CHECK(fixed.capacity() == 6);
  const Tensor derived = fixed.reshape({3, 2}).permute({1, 0}).flip(0).narrow(1, 1, 2).unsqueeze(0);
  CHECK(show(derived.squeeze(0).slice(0, 0, 1).select(0, 0).broadcast({2, 2})) == "[2,2] 3,5,3,5");
}

}  // namespace
}  // namespace pluck::test
