// SPDX-License-Identifier: Apache-2.0
// `dense_lookup_loop<Entry>(dtype)`, for each instruction set: the loop of `lookup` for a dense
// table of unsigned entries, whose parameters are a `LookupTable`.
#pragma once

#include "kernels/common/map_loop.h"
#include "kernels/elementwise/activations/loops/byte_lookup.h"
#include "runtime/dtype_sets.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/activations/loops/dense_lookup.isa.h"
#include "platform/vector/each_isa.h"
