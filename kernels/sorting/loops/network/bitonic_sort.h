// SPDX-License-Identifier: Apache-2.0
// A sorting network on whole vectors, for the values of a line without their positions.
#pragma once

#include "kernels/common/tuning.h"
#include "kernels/sorting/line_task.h"

namespace pluck::detail {

// SSE2 has no minimum of 32-bit lanes, and a microcontroller has no flash to spare.
#if defined(PLUCK_USES_NEON) || PLUCK_HAS_AVX2_PATH
inline constexpr bool kHasBitonicSort = !kPreferSize;
#else
inline constexpr bool kHasBitonicSort = false;
#endif

// Sorts one line and returns true, if that is the fastest way. A network is not stable, so it
// declines floats that tie with other bits: NaN and -0. Then it has written only to the scratch.
bool sort_by_network(const LineTask& line);

}  // namespace pluck::detail
