// SPDX-License-Identifier: Apache-2.0
#include "tests/fuzz/fuzz_call.h"

#include <pluck/registry.h>

#include <cmath>
#include <cstdio>

#include "tests/fuzz/extreme_call.h"
#include "tests/fuzz/fuzz_views.h"
#include "tests/fuzz/prepared_harness.h"
#include "tests/fuzz/reach.h"
#include "tests/reference/model.h"
#include "tests/support/arena_call.h"
#include "tests/support/c_harness.h"
#include "tests/support/inflated_call.h"

namespace pluck::test {
namespace {

using Site = ArenaCall::Site;

Replay any_replay(const KernelInfo& kernel, Random& random) {
  const std::vector<Replay> replays = standard_replays(kernel, Effort::full);
  const std::vector<Isa> isas = available_isas();
  Replay replay = replays[to_size(random.below(static_cast<Int>(replays.size())))];
  if (random.one_in(4)) replay.inputs = static_cast<Layout>(random.below(7));
  if (random.one_in(4)) replay.isa = isas[to_size(random.below(static_cast<Int>(isas.size())))];
  if (random.one_in(4)) replay.split = true;
  if (random.one_in(4)) replay.harness = &c_harness();
  replay.seed = static_cast<Bits>(random.below(256));
  return replay;
}

// Counts each call that it passes on.
class CountingHarness : public Harness {
 public:
  CountingHarness(const Call& call, Harness* next, bool prepared)
      : call_(call), next_(next), prepared_(prepared) {}

  Error run(const KernelInfo& kernel, KernelContext& ctx,
            const KernelArguments& arguments) override {
    const Error error =
        next_ != nullptr ? next_->run(kernel, ctx, arguments) : kernel.run(ctx, arguments);
    count_call(kernel, call_, error, prepared_);
    return error;
  }

 private:
  const Call& call_;
  Harness* next_;
  bool prepared_;
};

std::string run_replay(const Case& test_case, Replay replay, bool prepared = false) {
  CountingHarness counter(test_case.call, replay.harness, prepared);
  replay.harness = &counter;
  const Verdict verdict = replay_case(test_case, {replay});
  return verdict.status == Verdict::failed ? verdict.reason : "";
}

void allow_any_values(Outcome& outcome) {
  for (Array& result : outcome.results) result.tolerance = INFINITY;
}

// For a call that the reference cannot judge. The library's own error or shapes become the expected
// outcome, so a replay still checks that they are repeatable and that no other memory is touched.
std::string take_outcome_from_library(const KernelInfo& kernel, Case& test_case) {
  test_case.expected = {"a rejection", {}, true};
  QueriedCase queried(kernel, test_case);
  const Replay dense;
  StagedCall staged(queried, dense);
  const std::string problem = staged.run(test_case.expected);
  if (!staged.ctx.ok()) return problem;
  test_case.expected = {};
  for (std::size_t i = 0; i < test_case.call.outputs.size(); ++i) {
    const OutputSpec& output = test_case.call.outputs[i];
    test_case.expected.results.emplace_back(
        output.type, output.given ? to_ints(queried.bound.outputs[i].shape()) : Ints{0});
  }
  allow_any_values(test_case.expected);
  return "";
}

bool take_outcome_from_reference(Case& test_case) {
  try {
    test_case.expected = evaluate(test_case.call);
  } catch (const TooCostly&) {
    return false;
  }
  const std::string& error = test_case.expected.error;
  test_case.expected.any_refusal = !error.empty() && error != "index_out_of_range";
  return true;
}

std::string run_prepared(const KernelInfo& kernel, Case& test_case, Random& random) {
  using Struct = PreparedHarness::Struct;
  const Struct given = random.pick({Struct::intact, Struct::intact, Struct::scrambled,
                                    Struct::scrambled, Struct::other_dtype, Struct::other_kernel});
  // The two functions make their checks in another order than `name_out`.
  if (!test_case.expected.error.empty() || given == Struct::other_dtype ||
      given == Struct::other_kernel) {
    test_case.expected = {"a rejection", {}, true};
  }
  if (given == Struct::scrambled) allow_any_values(test_case.expected);
  Replay replay = any_replay(kernel, random);
  PreparedHarness harness(given, random.fork());
  replay.harness = &harness;
  const std::string problem = run_replay(test_case, replay, true);
  return problem.empty() ? ""
                         : problem + " with prepared struct " + to_text(static_cast<Int>(given));
}

// Any strides at all, even ones under which elements collide.
void scramble_strides(Placement& place, Random& random) {
  if (place.length == 0 || place.shape.empty()) return;
  place.dense = false;
  place.offset = 0;
  place.length = 1;
  for (std::size_t axis = 0; axis < place.shape.size(); ++axis) {
    Int& stride = place.strides[axis];
    stride = random.pick<Int>({stride, 2 * stride, -stride, 0, 1, random.between(-9, 9)});
    const Int reach = std::abs(stride) * (place.shape[axis] - 1);
    place.offset += stride < 0 ? reach : 0;
    place.length += reach;
  }
}

std::string run_in_one_buffer(const KernelInfo& kernel, const Case& test_case, Random& random) {
  ArenaCall call(kernel, test_case);
  std::vector<Site*> sites;
  for (Site& input : call.inputs) {
    if (random.one_in(3)) scramble_strides(input.placement, random);
    sites.push_back(&input);
  }
  for (std::size_t i = 0; i < call.outputs.size(); ++i) {
    Site& output = call.outputs[i];
    const Array& result = test_case.expected.results[i];
    output.is_room = !random.one_in(3);
    const Int room = result.count() + random.pick<Int>({0, 1, 50, 5000, 5000, -1});
    output.placement =
        Placement(result.type, output.is_room ? Ints{room < 0 ? 0 : room} : result.shape);
    if (!output.is_room && random.one_in(2)) scramble_strides(output.placement, random);
    sites.push_back(&output);
  }
  sites.push_back(&call.scratch);

  std::size_t next = 0;
  for (std::size_t i = 0; i < sites.size(); ++i) {
    Site& site = *sites[i];
    site.start = next;
    if (i > 0 && random.one_in(4)) {
      const std::size_t earlier = to_size(random.below(static_cast<Int>(i)));
      const Site& other = *sites[earlier];
      // Just past a result, an output's room is still free.
      const std::size_t taken =
          earlier < call.inputs.size()
              ? other.placement.bytes()
              : test_case.expected.results[earlier - call.inputs.size()].bytes.size();
      const Int inside =
          random.pick<Int>({0, random.below(9), static_cast<Int>(taken) + random.below(9),
                            random.below(static_cast<Int>(other.placement.bytes()))});
      site.start = (other.start + to_size(inside)) & (0 - width_of(site.placement.type));
    }
    next = std::max(next, (site.end() + 7) / 8 * 8);
  }
  const std::string problem = call.run();
  count_call(kernel, test_case.call, call.ctx.error());
  if (problem.empty()) return "";
  std::string layout = problem + "; inputs, outputs and scratch were";
  for (const Site* site : sites) {
    layout += "\n  at byte " + to_text(static_cast<Int>(site->start)) + ": [" +
              to_text(site->placement.shape) +
              (site->is_room ? "] of room" : "] by " + to_text(site->placement.strides));
  }
  return layout;
}

std::string run_inflated(const KernelInfo& kernel, const Case& test_case, Random& random) {
  const std::vector<Array>& inputs = test_case.call.inputs;
  if (inputs.empty()) return "";
  const Ints& shape = inputs[to_size(random.below(static_cast<Int>(inputs.size())))].shape;
  if (shape.empty() || element_count(shape) == 0) return "";
  const Int size = shape[to_size(random.below(static_cast<Int>(shape.size())))];
  const Int huge = (Int{1} << random.between(8, 62)) - random.below(2);
  Int refusals = 0;
  const std::string problem = check_inflated(kernel, test_case, size, huge, refusals);
  return problem.empty() ? "" : problem + " when size " + to_text(size) + " is " + to_text(huge);
}

bool is_runnable(const Case& test_case) {
  return replay_case(test_case, std::vector<Replay>()).status == Verdict::passed;
}

std::string spoil_and_run(const KernelInfo& kernel, Case& test_case, Random& random,
                          Random& memory_choices) {
  const Int mode = random.below(8);
  for (Int faults = random.pick<Int>({0, 0, 0, 1, 1, 3}); faults > 0; --faults) {
    spoil(test_case, random);
  }
  if (mode < 2 && PreparedHarness::can_express(kernel, test_case.call)) {
    return run_prepared(kernel, test_case, memory_choices);
  }
  if (mode < 5 || !test_case.expected.error.empty() || !is_runnable(test_case)) {
    return run_replay(test_case, any_replay(kernel, memory_choices));
  }
  return mode < 7 ? run_in_one_buffer(kernel, test_case, random)
                  : run_inflated(kernel, test_case, random);
}

std::string run_at_extremes(const KernelInfo& kernel, Case& test_case, Random& random,
                            Random& memory_choices, CallSize size) {
  test_case.name += "-extreme";
  const bool fits = push_to_extremes(kernel, test_case.call, random);
  if (size == CallSize::large) stretch_an_axis(kernel, test_case.call, random);
  const bool judged = fits && size == CallSize::small && take_outcome_from_reference(test_case);
  if (!judged) {
    const std::string problem = take_outcome_from_library(kernel, test_case);
    if (!problem.empty()) return problem;
  }
  if (PreparedHarness::can_express(kernel, test_case.call) && random.one_in(2)) {
    return run_prepared(kernel, test_case, memory_choices);
  }
  Replay replay = any_replay(kernel, memory_choices);
  // Another instruction set may round a score the other way, and so find another count.
  if (!judged && size_depends_on_data(test_case.call)) replay.isa = best_isa();
  return run_replay(test_case, replay);
}

// Returns the case and what went wrong, or nothing.
std::string fuzz_kernel(const KernelInfo& kernel, Random& random, CallSize size) {
  const bool at_extremes = random.one_in(3);
  Random memory_choices = random.fork();
  Constraints constraints;
  constraints.most_elements = random.one_in(16) ? 4096 : 256;
  if (size == CallSize::large && !at_extremes) {
    constraints.most_elements = random.pick<Int>({12000, 50000, 200000});
    constraints.nears_most = true;
  }
  // The changes take their bytes first, so that a mutation of the call does not shift them.
  Random changes(static_cast<Bits>(random.below(1 << 24)));
  Case test_case = generate_case(kernel.name(), random, constraints);
  const std::string problem =
      at_extremes ? run_at_extremes(kernel, test_case, changes, memory_choices, size)
                  : spoil_and_run(kernel, test_case, changes, memory_choices);
  return problem.empty() ? "" : test_case.name + ": " + problem + "\n" + to_text(test_case);
}

// A kernel with many attributes is in this list several times. A null stands for views.
std::vector<const KernelInfo*> weighted_kernels() {
  std::vector<const KernelInfo*> list(3, nullptr);
  for (const KernelInfo* kernel : all_kernels()) {
    list.insert(list.end(), 1 + kernel->attributes().size() / 6, kernel);
  }
  return list;
}

}  // namespace

bool fuzz_one_call(Random& random, CallSize size) {
  static const std::vector<const KernelInfo*> kernels = weighted_kernels();
  const KernelInfo* kernel = kernels[to_size(random.below(static_cast<Int>(kernels.size())))];
  const std::string problem =
      kernel != nullptr ? fuzz_kernel(*kernel, random, size) : fuzz_views(random);
  if (problem.empty()) return true;
  std::printf("FAIL %s\n", problem.c_str());
  std::fflush(stdout);
  return false;
}

}  // namespace pluck::test
