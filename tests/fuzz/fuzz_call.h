// SPDX-License-Identifier: Apache-2.0
// Turns a fuzzer's bytes into a call of any registered kernel, or into views, and checks the
// result.
#pragma once

#include "tests/support/random.h"

namespace pluck::test {

/// Large calls pass the lengths at which counters, batches and tables change, but take the
/// reference too long for libFuzzer.
enum class CallSize { small, large };

/// Returns false, having printed the case and the fault, if a promise was broken.
bool fuzz_one_call(Random& random, CallSize size = CallSize::small);

}  // namespace pluck::test
