// SPDX-License-Identifier: Apache-2.0
// Usage: pluck_errors STRIDE [FUNCTION...]
// Prints each float function's greatest error on each instruction set, and fails beyond its bound.
#include <cstdio>
#include <cstdlib>
#include <string>

#include "tests/kernels/elementwise/activations/float_errors.h"

int main(int argc, char** argv) {
  using namespace pluck;
  const auto stride = static_cast<std::uint32_t>(argc > 1 ? std::strtoul(argv[1], nullptr, 10) : 0);
  if (stride == 0) return 2;
  const std::vector<std::string> chosen(argv + 2, argv + argc);
  std::vector<Isa> isas;
  for (int number = 0; number <= static_cast<int>(Isa::avx2); ++number) {
    if (isa_available(static_cast<Isa>(number))) isas.push_back(static_cast<Isa>(number));
  }

  int measured = 0;
  int failed = 0;
  for (const test::FloatFunction& function : test::kFloatFunctions) {
    if (!chosen.empty() && std::count(chosen.begin(), chosen.end(), function.name) == 0) continue;
    const std::vector<test::WorstError> worst = function.measure(stride, isas);
    for (std::size_t k = 0; k < isas.size(); ++k, ++measured) {
      const bool passes = worst[k].error <= function.bound.relative;
      failed += passes ? 0 : 1;
      std::printf("%-17s %-7s %.2e of %.0e  %s at %.9g", function.name, isa_name(isas[k]),
                  worst[k].error, function.bound.relative, passes ? "ok  " : "FAIL", worst[k].x);
      if (function.kernel == nullptr) std::printf(", %.9g", worst[k].y);
      std::printf("\n");
    }
    std::fflush(stdout);
  }
  std::printf("%d passed, %d failed\n", measured - failed, failed);
  return measured > 0 && failed == 0 ? 0 : 1;
}
