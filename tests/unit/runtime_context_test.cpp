// SPDX-License-Identifier: Apache-2.0
// The context, its scratch arena, profiling hook and executor, and failures as text.
#include <pluck/pluck.h>

#include <cstring>

#include "tests/support/array.h"
#include "tests/support/catch.h"

namespace pluck::test {
namespace {

constexpr std::int8_t kScores[3] = {4, 9, 2};

std::string describe(const Failure& failure) {
  char text[128];
  format_failure(failure, text, sizeof text);
  return text;
}

TEST_CASE("a context keeps its first failure until it is cleared", "[context]") {
  std::int32_t winner[1] = {-1};
  Tensor out = Tensor::room(winner);
  const TensorView scores(kScores, {3});
  KernelContext ctx;
  CHECK(argmax_out(ctx, scores, 5, out) == Error::invalid_axis);
  CHECK(argmax_out(ctx, scores, 0, out) == Error::invalid_axis);
  CHECK(nonzero_out(ctx, TensorView(), out) == Error::invalid_axis);
  CHECK(ctx.fail({Error::overlap}) == Error::invalid_axis);
  CHECK(describe(ctx.failure()) == "argmax: invalid_axis in axis: axis 5, rank 1");
  CHECK(winner[0] == -1);
  ctx.clear();
  CHECK(argmax_out(ctx, scores, 0, out) == Error::ok);
  CHECK(winner[0] == 1);
  CHECK(ctx.fail({Error::overlap}) == Error::overlap);
}

TEST_CASE("the profiling hook brackets each call that starts", "[context]") {
  std::string log;
  std::int32_t winner[1];
  KernelContext ctx;
  ctx.set_profile_hook(
      [](void* user, const char* kernel, ProfileEvent event) {
        *static_cast<std::string*>(user) +=
            (event == ProfileEvent::begin ? "+" : "-") + std::string(kernel);
      },
      &log);
  argmax_out(ctx, TensorView(kScores, {3}), 0, Tensor::room(winner));
  argmin_out(ctx, TensorView(kScores, {3}), 1, Tensor::room(winner));
  argmax_out(ctx, TensorView(kScores, {3}), 0, Tensor::room(winner));
  ctx.clear();
  argmax_out(ctx.set_profile_hook(nullptr), TensorView(kScores, {3}), 0, Tensor::room(winner));
  CHECK(log == "+argmax-argmax+argmin-argmin");
}

TEST_CASE("a context takes only instruction sets that can run", "[context]") {
  KernelContext ctx;
  CHECK(ctx.isa() == best_isa());
  CHECK_FALSE(ctx.set_isa(static_cast<Isa>(200)));
  CHECK(ctx.isa() == best_isa());
  std::string names;
  for (int number = 0; number < 8; ++number) {
    const auto isa = static_cast<Isa>(number);
    CHECK(ctx.set_isa(isa) == isa_available(isa));
    CHECK((ctx.isa() == isa) == isa_available(isa));
    names += isa_name(isa) + std::string(" ");
  }
  CHECK(names == "scalar swar dsp helium neon sse2 avx2 unknown ");
}

TEST_CASE("an arena hands out aligned pieces that fit", "[scratch]") {
  alignas(8) unsigned char buffer[24];
  const auto offset = [&](void* piece) {
    return piece == nullptr ? -1 : static_cast<unsigned char*>(piece) - buffer;
  };
  ScratchArena arena(buffer + 1, 20);
  CHECK(offset(arena.allocate(2, 1)) == 1);
  CHECK(offset(arena.allocate(14, 8)) == -1);
  CHECK(offset(arena.allocate(SIZE_MAX, 8)) == -1);
  CHECK(offset(arena.allocate(1, 0)) == -1);
  CHECK(offset(arena.allocate(1, 3)) == -1);
  CHECK(arena.used() == 2);
  CHECK(offset(arena.allocate(13, 8)) == 8);
  CHECK(arena.available() == 0);
  CHECK(offset(arena.allocate(0, 8)) == -1);
  arena.rewind(2);
  arena.rewind(99);
  CHECK(offset(arena.allocate(1, 1)) == 3);
  CHECK(ScratchArena(nullptr, 8).available() == 0);
  CHECK(ScratchArena().allocate(0, 1) == nullptr);
}

// "chunk:begin-end " in the order run.
std::string chunks_of(const Executor* executor, std::ptrdiff_t count, std::ptrdiff_t grain) {
  std::string log;
  int calls = 0;
  const int chunks = KernelContext().set_executor(executor).bulk_execute(
      count, grain, [&](int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) {
        log += to_text(chunk) + ":" + to_text(begin) + "-" + to_text(end) + " ";
        ++calls;
      });
  CHECK(chunks == calls);
  return log;
}

TEST_CASE("bulk_execute splits a range into numbered chunks", "[context]") {
  Executor backwards;
  backwards.concurrency = 3;
  CHECK(chunks_of(nullptr, 10, 1) == "0:0-10 ");
  CHECK(chunks_of(&backwards, 10, 1) == "0:0-10 ");
  backwards.run = [](void* /*self*/, int chunks, Executor::Task task, void* closure) {
    while (chunks > 0) task(closure, --chunks);
  };
  CHECK(chunks_of(&backwards, 10, 1) == "2:7-10 1:4-7 0:0-4 ");
  CHECK(chunks_of(&backwards, 10, 4) == "1:5-10 0:0-5 ");
  CHECK(chunks_of(&backwards, 10, 6) == "0:0-10 ");
  CHECK(chunks_of(&backwards, 2, 0) == "1:1-2 0:0-1 ");
  CHECK(chunks_of(&backwards, 0, 1).empty());
  CHECK(chunks_of(&backwards, -1, 1).empty());
  backwards.concurrency = 1000;
  const std::string many = chunks_of(&backwards, PTRDIFF_MAX, 1);
  CHECK(many.rfind(to_text(kMaxChunks - 1) + ":", 0) == 0);
  CHECK(many.find("-" + to_text(PTRDIFF_MAX) + " ") != std::string::npos);
  backwards.concurrency = -1;
  CHECK(chunks_of(&backwards, 10, 1) == "0:0-10 ");
}

TEST_CASE("every error has its name", "[format]") {
  std::string names;
  for (int code = 0; code <= 12; ++code) {
    names += error_name(static_cast<Error>(code)) + std::string(" ");
  }
  CHECK(names ==
        "ok invalid_axis invalid_argument invalid_dtype shape_mismatch index_out_of_range "
        "output_too_small scratch_too_small overlap invalid_tensor dtype_not_built unknown_kernel "
        "unknown ");
}

TEST_CASE("a failure reads as one line", "[format]") {
  const auto line = [](Error code, Int value, Int limit, Int position = -1) {
    return describe({code, false, "k", "x", value, limit, position});
  };
  CHECK(describe({}) == "ok");
  CHECK(describe({Error::overlap, false, nullptr, nullptr}) == "overlap");
  CHECK(line(Error::invalid_axis, 0, 0) == "k: invalid_axis in x");
  CHECK(line(Error::invalid_argument, 0, 0) == "k: invalid_argument in x");
  CHECK(line(Error::invalid_argument, 0, 3) == "k: invalid_argument in x: value 0, limit 3");
  CHECK(line(Error::invalid_dtype, 11, 0) == "k: invalid_dtype in x: f32");
  CHECK(line(Error::invalid_dtype, 2, 256) == "k: invalid_dtype in x: u8 cannot hold 256");
  CHECK(line(Error::shape_mismatch, 0, 0) == "k: shape_mismatch in x");
  CHECK(line(Error::shape_mismatch, 2, 3) == "k: shape_mismatch in x: found 2, expected 3");
  CHECK(line(Error::index_out_of_range, 0, 0) == "k: index_out_of_range in x");
  CHECK(line(Error::index_out_of_range, INT64_MIN, 3, 7) ==
        "k: index_out_of_range in x: index -9223372036854775808 at position 7, axis size 3");
  CHECK(describe({Error::index_out_of_range, true, "", "", -1, 3, 0}) ==
        "index_out_of_range: index 18446744073709551615 at position 0, axis size 3");
  CHECK(line(Error::output_too_small, 5, 4) ==
        "k: output_too_small in x: needs 5 elements, has room for 4");
  CHECK(line(Error::scratch_too_small, 5, 4) == "k: scratch_too_small in x: needs 5 bytes, has 4");
  CHECK(line(Error::dtype_not_built, 9, 0) == "k: dtype_not_built in x: f16");
}

TEST_CASE("a failure's line is cut to its buffer", "[format]") {
  const Failure failure{Error::overlap, false, "sort", "values"};
  const std::string whole = "sort: overlap in values";
  CHECK(format_failure(failure, nullptr, 0) == whole.size());
  CHECK(format_failure(failure, nullptr, 8) == whole.size());
  for (std::size_t size = 0; size < 30; ++size) {
    char text[32];
    std::memset(text, '#', sizeof text);
    CHECK(format_failure(failure, text, size) == whole.size());
    CHECK(text[size] == '#');
    if (size > 0) CHECK(text == whole.substr(0, size - 1));
  }
}

}  // namespace
}  // namespace pluck::test
