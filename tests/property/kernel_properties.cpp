// SPDX-License-Identifier: Apache-2.0
// Compares every kernel with the naive reference on seeded random calls, each in all its replays.
//
//   pluck_property_tests gather          one kernel's random calls
//   pluck_property_tests "[gather]"      those and its sweep of lengths and alignments
//   PLUCK_SEED=7 PLUCK_CALLS=5000 ...    other and more calls
#include <pluck/registry.h>

#include <cstdio>
#include <cstdlib>

#include "tests/reference/generator.h"
#include "tests/reference/model.h"
#include "tests/support/catch.h"
#include "tests/support/replay.h"

namespace pluck::test {
namespace {

// Boards are emulated, and slow.
#if defined(__arm__) && !defined(__linux__)
constexpr Int kDefaultCalls = 60;
#else
constexpr Int kDefaultCalls = 200;
#endif
constexpr std::size_t kSweptBytes = 3 * 32;

Int setting(const char* variable, Int fallback) {
  const char* text = std::getenv(variable);
  Int value = fallback;
  if (text != nullptr && !parse_integer(text, value)) FAIL(variable << " is no integer");
  return value;
}

// A test's name starts with its kernel's.
std::string kernel_under_test() {
  const std::string name = Catch::getResultCapture().getCurrentTestName();
  return name.substr(0, name.find(' '));
}

Random seeded(const std::string& kernel) {
  return Random(hash_of(kernel + to_text(setting("PLUCK_SEED", 0))));
}

// The message holds the case in a form that pluck_cases runs.
void require_no_failure(const Case& test_case, const Verdict& verdict) {
  if (verdict.status != Verdict::failed) return;
  std::printf("%s", to_text(test_case).c_str());
  FAIL(test_case.name << ": " << verdict.reason);
}

void check_random_calls() {
  const std::string kernel = kernel_under_test();
  Random random = seeded(kernel);
  const Int calls = setting("PLUCK_CALLS", kDefaultCalls);
  Int valid = 0;
  for (Int i = 0; i < calls; ++i) {
    Case test_case = generate_case(kernel, random);
    valid += test_case.expected.error.empty() ? 1 : 0;
    require_no_failure(test_case, replay_case(test_case));
    if (i % 2 == 0) continue;
    spoil(test_case, random);
    require_no_failure(test_case, replay_case(test_case, Effort::quick));
  }
  CHECK(2 * valid >= calls);
}

std::size_t vector_bytes(Isa isa) {
  return isa == Isa::avx2 ? 32 : isa == Isa::scalar ? 1 : isa <= Isa::dsp ? 4 : 16;
}

std::vector<Replay> every_alignment(std::size_t width) {
  std::vector<Replay> replays;
  for (const Isa isa : available_isas()) {
    for (int offset = 0; to_size(offset) * width < vector_bytes(isa); ++offset) {
      Replay replay{"sweep"};
      replay.room = offset % 2 == 0 ? Room::exact : Room::ample;
      replay.scratch = offset % 4 < 2 ? Scratch::least : Scratch::best;
      replay.offset = offset;
      replay.isa = isa;
      replays.push_back(replay);
    }
  }
  return replays;
}

void check_lengths_and_alignments() {
  const std::string kernel = kernel_under_test();
  Random random = seeded(kernel);
  Constraints constraints;
  constraints.bad_indices = false;
  for (constraints.width = 1; constraints.width <= 8; constraints.width *= 2) {
    const std::vector<Replay> replays = every_alignment(constraints.width);
    REQUIRE(!replays.empty());
    for (constraints.length = 0; to_size(constraints.length) * constraints.width <= kSweptBytes;
         ++constraints.length) {
      const Case test_case = generate_case(kernel, random, constraints);
      require_no_failure(test_case, replay_case(test_case, replays));
    }
  }
}

void add_test(void (*test)(), const std::string& name, const std::string& tags) {
  REGISTER_TEST_CASE(test, name, tags);
}

bool add_tests_of_all_kernels() {
  for (const KernelInfo* kernel : all_kernels()) {
    const std::string name = kernel->name();
    add_test(check_random_calls, name, "[random][" + name + "]");
    add_test(check_lengths_and_alignments, name + " at every length and alignment",
             "[sweep][" + name + "]");
  }
  return true;
}

[[maybe_unused]] const bool kTestsWereAdded = add_tests_of_all_kernels();

TEST_CASE("every registered kernel has a reference and a generator") {
  REQUIRE(all_kernels().size() > 0);
  for (const KernelInfo* kernel : all_kernels()) {
    INFO(kernel->name() << " has no PLUCK_MODEL in tests/kernels");
    CHECK(find_model(kernel->name()) != nullptr);
  }
}

}  // namespace
}  // namespace pluck::test
