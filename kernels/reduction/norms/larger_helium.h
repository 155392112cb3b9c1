// `larger` of norm_folds.isa.h as one instruction.
#pragma once

#include "platform/vector/vector.h"

namespace pluck::detail::baseline {

PLUCK_ALWAYS_INLINE Vec<float> larger(Vec<float> a, Vec<float> b) {
  return from_native<float>(vmaxnmq_f32(native(a), native(b)));
}

}  // namespace pluck::detail::baseline
