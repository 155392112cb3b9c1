// SPDX-License-Identifier: Apache-2.0
// Counts what the fuzzer's calls have reached.
#pragma once

#include <pluck/kernel_info.h>

#include <string>

#include "tests/support/case.h"

namespace pluck::test {

/// Notes what the library returned for a call. `prepared` says that it went through `name_run`.
void count_call(const KernelInfo& kernel, const Call& call, Error error, bool prepared = false);

/// Prints the accepted and rejected calls of each kernel, `name_run` function, pixel format and box
/// coding. Lines that start with "Reach:" follow. They name those that were never accepted or never
/// rejected, and count the hostile values that some attribute was never given.
void print_reach();

}  // namespace pluck::test
