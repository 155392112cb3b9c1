// The last step of a mean.
#pragma once

#include <pluck/dtype.h>

#include "platform/compiler.h"

namespace pluck::detail {

// Divides a sum of `dtype`, which is not bool, by its `terms` > 0. Integers floor.
void divide_sum(Byte* sum, Dtype dtype, std::size_t terms);

}  // namespace pluck::detail
