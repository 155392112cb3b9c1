// SPDX-License-Identifier: Apache-2.0
// Calls on views that claim far more elements than there is memory.
#pragma once

#include <pluck/kernel_info.h>

#include <string>

#include "tests/support/case.h"

namespace pluck::test {

/// Turns every axis of size `size` in the inputs into a broadcast axis of size `huge`, and leaves
/// the outputs small. Queries the call, and runs it unless a valid run could take as long as the
/// views claim: it must then be refused, with nothing written. Describes the first broken promise;
/// empty if there is none. Counts a run in `refusals`.
std::string check_inflated(const KernelInfo& kernel, const Case& valid_case, Int size, Int huge,
                           Int& refusals);

}  // namespace pluck::test
