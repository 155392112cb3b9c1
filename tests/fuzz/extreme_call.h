// SPDX-License-Identifier: Apache-2.0
// Moves a call to the edges of what its kernel accepts. The registry says which attributes there
// are, so this reaches those that the kernel's generator never sets.
#pragma once

#include <pluck/kernel_info.h>

#include "tests/support/case.h"
#include "tests/support/random.h"

namespace pluck::test {

/// Gives several attributes or inputs extreme values. A change that the kernel's queries reject is
/// undone unless it is the last, so that the extremes add up and reach the kernel's loops. Each
/// output gets a bounded capacity. Returns whether the results fit that, if the call is valid.
bool push_to_extremes(const KernelInfo& kernel, Call& call, Random& random);

/// Lengthens one axis to about 2^8, 2^12, 2^15 or 2^16 elements, with any attribute that must
/// follow it, by repeating the data. Does nothing if the tensors would be too large.
void stretch_an_axis(const KernelInfo& kernel, Call& call, Random& random);

}  // namespace pluck::test
