// SPDX-License-Identifier: Apache-2.0
// The weights of a vector of elements, by Helium's gather.
#pragma once

#include "kernels/common/running_address.h"
#include "platform/vector/vector.h"

namespace pluck::detail::baseline {

// The offset of a negative element wraps around, as addresses do.
PLUCK_ALWAYS_INLINE Vec<int32_t> gather_weights(std::uintptr_t origin, const Byte* elements) {
  const auto indices = native(vload_widened<uint32_t, int8_t>(elements));
  return from_native<int32_t>(
      vldrwq_gather_shifted_offset_s32(pointer_to<int32_t>(origin), indices));
}

}  // namespace pluck::detail::baseline
