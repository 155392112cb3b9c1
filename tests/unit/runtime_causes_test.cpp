// SPDX-License-Identifier: Apache-2.0
// A failure says which rule was broken, and with what numbers.
#include <pluck/pluck.h>
#include <pluck/pluck_c.h>

#include <cmath>
#include <cstdlib>
#include <cstring>

#include "tests/support/array.h"
#include "tests/support/catch.h"

namespace pluck::test {
namespace {

alignas(8) constexpr std::int32_t kCells[12] = {};
const std::string kMost = to_text(PTRDIFF_MAX);
const std::string kRankLimit = to_text(kMaxRank);

// The failure's line without the kernel's name. The context is cleared.
std::string take_line(KernelContext& ctx) {
  Failure failure = ctx.failure();
  ctx.clear();
  failure.kernel = "";
  char line[160];
  format_failure(failure, line, sizeof line);
  return line;
}

// What the first kernel that gets `view` says of it.
std::string verdict_on(const TensorView& view) {
  std::int32_t memory[12];
  KernelContext ctx;
  copy_out(ctx, view, Tensor::room(memory));
  std::string line = take_line(ctx);
  const std::string name = " in data";
  REQUIRE(line.find(name) != std::string::npos);
  return line.erase(line.find(name), name.size());
}

TEST_CASE("an invalid tensor names the rule that it broke", "[causes]") {
  const auto rule = [](const TensorView& view) {
    const std::string code = "invalid_tensor: ";
    const std::string line = verdict_on(view);
    REQUIRE(line.substr(0, code.size()) == code);
    return line.substr(code.size());
  };
  const auto* const bytes = reinterpret_cast<const unsigned char*>(kCells);
  const std::vector<int> ones(kMaxRank + 2, 1);
  std::int32_t memory[1] = {};
  CHECK(rule(TensorView()) == "no view was assigned");
  CHECK(rule({kCells, Shape::failed(Error::invalid_tensor)}) == "made from a failed shape");
  CHECK(rule(TensorView::spec(Dtype::i32, {2})) == "a spec has no data");
  CHECK(rule({{nullptr, Dtype::i32}, {2, 3}}) == "null data for 6 elements");
  CHECK(rule({{bytes + 3, Dtype::i32}, {1}}) == "misaligned data, 3 past a multiple of 4 bytes");
  CHECK(rule({kCells, {5, 3}}) == "needs 15 elements, its buffer has 12");
  CHECK(rule({kCells, {3}, {5}, 2}) == "needs 13 elements, its buffer has 12");
  CHECK(rule({kCells, {3}, {-2}, 1}) == "reaches element -3, before its buffer");
  CHECK(rule({&kCells[0], {2}, {PTRDIFF_MAX}}) == "elements 0 to " + kMost + " lie outside memory");
  CHECK(rule(Tensor::room(&memory[0])) == "room of unknown length");
  CHECK(rule({{kCells, static_cast<Dtype>(13)}, {1}}) == "13 is no dtype");
  CHECK(rule({kCells, Shape::of(ones.data(), ones.size())}) ==
        "too many axes: " + to_text(kMaxRank + 2) + ", at most " + kRankLimit);
  CHECK(rule(TensorView(kCells, Shape::of(ones.data(), kMaxRank)).unsqueeze(0)) ==
        "too many axes: " + to_text(kMaxRank + 1) + ", at most " + kRankLimit);
  CHECK(rule({kCells, {2, -3}}) == "negative size -3 on axis 1");
  CHECK(rule({kCells, {-2, -3}}) == "negative size -2 on axis 0");
  CHECK(rule({kCells, {PTRDIFF_MAX, 2}}) == "size 2 on axis 1 overflows the count");
  CHECK(rule({kCells, {UINT64_MAX}}) == "size " + kMost + " on axis 0 overflows the count");
  CHECK(rule({kCells, {PTRDIFF_MAX}}) == kMost + " elements of 4 bytes overflow");
  CHECK(rule(TensorView(kCells, {1}).broadcast({PTRDIFF_MAX})) ==
        kMost + " elements of 4 bytes overflow");
  CHECK(rule({kCells, {2, 2}, {1}}) == "1 strides for 2 axes");
  CHECK(rule({kCells, {2, 3}, {1, PTRDIFF_MAX}}) == "stride " + kMost + " on axis 1 overflows");
  CHECK(rule({kCells, {2}, {UINT64_MAX}}) ==
        "a list is null, longer than " + kRankLimit + " or out of range");
}

TEST_CASE("a bad view of a view carries its numbers to the first kernel", "[causes]") {
  const TensorView grid(kCells, {3, 4});
  CHECK(verdict_on(grid.narrow(1, 5, 0)) ==
        "index_out_of_range: narrow from 5 on axis 1 of size 4");
  CHECK(verdict_on(grid.narrow(-1, 1, 4)) ==
        "index_out_of_range: narrow to length 4 on axis 1, where 3 remain");
  CHECK(verdict_on(grid.select(0, -4)) ==
        "index_out_of_range: select of index -4 on axis 0 of size 3");
  CHECK(verdict_on(grid.select(2, 0)) == "invalid_axis: view of axis 2, rank 2");
  CHECK(verdict_on(grid.unsqueeze(-4)) == "invalid_axis: view of axis -4, rank 3");
  CHECK(verdict_on(grid.slice(1, 0, 2, 0)) == "invalid_argument: slice with step 0 on axis 1");
  CHECK(verdict_on(grid.squeeze(1)) == "shape_mismatch: squeeze of axis 1 of size 4");
  CHECK(verdict_on(grid.permute({0})) == "invalid_argument: permute by 1 axes, rank 2");
  CHECK(verdict_on(grid.permute({1, -1})) == "invalid_axis: permute repeats axis 1");
  CHECK(verdict_on(grid.permute({0, 7})) == "invalid_axis: view of axis 7, rank 2");
  CHECK(verdict_on(grid.reshape({5, 2})) == "shape_mismatch: reshape to 10 elements from 12");
  CHECK(verdict_on(grid.reshape({-1, 2})) == "invalid_tensor: negative size -1 on axis 0");
  CHECK(verdict_on(grid.permute({1, 0}).reshape({12})) ==
        "shape_mismatch: reshape needs a copy for size 12 on axis 0");
  CHECK(verdict_on(grid.broadcast({4})) == "shape_mismatch: broadcast from rank 2 to 1");
  CHECK(verdict_on(grid.broadcast({2, 3, 5})) ==
        "shape_mismatch: broadcast from size 4 to 5 on axis 1");
  CHECK(verdict_on(grid.squeeze(1).flip(0).reshape({}).broadcast({2}).unsqueeze(0)) ==
        verdict_on(grid.squeeze(1)));
}

TEST_CASE("a shape mismatch names its axis", "[causes]") {
  std::int32_t memory[24];
  const float reals[12] = {};
  const bool flags[5] = {};
  const TensorView grid(kCells, {3, 4});
  Tensor out = Tensor::room(memory);
  KernelContext ctx;
  cumsum_out(ctx, grid, 0, Tensor::fixed(memory, {3, 5}));
  CHECK(ctx.failure().cause == Cause::size);
  CHECK(ctx.failure().axis == 1);
  CHECK(take_line(ctx) == "shape_mismatch in out: found 5, expected 4 on axis 1");
  cumsum_out(ctx, grid, 0, Tensor::fixed(memory, {12}));
  CHECK(ctx.failure().axis == -1);
  CHECK(take_line(ctx) == "shape_mismatch in out: found rank 1, expected 2");
  gather_elements_out(ctx, grid, TensorView(kCells, {2, 5}), 0, out);
  CHECK(take_line(ctx) == "shape_mismatch in indices: found 5, expected at most 4 on axis 1");
  gather_nd_out(ctx, grid, TensorView(kCells, {2, 0}), out);
  CHECK(take_line(ctx) == "shape_mismatch in indices: found 0, expected at least 1 on axis 1");
  masked_scatter_out(ctx, grid, TensorView(flags, {5}), grid, out);
  CHECK(take_line(ctx) == "shape_mismatch in mask: found 5, expected 4 on axis 0");
  where_out(ctx, TensorView(flags, {2, 1, 5}, {0, 0, 1}), grid, grid, out);
  CHECK(take_line(ctx) == "shape_mismatch in a: found 4, expected 5 on axis 1");
  nms_out(ctx, TensorView(reals, {2, 5}), TensorView(reals, {2}), none, 0.5, out);
  CHECK(take_line(ctx) == "shape_mismatch in boxes: found 5, expected 4 on axis 1");
  classify_out(ctx, TensorView(reals, {1, 2, 3}), {}, 1, out, none);
  CHECK(take_line(ctx) == "shape_mismatch in scores: found 2, expected 1 on axis 1");
}

TEST_CASE("a bad float attribute or zero point is reported with its value", "[causes]") {
  const float reals[2] = {};
  float results[2];
  std::int8_t bytes[2];
  const TensorView data(reals, {2});
  Tensor out = Tensor::room(bytes);
  KernelContext ctx;
  quantize_out(ctx, data, {-0.25F, 0}, out);
  CHECK(ctx.failure().cause == Cause::not_a_scale);
  CHECK(ctx.failure().real == -0.25F);
  CHECK(take_line(ctx) == "invalid_argument in scale: -0.25 is not positive, finite and normal");
  quantize_out(ctx, data, {1, 200}, out);
  CHECK(ctx.failure().real == 0);
  CHECK(take_line(ctx) == "invalid_argument in zero_point: value 200, limit 127");
  classify_out(ctx, data, {0.5F, 0}, 1, out, none);
  CHECK(take_line(ctx) == "invalid_argument in scale: scale 0.5, but floats take only 1");
  sample_out(ctx, data, {}, 1.5F, out, none);
  CHECK(take_line(ctx) == "invalid_argument in random: 1.5 is outside [0, 1]");
  topk_above_out(ctx, data, 1, std::nan(""), Tensor::room(results), none);
  CHECK(take_line(ctx) == "invalid_argument in threshold: value nan");
}

std::string text_of(float value) {
  Failure failure{Error::invalid_argument};
  failure.cause = Cause::bad_real;
  failure.real = value;
  char line[64];
  format_failure(failure, line, sizeof line);
  return std::strrchr(line, ' ') + 1;
}

TEST_CASE("a float is printed short, and reads back as itself", "[causes][format]") {
  std::string texts;
  for (const float value : {0.0F, -0.0F, 1.0F, 0.3F, 1.0000001F, 2500.0F, 0.0001F, 1.5e-5F, 1e9F,
                            1e-40F, 1e-45F, 3.4028235e38F, -HUGE_VALF}) {
    texts += text_of(value) + " ";
  }
  CHECK(texts == "0 -0 1 0.3 1.0000001 2500 0.0001 1.5e-5 1e9 1e-40 1e-45 3.4028235e38 -inf ");
  for (std::uint32_t exponent = 0; exponent < 255; ++exponent) {
    for (const std::uint32_t fraction : {0U, 1U, 0x7FFFFFU, 0x2AAAAAU, 0x51EB85U}) {
      const std::uint32_t bits = exponent << 23 | fraction;
      float value = 0;
      std::memcpy(&value, &bits, sizeof value);
      INFO(text_of(value));
      REQUIRE(static_cast<float>(std::strtod(text_of(value).c_str(), nullptr)) == value);
    }
  }
}

TEST_CASE("C gets the cause, the axis and the real value", "[causes]") {
  std::int32_t memory[12];
  const pluck_view grid = pluck_view_dense(kCells, PLUCK_I32, 12, {PLUCK_OK, 2, {3, 4}});
  const pluck_view narrowed = pluck_view_narrow(&grid, 1, 1, 4);
  pluck_tensor out = pluck_tensor_room(memory, PLUCK_I32, 12);
  pluck_context ctx = pluck_context_make(nullptr, 0);
  pluck_copy_out(&ctx, &narrowed, &out);
  pluck_failure failure = pluck_context_failure(&ctx);
  CHECK((failure.cause == PLUCK_CAUSE_NARROW_LENGTH && failure.axis == 1));
  CHECK((failure.value == 4 && failure.limit == 3));

  pluck_context_clear(&ctx);
  failure.cause = PLUCK_CAUSE_BAD_REAL;
  failure.real = 2.5F;
  pluck_context_fail(&ctx, failure);
  char line[96];
  pluck_format_failure(pluck_context_failure(&ctx), line, sizeof line);
  CHECK(std::string(line) == "copy: index_out_of_range in data: value 2.5");

  pluck_context_clear(&ctx);
  const pluck_view zeroed = {};
  CHECK(pluck_gather_out(&ctx, &grid, &zeroed, 0, &out, nullptr) == PLUCK_ERROR_INVALID_TENSOR);
  CHECK(pluck_context_failure(&ctx).cause == PLUCK_CAUSE_UNASSIGNED);
}

enum { kRows = 3, kColumns = 4 };
enum Huge : std::uint64_t { kHuge = UINT64_MAX };

TEST_CASE("constants of unscoped enums are sizes", "[shape]") {
  static_assert(Shape{kRows, 2, kColumns}.count() == 24);
  static_assert(!std::is_convertible_v<Dtype, Shape> && !std::is_convertible_v<Dtype, IntList>);
  CHECK(TensorView(kCells, {kRows, kColumns}, {kColumns, 1}).is_dense());
  CHECK_FALSE(Shape{kHuge}.ok());
  CHECK_FALSE(IntList{kHuge}.ok());
}

}  // namespace
}  // namespace pluck::test
