// A `Quantization` appears by name as the attributes `scale` and `zero_point`.
#pragma once

#include <pluck/quantize.h>

#include "kernels/bindings/registry/adapter.h"

namespace pluck::detail {

PLUCK_FIELDS(Quantization, PLUCK_FIELD(scale), PLUCK_FIELD(zero_point));

}  // namespace pluck::detail
