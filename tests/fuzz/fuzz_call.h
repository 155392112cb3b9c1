// Turns a fuzzer's bytes into a call of any registered kernel, or into views, and checks the
// result.
#pragma once

#include "tests/support/random.h"

namespace pluck::test {

/// Returns false, having printed the case and the fault, if a promise was broken.
bool fuzz_one_call(Random& random);

}  // namespace pluck::test
