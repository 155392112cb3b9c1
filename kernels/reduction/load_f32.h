// SPDX-License-Identifier: Apache-2.0
// Single elements as f32.
#pragma once

#include <pluck/dtype.h>

#include "platform/compiler.h"

namespace pluck::detail {

// An element of i8, u8, i16, u16, f16, bf16 or f32, exactly.
float load_as_f32(const Byte* element, Dtype dtype);

}  // namespace pluck::detail
