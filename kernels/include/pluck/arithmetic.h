// Elementwise arithmetic. Floats are f32, f16 and bf16, and integers wrap. None of these kernels
// needs scratch.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

namespace pluck {}  // namespace pluck
