// SPDX-License-Identifier: Apache-2.0
// Usage: pluck_bench [FILTER...]
// Prints a row for each workload whose name holds a filter. A filter that ends in $ must end the
// name, so `gather_rows_i8$` leaves out the neighbours.
#include <cstdio>
#include <exception>
#include <map>
#include <string>
#include <vector>

#include "tests/bench/harness/fixture.h"
#include "tests/bench/harness/measure.h"
#include "tests/bench/harness/workload.h"

namespace pluck::bench {
namespace {

std::string cell(double value, int decimals = kFirmware ? 0 : 3) {
  char text[32];
  std::snprintf(text, sizeof text, "%.*f", decimals, value);
  return text;
}

std::string rival_cell(Function rival, Fixture& fixture) {
  if (rival == nullptr) return "-";
  rival(fixture.reset());
  fixture.check_rival();
  return cell(cost_of(rival, fixture.reset()));
}

// Prints the workload's row, and returns its cost for each byte.
double run(const Workload& workload, double base_cost_per_byte) {
  Fixture fixture(workload);
  workload.function(fixture.reset());
  fixture.check_kernel();
  const double bytes = fixture.bytes_touched();
  const double cost = cost_of(workload.function, fixture.reset());

  const std::string cells[] = {
      cell(cost),
      workload.base != nullptr ? cell(cost / bytes / base_cost_per_byte, 2) : "-",
      rival_cell(workload.plain_loop, fixture),
      rival_cell(workload.cmsis_function, fixture),
      kFirmware ? cell(stack_of(workload.function, fixture.reset())) : "-",
      workload.call.kernel};
  std::string row = workload.name;
  for (const std::string& text : cells) row += "\t" + text;
  std::puts(row.c_str());
  std::fflush(stdout);
  return cost / bytes;
}

// A neighbour brings in its base, for the ratio.
bool is_chosen(const Workload& candidate, const std::vector<std::string>& filters) {
  for (const Workload* workload : all_workloads()) {
    if (workload != &candidate && workload->base != &candidate) continue;
    for (const std::string& filter : filters) {
      if ((workload->name + "$").find(filter) != std::string::npos) return true;
    }
  }
  return filters.empty();
}

int run_all(const std::vector<std::string>& filters) {
  std::fprintf(stderr, "workload\t%s (%s)\tper-byte ratio\tplain loop\tCMSIS-DSP\tstack\tkernel\n",
               cost_unit(), isa_name(best_isa()));
  std::map<const Workload*, double> cost_per_byte;
  int chosen = 0, failed = 0;
  for (const Workload* workload : all_workloads()) {
    if (!is_chosen(*workload, filters)) continue;
    ++chosen;
    try {
      cost_per_byte[workload] = run(*workload, cost_per_byte[workload->base]);
    } catch (const std::exception& error) {
      std::fprintf(stderr, "FAILED %s: %s\n", workload->name.c_str(), error.what());
      ++failed;
    }
  }
  if (chosen == 0) std::fputs("no workload matches\n", stderr);
  return chosen > 0 && failed == 0 ? 0 : 1;
}

}  // namespace
}  // namespace pluck::bench

int main(int argc, char** argv) { return pluck::bench::run_all({argv + 1, argv + argc}); }
