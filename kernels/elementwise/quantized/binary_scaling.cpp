// SPDX-License-Identifier: Apache-2.0
#include "kernels/elementwise/quantized/binary_scaling.h"

namespace pluck::detail {

bool set_bounds(Call& call, Dtype dtype, const FusedClampOptions& options, BinaryScaling& scaling) {
  const int32_t most = dtype == Dtype::i8 ? INT8_MAX : INT16_MAX;
  const int32_t least = -most - 1;
  const int32_t low = options.low.value_or(least);
  const int32_t high = options.high.value_or(most);
  if (high < least || high > most) {
    return call.fail(Error::invalid_argument, "high", high, high < 0 ? least : most);
  }
  if (low < least || low > high) {
    return call.fail(Error::invalid_argument, "low", low, low < least ? least : high);
  }
  if (low != least || high != most) {
    scaling.low = low;
    scaling.above_high = high + 1;
  }
  return true;
}

}  // namespace pluck::detail
