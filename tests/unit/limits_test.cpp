// SPDX-License-Identifier: Apache-2.0
// Right results on views with a vast number of elements.
#include <pluck/pluck.h>
#include <pluck/registry.h>

#include <cstdlib>
#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

#include "tests/support/case_files/case_reader.h"
#include "tests/support/catch.h"
#include "tests/support/staged_call.h"

namespace pluck::test {
namespace {

// Runs a case with `vast` in place of each input that has no elements.
void check_with(const TensorView& vast, const std::string& text) {
  INFO(text);
  const Case test_case = parse_case("case vast;op " + text + ";end");
  const KernelInfo* kernel = find_kernel(test_case.call.kernel.c_str());
  if (kernel == nullptr) return;
  QueriedCase queried(*kernel, test_case);
  const Replay dense;
  StagedCall staged(queried, dense);
  for (TensorView& input : queried.bound.inputs) input = input.count() == 0 ? vast : input;
  std::vector<unsigned char> scratch(kernel->scratch(queried.bound.arguments()).least);
  staged.ctx.set_scratch(scratch.data(), scratch.size());
  CHECK(staged.run(test_case.expected) == "");
}

TEST_CASE("a vast broadcast view can be indexed", "[limits]") {
  const std::uint8_t pair[] = {7, 9};
  const Int rows = PTRDIFF_MAX / 2;
  const TensorView vast = TensorView(pair, {2}).broadcast({rows, 2});
  const std::string last = to_text(rows - 1);
  const std::string ends = ";in u8 [0];in i64 [2] " + last + " " + to_text(-rows);
  check_with(vast, "gather;attr axis 0" + ends + ";out u8 [2,2] 7 9 7 9");
  check_with(vast, "gather;attr axis 0;in u8 [0];in u64 [] " + to_text(rows) +
                       ";room u8 2;error index_out_of_range");
  check_with(vast,
             "gather_elements;attr axis 0;in u8 [0];in i64 [1,2] -1 " + last + ";out u8 [1,2] 7 9");
  check_with(vast, "gather_nd;in u8 [0];in i64 [2] " + last + " 1;out u8 [] 9");
  check_with(vast, "index;attr axes 0,1" + ends + ";in i8 [] -1;out u8 [2] 9 9");
  check_with(vast, "compress;attr axis 0;in u8 [0];in bool [2] 0 1;out u8 [1,2] 7 9");
  check_with(vast, "masked_scatter;in u8 [3] 1 2 3;in bool [] 1;in u8 [0];out u8 [3] 7 9 7");
  check_with(vast.select(1, 0),
             "searchsorted;in u8 [0];in u8 [2] 7 8;out i64 [2] 0 " + to_text(rows));
  check_with(vast, "argmax;in u8 [0];room i16 1;error invalid_dtype");
}

TEST_CASE("a vast broadcast view is searched and counted by its elements in memory", "[limits]") {
  const std::uint8_t pair[] = {0, 9};
  const Int rows = PTRDIFF_MAX / 2;
  const TensorView vast = TensorView(pair, {2}).broadcast({rows, 2});
  const std::string in = ";in u8 [0]";
  const std::string n = to_text(rows);
  check_with(vast, "argmax" + in + ";out i64 [] 1");
  check_with(vast, "argmin;attr select_last 1" + in + ";out i64 [] " + to_text(2 * rows - 2));
  check_with(vast, "max;attr axis 0" + in + ";out u8 [2] 0 9;out i64 [2] 0 0");
  check_with(vast,
             "topk;attr k 2;attr axis 0" + in + ";out u8 [2,2] 0 9 0 9;out i64 [2,2] 0 0 1 1");
  check_with(vast, "kthvalue;attr k 3;attr axis 0" + in + ";out u8 [2] 0 9;out i64 [2] 2 2");
  check_with(vast, "topk_above;attr k 2;attr threshold 0" + in + ";out u8 [2] 9 9;out i64 [2] 1 3");
  check_with(vast, "nonzero;attr size 1" + in + ";out i64 [1,2] 0 1;out i64 [] " + n);
  check_with(vast,
             "bincount;attr size 2;attr out_of_range clamp" + in + ";out i64 [2] " + n + " " + n);
  check_with(vast, "bincount;attr size 2" + in + ";room i64 2;error index_out_of_range");
  check_with(vast, "nonzero" + in + ";room i64 8;error output_too_small");
  check_with(vast, "masked_select" + in + in + ";room u8 8;error output_too_small");
  check_with(vast, "unique_consecutive" + in + ";room u8 8;error output_too_small");
  check_with(vast.select(1, 1), "unique_consecutive" + in + ";out u8 [1] 9;out i64 [1] " + n);
}

TEST_CASE("the runs of a broadcast view are counted exactly", "[limits]") {
  Random random(1);
  for (int turn = 0; turn < 200; ++turn) {
    Ints sizes;
    Ints strides;
    for (Int axis = random.between(1, 4); axis > 0; --axis) {
      const bool repeats = random.one_in(2);
      sizes.push_back(repeats ? random.pick<Int>({1, 2, 9, 9}) : random.between(1, 3));
      strides.push_back(repeats ? 0 : random.between(1, 4));
    }
    std::uint8_t elements[40];
    for (std::uint8_t& element : elements) element = random.one_in(3) ? 1 : 0;
    const TensorView data(elements, to_shape(sizes), IntList::of(strides.data(), strides.size()));
    Int runs = 0;
    int previous = -1;
    for (Odometer at(data.shape()); !at.done(); at.next()) {
      Int place = 0;
      for (int axis = 0; axis < data.rank(); ++axis) {
        place += at.coordinate()[axis] * strides[to_size(axis)];
      }
      runs += elements[place] != previous ? 1 : 0;
      previous = elements[place];
    }
    INFO(to_text(sizes) << " by " << to_text(strides));
    KernelContext ctx;
    std::uint8_t unused = 0;
    REQUIRE(unique_consecutive_out(ctx, data, Tensor::room(&unused, 0)) == Error::output_too_small);
    CHECK(ctx.failure().value == runs);
  }
}

TEST_CASE("an empty view with vast sizes costs nothing", "[limits]") {
  const std::string n = to_text(PTRDIFF_MAX / 16);
  const TensorView vast(static_cast<const std::uint8_t*>(nullptr), {PTRDIFF_MAX / 16, 0, 2});
  const std::string in = ";in u8 [0]";
  const std::string same = ";out u8 [" + n + ",0,2]";
  check_with(vast, "gather;attr axis 2" + in + ";in i32 [2] 1 0" + same);
  check_with(vast, "gather_elements;attr axis 1" + in + in + same);
  check_with(vast, "argmax;attr axis 2" + in + ";out u8 [" + n + ",0]");
  check_with(vast, "nonzero" + in + ";out i64 [0,3]");
  check_with(vast, "copy" + in + same);
  check_with(vast, "where" + in + in + in + same);
  check_with(vast, "masked_select" + in + in + ";out u8 [0]");
  check_with(vast, "cumsum;attr axis 1" + in + same);
  check_with(vast, "sort;attr axis 1" + in + same + same);
  check_with(vast, "topk;attr axis 1;attr k 0" + in + same + same);
  check_with(vast, "scatter_elements;attr axis 1" + in + in + in + same);
}

TEST_CASE("a size that a 32-bit core cannot hold is refused, not cut", "[limits]") {
  const TensorView unused;
  const std::string size = "4294967301";
  const auto outcome = [](const std::string& shape) {
    return sizeof(void*) > 4 ? ";out i8 " + shape : ";room i8 0;error invalid_argument";
  };
  check_with(unused, "nonzero;attr size " + size + ";in u8 [] 1" + outcome("[" + size + ",0]"));
  check_with(TensorView::spec(Dtype::u8, {0}), "one_hot;attr axis 0;attr depth " + size +
                                                   ";in u8 [0];in i8 [2] 0 1" +
                                                   outcome("[" + size + ",0]"));
}

// Hidden, as it scans 2 GiB many times: ./dev test huge.
TEST_CASE("a tensor of more than 2^31 elements", "[.huge]") {
  REQUIRE(sizeof(void*) > 4);
  const Int count = (Int{1} << 31) + 100;
  const std::unique_ptr<void, void (*)(void*)> memory(std::calloc(to_size(count), 1), std::free);
  auto* const bytes = static_cast<std::uint8_t*>(memory.get());
  REQUIRE(bytes != nullptr);
  bytes[5] = 1;
  bytes[count - 2] = 3;
  const TensorView flat({bytes, to_size(count)}, {count});
  const std::string in = ";in u8 [0]";
  const std::string peak = to_text(count - 2);
  check_with(flat, "argmax" + in + ";out u32 [] " + peak);
  check_with(flat, "argmax" + in + ";room i32 1;error invalid_dtype");
  check_with(flat, "argmin;attr select_last 1" + in + ";out i64 [] " + to_text(count - 1));
  check_with(flat.flip(0), "argmax" + in + ";out i64 [] 1");
  check_with(flat, "max" + in + ";out u8 [] 3;out i64 [] " + peak);
  check_with(flat, "nonzero" + in + ";out i64 [2,1] 5 " + peak + ";out u32 [] 2");
  check_with(flat.reshape({count / 2, 2}),
             "nonzero" + in + ";out i32 [2,2] 2 1 " + to_text(count / 2 - 1) + " 0");
  check_with(flat, "gather;attr axis 0" + in + ";in u32 [2] " + peak + " 5;out u8 [2] 3 1");
  check_with(flat, "gather;attr axis 0" + in + ";in i32 [2] -2 5;out u8 [2] 3 1");
  check_with(flat, "gather_elements;attr axis 0" + in + ";in i32 [40] 40*-2;out u8 [40] 40*3");
  check_with(flat, "masked_select" + in + in + ";out u8 [2] 1 3");
  check_with(flat, "compress" + in + in + ";out u8 [2] 1 3");
  check_with(flat, "topk;attr k 2" + in + ";out u8 [2] 3 1;out i64 [2] " + peak + " 5");
  check_with(flat, "topk_above;attr k 4;attr threshold 0" + in + ";out u8 [2] 3 1;out u32 [2] " +
                       peak + " 5");
  check_with(flat, "bincount;attr size 4" + in + ";out i64 [4] " + peak + " 1 0 1");
  check_with(flat, "unique_consecutive" + in + ";out u8 [5] 0 1 0 3 0;out i64 [5] 5 1 " +
                       to_text(count - 8) + " 1 1");
}

#ifdef __linux__
// The pages that are only read take no memory.
TEST_CASE("columns of more than 2^31 wide elements", "[.huge]") {
  REQUIRE(sizeof(void*) > 4);
  const Int rows = (Int{1} << 31) + 8;
  const std::size_t count = to_size(2 * rows + 2);
  const std::size_t bytes = count * sizeof(std::int64_t);
  void* const memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  REQUIRE(memory != MAP_FAILED);
  madvise(memory, bytes, MADV_HUGEPAGE);
  auto* const numbers = static_cast<std::int64_t*>(memory);
  numbers[count - 8] = 5;
  // Rows that overlap fill a vector with half of the addresses.
  check_with(TensorView({numbers, count}, {rows, 4}, {2, 1}),
             "argmax;attr axis 0;in i64 [0];out i64 [4] " + to_text(rows - 3) + " 0 " +
                 to_text(rows - 4) + " 0");
  munmap(memory, bytes);
}
#endif

}  // namespace
}  // namespace pluck::test
