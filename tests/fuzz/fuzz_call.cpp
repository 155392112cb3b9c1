#include "tests/fuzz/fuzz_call.h"

#include <pluck/registry.h>

#include <cstdio>

#include "tests/fuzz/fuzz_views.h"
#include "tests/reference/generator.h"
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

// Returns the case and its fault, or nothing.
std::string fuzz_kernel(const KernelInfo& kernel, Random& random, CallSize size) {
  const Int mode = random.below(8);
  Random memory_choices = random.fork();
  Constraints constraints;
  constraints.most_elements = random.one_in(16) ? 4096 : 256;
  if (size == CallSize::large) {
    constraints.most_elements = random.pick<Int>({12000, 50000, 200000});
    constraints.nears_most = true;
  }
  Case test_case = generate_case(kernel.name(), random, constraints);
  for (Int faults = random.pick<Int>({0, 0, 0, 1, 1, 3}); faults > 0; --faults) {
    spoil(test_case, random);
  }

  std::string problem;
  if (mode < 5 || !test_case.expected.error.empty() || !is_runnable(test_case)) {
    const Verdict verdict = replay_case(test_case, {any_replay(kernel, memory_choices)});
    if (verdict.status == Verdict::failed) problem = verdict.reason;
  } else if (mode < 7) {
    problem = run_in_one_buffer(kernel, test_case, random);
  } else {
    problem = run_inflated(kernel, test_case, random);
  }
  return problem.empty() ? "" : test_case.name + ": " + problem + "\n" + to_text(test_case);
}

}  // namespace

bool fuzz_one_call(Random& random, CallSize size) {
  // Views take the choices beyond the last kernel.
  const Span<const KernelInfo* const> kernels = all_kernels();
  const std::size_t choice = to_size(random.below(static_cast<Int>(kernels.size()) + 3));
  const std::string problem =
      choice < kernels.size() ? fuzz_kernel(*kernels[choice], random, size) : fuzz_views(random);
  if (problem.empty()) return true;
  std::printf("FAIL %s\n", problem.c_str());
  std::fflush(stdout);
  return false;
}

}  // namespace pluck::test
