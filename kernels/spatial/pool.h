// SPDX-License-Identifier: Apache-2.0
// What `max_pool` and `average_pool` share: the plan, the scratch and the split among threads.
#pragma once

#include <pluck/pooling.h>

#include "kernels/spatial/pool_bands.h"

namespace pluck::detail {

// What differs between the two.
struct PoolRule {
  const char* name;
  ChoosePoolKernel choose;
  // Null unless the two axes may be pooled one after the other.
  PoolBand separably;
};

struct PoolArguments {
  const PoolRule& rule;
  const TensorView& data;
  const IntList& window;
  const IntList& stride;
  const PoolOptions& options;
};

Error pool_out(KernelContext& ctx, const PoolArguments& given, Tensor& out);
Shape pool_shape(const PoolArguments& given);
ScratchSize pool_scratch(const PoolArguments& given);

}  // namespace pluck::detail
