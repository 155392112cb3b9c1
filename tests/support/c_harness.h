// SPDX-License-Identifier: Apache-2.0
// Reaches the kernels through the C interface.
#pragma once

#include "tests/support/replay.h"

namespace pluck::test {

/// Runs a call through its kernel's C function, and compares the C queries with the registry's; a
/// difference is reported as `unknown_kernel`. A call that C cannot express, such as one with an
/// unknown attribute, goes through the registry instead.
Harness& c_harness();

}  // namespace pluck::test
