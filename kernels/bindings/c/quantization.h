// The conversion of C's quantization, which several families take.
#pragma once

#include <pluck/c/quantize.h>
#include <pluck/quantize.h>

#include "kernels/bindings/c/bridge.h"

inline pluck::Quantization from_c(pluck_quantization given) {
  return {given.scale, given.zero_point};
}
