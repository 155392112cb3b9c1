// SPDX-License-Identifier: Apache-2.0
// Runs the fuzzer's calls without libFuzzer, on any target.
#include <cstdio>
#include <cstring>
#include <exception>
#include <string>

#include "tests/fuzz/fuzz_call.h"
#include "tests/fuzz/reach.h"
#include "tests/support/case.h"

namespace pluck::test {
namespace {

struct Tally {
  void run(Random random, const std::string& name) {
    bool clean = false;
    try {
      clean = fuzz_one_call(random, size);
    } catch (const std::exception& error) {
      std::printf("FAIL: could not be run: %s\n", error.what());
    }
    ++(clean ? passed : failed);
    if (!clean) std::printf("  from %s\n", name.c_str());
  }

  CallSize size = CallSize::small;
  Int passed = 0;
  Int failed = 0;
};

bool run_listed_files(const char* list_name, Tally& tally) {
  std::FILE* list = std::fopen(list_name, "r");
  if (list == nullptr) return false;
  bool readable = true;
  for (char name[1024]; readable && std::fgets(name, sizeof name, list) != nullptr;) {
    name[std::strcspn(name, "\n")] = '\0';
    std::FILE* file = std::fopen(name, "rb");
    readable = file != nullptr;
    if (!readable) break;
    std::uint8_t bytes[4096];
    const std::size_t length = std::fread(bytes, 1, sizeof bytes, file);
    std::fclose(file);
    tally.run(Random(bytes, length), name);
  }
  std::fclose(list);
  return readable;
}

int run(int argc, char** argv) {
  Tally tally;
  Int first = 0;
  Int count = 0;
  const std::string mode = argc > 1 ? argv[1] : "";
  if (mode == "--large") tally.size = CallSize::large;
  if ((mode == "--seeds" || mode == "--large") && argc == 4 && parse_integer(argv[2], first) &&
      parse_integer(argv[3], count)) {
    for (Int seed = first; seed - first < count; ++seed) {
      tally.run(Random(hash_of(to_text(seed))), "seed " + to_text(seed));
    }
  } else if (mode != "--corpus" || argc != 3 || !run_listed_files(argv[2], tally)) {
    std::puts(
        "usage: pluck_fuzz_replay --seeds|--large FIRST COUNT | --corpus LIST_OF_READABLE_FILES");
    return 2;
  }
  if (mode == "--corpus") print_reach();
  std::printf("%s passed, %s failed\n", to_text(tally.passed).c_str(),
              to_text(tally.failed).c_str());
  return tally.failed == 0 ? 0 : 1;
}

}  // namespace
}  // namespace pluck::test

int main(int argc, char** argv) { return pluck::test::run(argc, argv); }
