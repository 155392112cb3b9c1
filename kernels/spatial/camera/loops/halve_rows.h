// SPDX-License-Identifier: Apache-2.0
// Exists only with `kGathersPixels`.
#pragma once

#include "platform/compiler.h"

namespace pluck::detail {

// The rounded means of `count` cells of 2x2 bytes, at least a group, as the bilinear filter has
// them.
void halve_rows(const Byte* top, const Byte* bottom, int count, Byte* levels);

}  // namespace pluck::detail
