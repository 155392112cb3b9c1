// SPDX-License-Identifier: Apache-2.0
// Every kernel with its buffers against guard pages or MPU regions, in unusual CPU modes, and
// called from an interrupt handler.
#include <pluck/registry.h>

#include <cstdio>
#include <cstring>

#include "tests/guard/machine.h"
#include "tests/reference/model.h"
#include "tests/support/case_files/case_reader.h"
#include "tests/support/catch.h"
#include "tests/support/staged_call.h"

namespace pluck::test {
namespace {

// Three of the widest vectors, and an element.
constexpr std::size_t kSweptBytes = 3 * 32 + 8;

// Puts each buffer in a slot of its own, against the guard at one end.
struct Guarded : Harness {
  void reset() override { used = read_only_slots = 0; }

  unsigned char* allocate(std::size_t bytes, bool read_only) override {
    if (used == machine::kSlots || bytes > machine::kSlotBytes) return nullptr;
    read_only_slots |= (read_only ? 1U : 0U) << used;
    return machine::slot(static_cast<int>(used++)) + (at_end ? machine::kSlotBytes - bytes : 0);
  }

  Error run(const KernelInfo& kernel, KernelContext& ctx,
            const KernelArguments& arguments) override {
    machine::protect(read_only_slots);
    if (traps_unaligned) machine::trap_unaligned_accesses();
    machine::set_flush_to_zero(flushes);
    const Error error = kernel.run(ctx, arguments);
    machine::set_flush_to_zero(false);
    faulted = machine::unprotect() || faulted;
    return error;
  }

  bool at_end = true;
  bool traps_unaligned = false;
  bool flushes = false;
  bool faulted = false;
  unsigned used = 0;
  unsigned read_only_slots = 0;
};

void require_clean(const Case& test_case, std::vector<Replay> replays, Guarded& harness) {
  for (Replay& replay : replays) {
    replay.harness = &harness;
    const Verdict verdict = replay_case(test_case, {replay});
    if (verdict.status != Verdict::failed && !harness.faulted) continue;
    std::printf("%s", to_text(test_case).c_str());
    FAIL(test_case.name << ", " << replay.name << ", " << isa_name(replay.isa) << ", against the "
                        << (harness.at_end ? "end: " : "start: ")
                        << (harness.faulted ? "a memory fault" : verdict.reason));
  }
}

std::vector<Replay> on_each_isa(Replay replay) {
  std::vector<Replay> replays;
  for (const Isa isa : available_isas()) {
    replay.isa = isa;
    replays.push_back(replay);
  }
  return replays;
}

// Calls `check` on a case of every length and width, and on random ones, for each kernel.
template <class Check>
void for_each_case(const Check& check) {
  for (const KernelInfo* kernel : all_kernels()) {
    Random random(hash_of(kernel->name()) + 1);
    Constraints swept;
    for (swept.width = 1; swept.width <= 8; swept.width *= 2) {
      for (swept.length = 0; to_size(swept.length) * swept.width <= kSweptBytes; ++swept.length) {
        check(generate_case(kernel->name(), random, swept));
      }
    }
    Constraints medium;
    medium.most_elements = 400;
    for (int i = 0; i < 40; ++i) check(generate_case(kernel->name(), random, medium));
  }
}

bool faults(unsigned char* address, bool writes) {
  volatile unsigned char* byte = address;
  machine::protect(1);
  const unsigned char value = *byte;
  if (writes) *byte = value;
  return machine::unprotect();
}

TEST_CASE("the guards catch a stray byte", "[guards]") {
  for (int i = 0; i < machine::kSlots; ++i) {
    unsigned char* const first = machine::slot(i);
    unsigned char* const last = first + machine::kSlotBytes - 1;
    CHECK(faults(first - 1, false));
    CHECK(faults(last + 1, false));
    CHECK_FALSE(faults(first, false));
    CHECK(faults(last, true) == (i == 0));
  }
}

TEST_CASE("no kernel touches a byte outside its buffers, or writes to an input", "[guards]") {
  Guarded harness;
  std::vector<Replay> replays = on_each_isa({});
  replays.push_back({"mixed", Layout::mixed, Room::fixed, Layout::mixed, Scratch::best});
  for_each_case([&](const Case& test_case) {
    for (const bool at_end : {true, false}) {
      harness.at_end = at_end;
      require_clean(test_case, replays, harness);
    }
  });
  CHECK_FALSE(harness.faulted);
}

// Arithmetic may differ under flush-to-zero; moving and ordering may not.
// RISC-V cannot flush subnormals.
#if !defined(__riscv)
bool computes_with_floats(const Call& call) {
  const std::string* reduce = call.find("reduce");
  return model_of(call.kernel).has_float_arithmetic ||
         (reduce != nullptr && (*reduce == "add" || *reduce == "mul" || *reduce == "mean"));
}

TEST_CASE("flush-to-zero changes no order and no moved value", "[flush]") {
  volatile float tiny = 0x1p-140F;
  machine::set_flush_to_zero(true);
  const volatile bool flushed = tiny == 0;
  machine::set_flush_to_zero(false);
  REQUIRE(flushed);

  Guarded harness;
  harness.flushes = true;
  Constraints medium;
  medium.most_elements = 200;
  for (const KernelInfo* kernel : all_kernels()) {
    Random random(hash_of(kernel->name()) + 2);
    for (int i = 0; i < 120; ++i) {
      medium.width = i % 4 == 0 ? 8 : i % 4 == 1 ? 2 : 4;
      medium.subnormal_floats = true;
      const Case test_case = generate_case(kernel->name(), random, medium);
      if (!computes_with_floats(test_case.call)) require_clean(test_case, on_each_isa({}), harness);
    }
  }
}

TEST_CASE("flush-to-zero changes no attribute of a call by name", "[flush]") {
  Guarded harness;
  harness.flushes = true;
  // The threshold is 2^-140, and the scores are 2^-141 and 2^-139.
  require_clean(parse_case("case subnormal;op heatmap_peaks;attr k 2;attr threshold 0x1p-140;"
                           "in f32 [1,1,2] 0x00000100 0x00000400;out u8 [1,2] 0 0;"
                           "out f32 [1] 0x00000400;out u8 [1] 1;end"),
                on_each_isa({}), harness);
}
#endif

// Hidden, as it needs a library built with -mno-unaligned-access: see CMakeLists.txt.
TEST_CASE("no kernel makes an unaligned access", "[.aligned]") {
  machine::protect(0);
  REQUIRE(machine::trap_unaligned_accesses());
  unsigned char* volatile odd = machine::slot(0) + 1;
  *reinterpret_cast<volatile std::uint32_t*>(odd) = 0;
  REQUIRE(machine::unprotect());

  struct OnTheHeap : Guarded {
    unsigned char* allocate(std::size_t /*bytes*/, bool /*read_only*/) override { return nullptr; }
  } harness;
  harness.traps_unaligned = true;
  for_each_case([&](const Case& test_case) {
    require_clean(test_case,
                  standard_replays(*find_kernel(test_case.call.kernel.c_str()), Effort::quick),
                  harness);
  });
}

// A call that can be repeated from an interrupt handler, where there is no heap.
class Repeated {
 public:
  Repeated(const KernelInfo& kernel, Random& random)
      : case_(valid_case(kernel, random)), queried_(kernel, case_), staged_(queried_, dense_) {
    REQUIRE(staged_.run(case_.expected) == "");
    for (const Tensor& output : queried_.bound.outputs) {
      const auto* bytes = static_cast<const unsigned char*>(output.data());
      results_.emplace_back(bytes, bytes + bytes_of(output));
    }
  }

  void run() {
    for (const Tensor& output : queried_.bound.outputs) {
      if (output.count() > 0) std::memset(output.data(), 0x5a, bytes_of(output));
    }
    running = true;
    bool same = queried_.kernel.run(staged_.ctx, queried_.bound.arguments()) == Error::ok;
    running = false;
    for (std::size_t i = 0; i < results_.size(); ++i) {
      const Tensor& output = queried_.bound.outputs[i];
      same = same && bytes_of(output) == results_[i].size() &&
             (output.count() == 0 ||
              std::memcmp(output.data(), results_[i].data(), bytes_of(output)) == 0);
    }
    if (!same) went_wrong = true;
  }

  volatile bool running = false;
  volatile bool went_wrong = false;

 private:
  static std::size_t bytes_of(const Tensor& tensor) {
    return to_size(tensor.count()) * dtype_size(tensor.dtype());
  }

  static Case valid_case(const KernelInfo& kernel, Random& random) {
    Constraints constraints;
    constraints.length = 300;
    for (;;) {
      Case test_case = generate_case(kernel.name(), random, constraints);
      if (test_case.expected.error.empty()) return test_case;
    }
  }

  const Replay dense_;
  const Case case_;
  QueriedCase queried_;
  StagedCall staged_;
  std::vector<std::vector<unsigned char>> results_;
};

TEST_CASE("a kernel can run in an interrupt handler in the middle of itself", "[interrupt]") {
  static Repeated* interrupted;
  static Repeated* interrupting;
  static volatile int nested_calls;
  for (const KernelInfo* kernel : all_kernels()) {
    INFO(kernel->name());
    Random random(hash_of(kernel->name()) + 3);
    Repeated outer(*kernel, random);
    Repeated inner(*kernel, random);
    interrupted = &outer;
    interrupting = &inner;
    nested_calls = 0;
    machine::interrupt_often([] {
      if (!interrupted->running) return;
      interrupting->run();
      nested_calls = nested_calls + 1;
    });
    while (nested_calls < 50) outer.run();
    machine::interrupt_often(nullptr);
    CHECK_FALSE(outer.went_wrong);
    CHECK_FALSE(inner.went_wrong);
  }
}

}  // namespace
}  // namespace pluck::test
