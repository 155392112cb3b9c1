// Usage: pluck_sweep [FILTER...]
// Prints each row whose name holds a filter: its name, the call, the cost of pluck and of the plain
// loop, and pluck's stack.
#include <algorithm>
#include <cstdio>
#include <exception>

#include "tests/bench/harness/fixture.h"
#include "tests/bench/harness/measure.h"
#include "tests/bench/sweep/sweep.h"

namespace pluck::bench {
namespace {

std::string describe(const Workload& row) {
  std::string text;
  for (const Input& input : row.inputs) {
    text += std::string(test::name_of(input.type)) + "[" + test::to_text(input.shape) + "] ";
  }
  for (const test::Setting& setting : row.call.attributes) {
    const bool is_quantization = setting.name.find("scale") != std::string::npos ||
                                 setting.name.find("zero_point") != std::string::npos;
    if (!is_quantization) text += setting.name + "=" + setting.text + " ";
  }
  text += "->";
  for (const auto& output : row.call.outputs) {
    if (output.given) text += std::string(" ") + test::name_of(output.type);
  }
  return text;
}

void run(const Workload& row) {
  Fixture fixture(row);
  const double ours = cost_of(row.function, fixture.reset());
  // Timing on a host repeats a call, which changes a result that is made in place.
  const int stack = stack_of(row.function, fixture.reset());
  if (!kFirmware) row.function(fixture.reset());
  fixture.check_kernel();
  const double plain = cost_of(row.plain_loop, fixture.reset());
  if (!kFirmware) row.plain_loop(fixture.reset());
  fixture.check_rival();
  const int decimals = kFirmware ? 0 : 3;
  std::printf("%s\t%s\t%.*f\t%.*f\t%d\n", row.name.c_str(), describe(row).c_str(), decimals, ours,
              decimals, plain, stack);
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
  bool passed = every_kernel_has_rows();
  for (const Workload* row : all_workloads()) {
    const auto names_it = [&](const std::string& filter) {
      return row->name.find(filter) != std::string::npos;
    };
    if (!filters.empty() && std::none_of(filters.begin(), filters.end(), names_it)) continue;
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
