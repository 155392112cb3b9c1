// SPDX-License-Identifier: Apache-2.0
// Selection in linear time, without scratch.
#pragma once

#include "kernels/sorting/line_task.h"

namespace pluck::detail {

// Writes entry number `line.k` of all `lines`, which are ordered least first.
void radix_select(LineTask& line);

}  // namespace pluck::detail
