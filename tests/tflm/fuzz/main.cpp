// SPDX-License-Identifier: Apache-2.0
// Usage: pluck_tflm_fuzz SEEDS MUTANTS [OP]
// Gives the adapter MUTANTS malformed nodes of each op, or of OP, made from the valid ones in the
// file SEEDS. A mutant depends only on its op and its number, so a failure can be repeated.
#include <sanitizer/common_interface_defs.h>

#include <cstdlib>

#include "tests/tflm/fuzz/expectations.h"
#include "tests/tflm/fuzz/fake_interpreter.h"
#include "tests/tflm/fuzz/mutate.h"

namespace pluck::test {
namespace {

struct Counts {
  // By `Verdict`.
  long of[4] = {};

  long& operator[](Verdict verdict) { return of[static_cast<int>(verdict)]; }
  void print(const char* name) const {
    std::printf("%-30s%10ld%10ld%10ld%10ld\n", name, of[0], of[1], of[2], of[3]);
  }
};

// For the report of a failure. The number of a valid node is -1.
const NodeSpec* current = nullptr;
long current_number = -1;

void print_current() {
  if (current == nullptr) return;
  std::fprintf(stderr, "Mutant %ld: ", current_number);
  print_node(*current, stderr);
}

[[noreturn]] void stop(const std::string& problem) {
  std::fflush(stdout);
  std::fprintf(stderr, "FAILED: %s\n", problem.c_str());
  print_current();
  std::_Exit(EXIT_FAILURE);
}

Verdict check(const NodeSpec& node, const NodeSpec& valid) {
  current = &node;
  const Outcome outcome = interpret(node, 0x5A);
  const Verdict verdict = outcome.verdict;
  if (outcome.violation != nullptr) stop(outcome.violation);
  const char* reason = verdict != Verdict::rejected ? reason_to_reject(node, valid) : nullptr;
  if (reason != nullptr) stop(std::string("the node was taken, though ") + reason);
  if (verdict == Verdict::failed && outcome.log.empty()) stop("Invoke failed without a message");
  if (verdict == Verdict::failed && is_undisturbed(node) && !blames_a_value(node, outcome.log)) {
    stop("Prepare took a node that cannot run: " + outcome.log);
  }
  // An x86 core forgives what faults on a Cortex-M.
  if (verdict == Verdict::ran && has_misaligned_data(node)) stop("misaligned data was used");
  if (verdict == Verdict::ran && is_undisturbed(node) &&
      interpret(node, 0xC3).results != outcome.results) {
    stop("the results depend on what the outputs or the arena held before");
  }
  if (&node == &valid && verdict != Verdict::ran) stop("a valid node did not run: " + outcome.log);
  current = nullptr;
  return verdict;
}

// The `count` nodes at `seeds` are of one op.
Counts fuzz(const NodeSpec* seeds, Int count, long mutants) {
  current_number = -1;
  for (Int i = 0; i < count; ++i) check(seeds[i], seeds[i]);
  Counts counts;
  for (current_number = 0; current_number < mutants; ++current_number) {
    Random random(hash_of(seeds->op) + static_cast<Bits>(current_number));
    const NodeSpec& valid = seeds[random.below(count)];
    NodeSpec node = valid;
    for (int left = random.pick({1, 1, 2, 2, 3, 4}); left > 0; --left) mutate(node, random);
    ++counts[check(node, valid)];
  }
  if (counts[Verdict::rejected] == 0 || counts[Verdict::ran] == 0) {
    stop("no mutant of " + seeds->op + " ran, or none was rejected");
  }
  return counts;
}

int fuzz_all(const std::vector<NodeSpec>& seeds, long mutants, const char* only_op) {
  std::printf("%-30s%10s%10s%10s%10s\n", "Op", "Rejected", "Too large", "Failed", "Ran");
  Counts total;
  for (std::size_t first = 0, end = 0; first < seeds.size(); first = end) {
    const std::string& op = seeds[first].op;
    while (end < seeds.size() && seeds[end].op == op) ++end;
    if (only_op != nullptr && op != only_op) continue;
    const Counts counts = fuzz(&seeds[first], static_cast<Int>(end - first), mutants);
    counts.print(op.c_str());
    for (int i = 0; i < 4; ++i) total.of[i] += counts.of[i];
  }
  if (total[Verdict::ran] == 0) stop("there are no seeds to mutate");
  total.print("All");
  return EXIT_SUCCESS;
}

}  // namespace
}  // namespace pluck::test

int main(int argc, char** argv) {
  using namespace pluck::test;  // NOLINT(google-build-using-namespace)
  std::FILE* file = argc == 3 || argc == 4 ? std::fopen(argv[1], "r") : nullptr;
  if (file == nullptr) stop("usage: pluck_tflm_fuzz SEEDS MUTANTS [OP]");
  const std::vector<NodeSpec> seeds = read_nodes(file);
  std::fclose(file);
  __sanitizer_set_death_callback(print_current);
  return fuzz_all(seeds, std::atol(argv[2]), argv[3]);
}
