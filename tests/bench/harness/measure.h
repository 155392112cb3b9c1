// SPDX-License-Identifier: Apache-2.0
// The cost of one call.
#pragma once

#include "tests/bench/harness/workload.h"

namespace pluck::bench {

/// What `cost_of` counts.
const char* cost_unit();

/// On Cortex-M, the count for one call less that for an empty function. Elsewhere, the microseconds
/// of the best of many calls.
double cost_of(Function function, Arguments& arguments);

/// The microseconds of the best of the calls that fit in about `nanoseconds`.
double best_microseconds(Function function, Arguments& arguments, double nanoseconds);

/// The bytes of a painted stack that one call overwrites. Only on Cortex-M; 0 elsewhere.
int stack_of(Function function, Arguments& arguments);

}  // namespace pluck::bench
