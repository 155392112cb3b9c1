// SPDX-License-Identifier: Apache-2.0
// Works out what the vector loops need to know of each column. Defined only with `kGathersPixels`.
#pragma once

#include "kernels/spatial/camera/frame_plan.h"

namespace pluck::detail {

// Sets `task`, with its groups in `memory`. The picture has a group of columns or more, and the
// frame's rows are contiguous. False if their samples lie too far apart for the vector loops.
bool plan_resampling(const FramePlan& plan, const FrameBytes& frame, void* memory,
                     ResampleTask& task);

}  // namespace pluck::detail
