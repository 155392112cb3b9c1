// SPDX-License-Identifier: Apache-2.0
// Usage: qemu-aarch64 -plugin plugin.so pluck_count [FILTER...]
// Runs and checks each benchmark workload once, between marks. With the plugin, a row holds its
// name, its instructions, and those of an empty call. Neighbours run only if a filter names them.
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "tests/bench/harness/fixture.h"
#include "tests/count/marks.h"

namespace pluck::bench {
namespace {

__attribute__((noinline)) void count(Function function, Arguments& arguments) {
  close(kStartMark);
  function(arguments);
  close(kStopMark);
}

}  // namespace
}  // namespace pluck::bench

int main(int argc, char** argv) {
  using namespace pluck::bench;
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  for (const Workload* workload : all_workloads()) {
    const auto is_named = [workload](const char* filter) {
      return (workload->name + "$").find(filter) != std::string::npos;
    };
    if (argc > 1 ? std::none_of(argv + 1, argv + argc, is_named) : workload->base != nullptr) {
      continue;
    }
    Fixture fixture(*workload);
    Arguments& arguments = fixture.reset();
    std::fputs(workload->name.c_str(), stdout);
    count(workload->function, arguments);
    count([](Arguments&) {}, arguments);
    std::puts("");
    fixture.check_kernel();
  }
}
