// SPDX-License-Identifier: Apache-2.0
// Chooses the loop of a functor whose results depend on the signedness of integers.
#pragma once

#include "kernels/common/map_loop.h"
#include "runtime/dtype_sets.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/arithmetic/typed_loops.isa.h"
#include "platform/vector/each_isa.h"
