// SPDX-License-Identifier: Apache-2.0
#include <cstdlib>

#include "tests/fuzz/fuzz_call.h"
#include "tests/fuzz/reach.h"

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  return std::atexit(pluck::test::print_reach);
}

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t length, std::size_t most);

// A mutation seldom changes the kernel, so the kernels that fill the corpus first would get nearly
// all the calls. Some inputs therefore start afresh.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t length,
                                               std::size_t most, unsigned seed) {
  pluck::test::Random random(seed);
  if (!random.one_in(4)) return LLVMFuzzerMutate(bytes, length, most);
  for (std::size_t i = 0; i < most; ++i) bytes[i] = static_cast<std::uint8_t>(random.bits());
  return most;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t length) {
  pluck::test::Random random(bytes, length);
  if (pluck::test::fuzz_one_call(random)) return 0;
  pluck::test::print_reach();
  std::abort();
}
