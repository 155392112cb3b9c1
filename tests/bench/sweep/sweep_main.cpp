// SPDX-License-Identifier: Apache-2.0
// Usage: pluck_sweep [FILTER...]
// Prints each row whose name holds a filter: its name, the call, the instructions of pluck and of
// the plain loop, and pluck's stack.
#include <algorithm>
#include <cstdio>
#include <exception>

#include "tests/bench/harness/fixture.h"
#include "tests/bench/harness/measure.h"
#include "tests/bench/sweep/sweep.h"

namespace pluck::bench {
namespace {

void run(const Workload& row) {
  Fixture fixture(row);
  const double ours = cost_of(row.function, fixture.reset());
  fixture.check_kernel();
  const double plain = cost_of(row.plain_loop, fixture.reset());
  fixture.check_rival();
  std::printf("%s\t%s\t%.0f\t%.0f\t%d\n", row.name.c_str(), describe(row).c_str(), ours, plain,
              stack_of(row.function, fixture.reset()));
  std::fflush(stdout);
}

bool every_kernel_has_rows() {
  bool all = true;
  for (const KernelInfo* kernel : all_kernels()) {
    const auto is_its = [&](const Workload* row) { return row->call.kernel == kernel->name(); };
    if (std::any_of(all_workloads().begin(), all_workloads().end(), is_its)) continue;
    std::fprintf(stderr, "FAILED %s: it has no PLUCK_SWEEP\n", kernel->name());
    all = false;
  }
  return all;
}

int run_all(const std::vector<std::string>& filters) {
  bool passed = !filters.empty() || every_kernel_has_rows();
  for (const Workload* row : all_workloads()) {
    if (!is_chosen(*row, filters)) continue;
    try {
      run(*row);
    } catch (const std::exception& error) {
      std::fprintf(stderr, "FAILED %s (%s): %s\n", row->name.c_str(), describe(*row).c_str(),
                   error.what());
      passed = false;
    }
  }
  return passed ? 0 : 1;
}

}  // namespace
}  // namespace pluck::bench

int main(int argc, char** argv) { return pluck::bench::run_all({argv + 1, argv + argc}); }
