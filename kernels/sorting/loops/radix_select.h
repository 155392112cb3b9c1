// Selection in linear time, without scratch.
#pragma once

#include "kernels/sorting/line_task.h"

namespace pluck::detail {

// Writes entry number `line.k` of one line that is ordered least first.
void radix_select(const LineTask& line);

}  // namespace pluck::detail
