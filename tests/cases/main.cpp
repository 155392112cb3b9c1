// SPDX-License-Identifier: Apache-2.0
// Runs case files through the registry. README.md describes the format and the replays.
#include <cstdio>
#include <string>

#include "tests/support/case_files/case_runner.h"

namespace {

constexpr const char* kUsage =
    "usage: pluck_cases [--skip-unknown] [--quick] [--reference] FILE...\n"
    "  --skip-unknown  count the cases of unknown kernels as skipped\n"
    "  --quick         run three replays of each case instead of all\n"
    "  --reference     check the naive reference instead of the library";

void print_line(const std::string& line) {
  std::puts(line.c_str());
  std::fflush(stdout);
}

}  // namespace

int main(int argc, char** argv) {
  pluck::test::CaseRunner runner;
  runner.print = print_line;
  int files = 0;
  bool understood = true;
  for (int i = 1; i < argc; ++i) {
    const std::string argument = argv[i];
    if (argument == "--skip-unknown") {
      runner.skip_unknown = true;
    } else if (argument == "--quick") {
      runner.effort = pluck::test::Effort::quick;
    } else if (argument == "--reference") {
      runner.use_reference = true;
    } else if (argument[0] == '-') {
      understood = false;
    } else {
      argv[files++] = argv[i];
    }
  }
  if (files == 0 || !understood) {
    print_line(kUsage);
    return 2;
  }
  for (int i = 0; i < files; ++i) {
    std::FILE* file = std::fopen(argv[i], "rb");
    if (file == nullptr) {
      runner.fail(argv[i], "cannot be opened");
      continue;
    }
    runner.run(pluck::test::CaseReader(file), argv[i]);
    std::fclose(file);
  }
  print_line(runner.summary());
  return runner.failed == 0 ? 0 : 1;
}
