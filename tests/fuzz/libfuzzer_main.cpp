#include <cstdlib>

#include "tests/fuzz/fuzz_call.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t length) {
  pluck::test::Random random(bytes, length);
  if (!pluck::test::fuzz_one_call(random)) std::abort();
  return 0;
}
