// SPDX-License-Identifier: Apache-2.0
// A target that fell back to a slower path would still pass every other test.
#include <pluck/context.h>

#include <string>

#include "tests/support/catch.h"

namespace {

// The preset names the path, unless it depends on the machine that runs the tests.
std::string expected_path() {
  const char* const named = PLUCK_EXPECTED_ISA;
  if (*named != '\0') return named;
#if defined(__x86_64__) || defined(__i386__)
  return __builtin_cpu_supports("avx2") ? "avx2" : "sse2";
#elif defined(__ARM_NEON)
  return "neon";
#else
  return "swar";
#endif
}

}  // namespace

TEST_CASE("the target's vector path is the one in use", "[isa]") {
  CHECK(pluck::isa_name(pluck::KernelContext().isa()) == expected_path());
}
