// SPDX-License-Identifier: Apache-2.0
// What the random calls are too small to show: many runs and tiles, the error of long float sums,
// and that threads change no bit.
#include <pluck/reductions.h>

#include <cmath>
#include <vector>

#include "tests/reference/model.h"
#include "tests/support/catch.h"
#include "tests/support/replay.h"

namespace pluck::test {
namespace {

#if defined(__arm__) && !defined(__linux__)
constexpr std::ptrdiff_t kMostStored = 1 << 13;
#else
constexpr std::ptrdiff_t kMostStored = 1 << 21;
#endif

TEST_CASE("Reductions of large tensors agree with the reference", "[reductions]") {
  Constraints constraints;
  constraints.nears_most = true;
  for (const char* kernel :
       {"sum", "prod", "mean", "amax", "amin", "any", "all", "mean_quantized", "sum_quantized"}) {
    Random random(hash_of(kernel));
    for (int trial = 0; trial < 40; ++trial) {
      constraints.most_elements = std::min<Int>(kMostStored, trial % 10 == 0 ? 300000 : 12000);
      const Case test_case = generate_case(kernel, random, constraints);
      const Verdict verdict = replay_case(test_case, Effort::quick);
      CAPTURE(kernel, trial, verdict.reason);
      REQUIRE(verdict.status != Verdict::failed);
    }
  }
}

// Runs the chunks from the last to the first.
void run_backwards(void* /*self*/, int chunks, Executor::Task task, void* closure) {
  while (chunks-- > 0) task(closure, chunks);
}

std::vector<float> reduce(decltype(sum_out)* kernel, const TensorView& data, const IntList& axes,
                          Isa isa, int threads) {
  const auto options = ReduceOptions().set_axes(axes);
  std::vector<float> results(static_cast<std::size_t>(sum_shape(data, options).count()));
  const Executor executor{run_backwards, nullptr, threads, 1};
  KernelContext ctx;
  ctx.set_isa(isa);
  ctx.set_executor(threads > 1 ? &executor : nullptr);
  kernel(ctx, data, Tensor::room({results.data(), Dtype::f32, results.size()}), options);
  if (ctx.error() == Error::dtype_not_built) return {};
  REQUIRE(ctx.ok());
  return results;
}

TEST_CASE("Sums of 2^20 floats keep their error bound", "[reductions]") {
  struct Layout {
    Shape shape;
    IntList strides;
  };
  // Rows, columns, strided lines, short runs and far steps. Strides of 0 repeat what a board can
  // store.
  constexpr std::ptrdiff_t kTerms = 1 << 20, kRun = std::min(kTerms, kMostStored / 2);
  const Layout layouts[] = {
      {{1, kTerms / kRun, kRun}, {0, 0, 1}}, {{2, kTerms / kRun, kRun}, {kRun, 0, 1}},
      {{9, kTerms / 512, 512}, {1, 0, 9}},   {{2, kTerms / kRun, kRun}, {1, 0, 2}},
      {{2, kTerms / 1024, 1024}, {0, 1, 1}}, {{9, kTerms / (kRun / 256), kRun / 256}, {1, 0, 256}}};
  // Equal terms all round the same way.
  for (const float term : {0.1F, 1.0000019F}) {
    const std::vector<float> terms(kMostStored, term);
    for (const Layout& layout : layouts) {
      const TensorView data({terms.data(), Dtype::f32, terms.size()}, layout.shape, layout.strides);
      for (const float sum : reduce(sum_out, data, {1, 2}, best_isa(), 1)) {
        CHECK(std::fabs(sum / kTerms - term) <= 2e-6F * term);
      }
      for (const float mean : reduce(mean_out, data, {1, 2}, best_isa(), 1)) {
        CHECK(std::fabs(mean - term) <= 2e-6F * term);
      }
    }
  }
}

TEST_CASE("Sums of short integers go past 32 bits", "[reductions]") {
  const std::int16_t term = INT16_MIN;
  std::int64_t sum = 0;
  KernelContext ctx;
  sum_out(ctx, TensorView({&term, Dtype::i16, 1}, {70000}, {0}), Tensor::room(&sum, 1));
  if (ctx.error() != Error::dtype_not_built) CHECK(sum == std::int64_t{70000} * term);
}

TEST_CASE("Reductions refuse a list of axes that was cut short", "[reductions]") {
  IntList axes;
  for (int axis = 0; axis <= kMaxRank; ++axis) axes.push_back(axis);
  const TensorView data = TensorView::spec(Dtype::f32, {2, 3});
  CHECK(sum_shape(data, ReduceOptions().set_axes(axes)).error() == Error::invalid_argument);
}

TEST_CASE("Float reductions give the same bits on any number of threads", "[reductions]") {
  Random random(hash_of("reductions on threads"));
  std::vector<float> terms(std::min<std::size_t>(kMostStored, 300000));
  for (float& term : terms) term = 1 + static_cast<float>(random.between(-9999, 9999)) / 999999;
  for (int trial = 0; trial < 120; ++trial) {
    const Int inner = random.pick<Int>({random.between(1, 5), random.between(6, 90)});
    const Int outer = random.pick<Int>({1, 1, 3});
    const Int most = static_cast<Int>(terms.size()) / inner / outer;
    const Shape shape{outer, trial % 4 == 0 ? most : random.between(1, std::min<Int>(most, 300)),
                      inner};
    const TensorView data({terms.data(), Dtype::f32, terms.size()}, shape);
    const auto axes = random.pick<IntList>({{1}, {2}, {0, 2}, {0, 1}, {0, 1, 2}});
    const auto kernel = random.pick({sum_out, mean_out, prod_out});
    for (const Isa isa : available_isas()) {
      CAPTURE(trial);
      const auto threads = static_cast<int>(random.between(2, 8));
      REQUIRE(reduce(kernel, data, axes, isa, threads) == reduce(kernel, data, axes, isa, 1));
    }
  }
}

}  // namespace
}  // namespace pluck::test
