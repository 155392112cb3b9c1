// SPDX-License-Identifier: Apache-2.0
// Usage: pluck_scale [FILTER...]
// Prints a row for each size of the calls whose names hold a filter.
#include <algorithm>
#include <cstdio>
#include <exception>
#include <stdexcept>

#include "tests/bench/harness/fixture.h"
#include "tests/bench/harness/measure.h"
#include "tests/bench/scale/scale.h"
#include "tests/support/bound_call.h"

namespace pluck::bench {

Int Sizes::operator()(const char* axis, Int usual, Int grown) {
  if (std::find(axes.begin(), axes.end(), axis) == axes.end()) axes.emplace_back(axis);
  return axis == grown_axis ? grown : usual;
}

void add_scaled(const std::string& name, const char* kernel, Function function,
                const std::function<void(Workload&, Sizes&)>& describe_row) {
  Sizes usual;
  Workload& base = add(name, kernel, function).exact_room();
  describe_row(base, usual);
  const std::string prefix = name + "/";
  for (const std::string& axis : usual.axes) {
    Sizes grown{axis, {}};
    Workload& row = add(prefix + axis, kernel, function).exact_room();
    row.base = &base;
    describe_row(row, grown);
  }
}

namespace {

ScratchSize scratch_of(const Workload& row) {
  test::Call call = row.call;
  for (const Input& input : row.inputs) call.inputs.emplace_back(input.type, input.shape);
  const KernelInfo* const kernel = find_kernel(call.kernel.c_str());
  if (kernel == nullptr) throw std::runtime_error("there is no such kernel");
  return kernel->scratch(test::BoundCall(*kernel, call).arguments());
}

// Prints the row, and returns its cost.
double run(Workload row, double usual_cost) {
  static ScratchSize scratch;
  scratch = scratch_of(row);
  Fixture fixture(row.scratch([](Arguments& /*a*/) { return scratch.best; }));
  Arguments& arguments = fixture.reset();
  const double cost = cost_of(row.function, arguments);
  fixture.check_kernel();
  std::printf("%s\t%.2f\t%.*f\t%lu\t%lu\t%d\t%s\n", row.name.c_str(),
              row.base != nullptr ? cost / usual_cost : 1, kFirmware ? 0 : 3, cost,
              static_cast<unsigned long>(scratch.least), static_cast<unsigned long>(scratch.best),
              stack_of(row.function, arguments), describe(row).c_str());
  std::fflush(stdout);
  return cost;
}

int run_all(const std::vector<std::string>& filters) {
  std::printf("workload\tratio\t%s\tleast_scratch\tbest_scratch\tstack\tcall\n", cost_unit());
  int chosen = 0;
  double usual_cost = 0;
  for (const Workload* row : all_workloads()) {
    if (!is_chosen(row->base != nullptr ? *row->base : *row, filters)) continue;
    ++chosen;
    try {
      const double cost = run(*row, usual_cost);
      if (row->base == nullptr) usual_cost = cost;
    } catch (const std::exception& error) {
      std::fprintf(stderr, "FAILED %s: %s\n", row->name.c_str(), error.what());
      return 1;
    }
  }
  if (chosen == 0) std::fputs("no workload matches\n", stderr);
  return chosen > 0 ? 0 : 1;
}

}  // namespace
}  // namespace pluck::bench

int main(int argc, char** argv) { return pluck::bench::run_all({argv + 1, argv + argc}); }
