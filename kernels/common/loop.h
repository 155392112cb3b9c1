// SPDX-License-Identifier: Apache-2.0
// One loop over several strided operands.
#pragma once

#include <cstddef>

namespace pluck::detail {

// Its length, and the bytes that each operand moves in one turn. Steps that are left out
// are 0. Most kernels use three operands whatever they need, and so share one copy of the code.
template <int kOperands>
struct LoopOf {
  std::ptrdiff_t size;
  std::ptrdiff_t step[kOperands];
};

using Loop = LoopOf<3>;

}  // namespace pluck::detail
