// SPDX-License-Identifier: Apache-2.0
// The activation functions of a `Vec<float>` or a `Scalar<float>`, for each instruction set.
#pragma once

#include "kernels/elementwise/activations/loops/exp_log.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/activations/loops/activation_lanes.isa.h"
#include "platform/vector/each_isa.h"
