// SPDX-License-Identifier: Apache-2.0
// The checks that all kernels share, tripped on every argument of every registered kernel.
#include <pluck/pluck.h>
#include <pluck/registry.h>

#include "tests/reference/generator.h"
#include "tests/support/arena_call.h"
#include "tests/support/catch.h"
#include "tests/support/inflated_call.h"

namespace pluck::test {
namespace {

using Site = ArenaCall::Site;

bool is_full(const Case& sample) {
  bool full = sample.expected.error.empty();
  for (const Array& input : sample.call.inputs) full = full && input.count() > 1;
  for (std::size_t i = 0; full && i < sample.call.outputs.size(); ++i) {
    full = !sample.call.outputs[i].given || sample.expected.results[i].count() > 0;
  }
  return full;
}

// Runs `check` on some valid calls of each kernel, in which no tensor is empty.
void for_each_sample(void (*check)(const KernelInfo&, const Case&)) {
  Constraints small;
  small.most_elements = 40;
  for (const KernelInfo* kernel : all_kernels()) {
    Random random(hash_of(kernel->name()));
    for (int samples = 0; samples < 12;) {
      const Case sample = generate_case(kernel->name(), random, small);
      if (!is_full(sample)) continue;
      INFO(to_text(sample));
      check(*kernel, sample);
      ++samples;
    }
  }
}

std::string input_name(const KernelInfo& kernel, std::size_t input) {
  return kernel.inputs()[std::min(input, kernel.inputs().size() - 1)].name;
}

// A valid call, to be broken in one place.
struct Tampered {
  Tampered(const KernelInfo& kernel, const Case& sample)
      : queried(kernel, sample), staged(queried, dense) {}

  void require_refusal(Error error, const std::string& argument) {
    REQUIRE(staged.run({error_name(error), {}}) == "");
    REQUIRE(staged.ctx.failure().argument == argument);
  }

  const Replay dense;
  QueriedCase queried;
  StagedCall staged;
};

// Null, misaligned, outside its buffer, and carrying another error.
std::vector<Tensor> broken_tensors(const Tensor& good) {
  const Dtype dtype = good.dtype();
  auto* const bytes = static_cast<unsigned char*>(good.data());
  std::vector<Tensor> broken = {Tensor(), Tensor::fixed({nullptr, dtype}, {1}),
                                Tensor::fixed({bytes, dtype, 1}, {2}), good.squeeze(kMaxRank)};
  if (dtype_size(dtype) > 1) broken.push_back(Tensor::fixed({bytes + 1, dtype}, {1}));
  return broken;
}

TEST_CASE("an invalid input is refused and named", "[refusals]") {
  for_each_sample([](const KernelInfo& kernel, const Case& sample) {
    for (std::size_t i = 0; i < sample.call.inputs.size(); ++i) {
      Tampered call(kernel, sample);
      TensorView& input = call.queried.bound.inputs[i];
      const TensorView spec = TensorView::spec(input.dtype(), input.shape());
      const Buffer memory(const_cast<void*>(input.data()), input.dtype());
      for (const Tensor& broken : broken_tensors(Tensor::fixed(memory, {1}))) {
        input = broken;
        call.require_refusal(broken.error(), input_name(kernel, i));
        call.staged.ctx.clear();
      }
      input = spec;
      call.require_refusal(Error::invalid_tensor, input_name(kernel, i));
    }
  });
}

TEST_CASE("an invalid output is refused and named", "[refusals]") {
  for_each_sample([](const KernelInfo& kernel, const Case& sample) {
    for (std::size_t i = 0; i < sample.call.outputs.size(); ++i) {
      if (!sample.call.outputs[i].given) continue;
      Tampered call(kernel, sample);
      Tensor& output = call.queried.bound.outputs[i];
      for (const Tensor& broken : broken_tensors(output)) {
        output = broken;
        call.require_refusal(broken.error(), kernel.outputs()[i].name);
        call.staged.ctx.clear();
      }
    }
  });
}

TEST_CASE("an output that cannot take the result is refused, with the need", "[refusals]") {
  for_each_sample([](const KernelInfo& kernel, const Case& sample) {
    for (std::size_t i = 0; i < sample.call.outputs.size(); ++i) {
      if (!sample.call.outputs[i].given) continue;
      const Array& result = sample.expected.results[i];
      const char* const name = kernel.outputs()[i].name;
      Tampered call(kernel, sample);
      Tensor& output = call.queried.bound.outputs[i];
      const Tensor exact = output;
      for (const Int room : {Int{0}, result.count() - 1}) {
        output = Tensor::room({exact.data(), exact.dtype(), to_size(room)});
        call.require_refusal(Error::output_too_small, name);
        REQUIRE(call.staged.ctx.failure().value == result.count());
        REQUIRE(call.staged.ctx.failure().limit == room);
        call.staged.ctx.clear();
      }
      const Buffer memory(exact.data(), exact.dtype(), to_size(result.count()));
      if (result.count() > 1) {
        const Ints zeros(result.shape.size());
        output =
            Tensor::fixed(memory, to_shape(result.shape), IntList::of(zeros.data(), zeros.size()));
        call.require_refusal(Error::overlap, name);
        call.staged.ctx.clear();
      }
      output = Tensor::fixed(memory, {0, 7});
      REQUIRE(call.staged.run({"shape_mismatch", {}}) == "");
    }
  });
}

TEST_CASE("a kernel does nothing while its context holds a failure", "[refusals]") {
  for_each_sample([](const KernelInfo& kernel, const Case& sample) {
    Tampered call(kernel, sample);
    call.staged.ctx.fail({Error::scratch_too_small, false, kernel.name(), "earlier"});
    call.require_refusal(Error::scratch_too_small, "earlier");
  });
}

TEST_CASE("a kernel reports itself to the profiling hook once", "[context]") {
  for_each_sample([](const KernelInfo& kernel, const Case& sample) {
    std::string log;
    Tampered call(kernel, sample);
    const ProfileHook hook = [](void* user, const char* name, ProfileEvent /*event*/) {
      *static_cast<std::string*>(user) += name;
    };
    call.staged.ctx.set_profile_hook(hook, &log);
    REQUIRE(call.staged.run(sample.expected) == "");
    REQUIRE(log == std::string(kernel.name()) + kernel.name());
  });
}

// Moves `mover` to just before, just into, onto, almost past and just past `anchor`. ArenaCall
// works out which of these must be refused.
void slide_past(ArenaCall& call, Site& mover, Site& anchor) {
  const std::size_t bytes = mover.placement.bytes();
  if (bytes == 0 || anchor.placement.bytes() == 0) return;
  const Site old_mover = mover;
  const Site old_anchor = anchor;
  const std::size_t width = width_of(mover.placement.type);
  anchor.start = (call.scratch.end() + bytes + 15) / 8 * 8;
  const std::size_t last = (anchor.end() - 1) / width * width;
  int refusals = 0;
  for (const std::size_t start :
       {anchor.start - bytes, anchor.start - bytes + width, anchor.start, last, last + width}) {
    mover.start = start;
    REQUIRE(call.run() == "");
    refusals += call.ctx.error() == Error::overlap ? 1 : 0;
  }
  REQUIRE(refusals >= 2);
  mover = old_mover;
  anchor = old_anchor;
}

TEST_CASE("outputs and scratch may touch other tensors but not overlap them", "[refusals]") {
  for_each_sample([](const KernelInfo& kernel, const Case& sample) {
    ArenaCall call(kernel, sample);
    for (Site& input : call.inputs) slide_past(call, call.scratch, input);
    for (std::size_t i = 0; i < call.outputs.size(); ++i) {
      if (!sample.call.outputs[i].given) continue;
      for (Site& input : call.inputs) slide_past(call, call.outputs[i], input);
      for (std::size_t other = 0; other < i; ++other) {
        if (sample.call.outputs[other].given) {
          slide_past(call, call.outputs[i], call.outputs[other]);
        }
      }
      slide_past(call, call.scratch, call.outputs[i]);
    }
  });
}

TEST_CASE("disjoint slices of one buffer do not overlap", "[refusals]") {
  const std::int32_t swap[] = {1, 0};
  std::int16_t cells[4][6] = {};
  const Tensor grid = Tensor::fixed(cells, {4, 6});
  const auto swap_columns = [&](const TensorView& from, Tensor to) {
    KernelContext ctx;
    return gather_out(ctx, from, TensorView(swap, {2}), 1, to);
  };
  cells[3][0] = 7;
  CHECK(swap_columns(grid.narrow(1, 0, 2), grid.narrow(1, 2, 2)) == Error::ok);
  CHECK(cells[3][3] == 7);
  CHECK(swap_columns(grid.slice(1, 0, 4, 2), grid.slice(1, 1, 4, 2).flip(0)) == Error::ok);
  CHECK(swap_columns(grid.narrow(1, 0, 2), grid.narrow(1, 1, 2)) == Error::overlap);
  CHECK(swap_columns(grid.narrow(1, 0, 2), grid.narrow(1, 0, 2)) == Error::overlap);
}

TEST_CASE("a tensor cannot be an input and take a result of another shape", "[refusals]") {
  std::int32_t memory[4] = {};
  Tensor empty = Tensor::room(memory);
  KernelContext ctx;
  CHECK(nonzero_out(ctx, empty, empty) == Error::overlap);
  CHECK(empty.rank() == 1);
}

TEST_CASE("room past the result may hold another output", "[refusals]") {
  for_each_sample([](const KernelInfo& kernel, const Case& sample) {
    const std::size_t outputs = sample.call.outputs.size();
    for (std::size_t pair = 0; pair < outputs * outputs; ++pair) {
      if (pair / outputs == pair % outputs) continue;
      ArenaCall call(kernel, sample);
      Site& first = call.outputs[pair / outputs];
      Site& second = call.outputs[pair % outputs];
      first.start = (call.scratch.end() + 7) / 8 * 8;
      second.start = (first.end() + 7) / 8 * 8;
      for (Site* site : {&first, &second}) {
        site->placement = Placement(site->placement.type, {site->placement.length + 1000});
      }
      REQUIRE(call.run() == "");
      REQUIRE(call.ctx.ok());
    }
  });
}

TEST_CASE("room past the result may overlap an input", "[refusals]") {
  for_each_sample([](const KernelInfo& kernel, const Case& sample) {
    if (!sample.call.outputs[0].given || sample.call.inputs.empty()) return;
    ArenaCall call(kernel, sample);
    Site& output = call.outputs[0];
    output.start = (call.scratch.end() + 7) / 8 * 8;
    call.inputs[0].start = (output.end() + 7) / 8 * 8;
    output.placement = Placement(output.placement.type, {output.placement.length + 1000});
    REQUIRE(call.run() == "");
    REQUIRE(call.ctx.ok());
  });
}

TEST_CASE("a call that is too large is refused without reading its inputs", "[limits]") {
  static Int refusals;
  refusals = 0;
  for_each_sample([](const KernelInfo& kernel, const Case& sample) {
    if (sample.call.inputs.empty()) return;
    for (const Int size : sample.call.inputs.back().shape) {
      for (const Int huge :
           {Int{1} << 16, Int{1} << 28, Int{1} << 32, Int{1} << 56, Int{PTRDIFF_MAX}}) {
        INFO("size " << size << " becomes " << to_text(huge));
        REQUIRE(check_inflated(kernel, sample, size, huge, refusals) == "");
      }
    }
  });
  CHECK(refusals > static_cast<Int>(all_kernels().size()));
}

}  // namespace
}  // namespace pluck::test
