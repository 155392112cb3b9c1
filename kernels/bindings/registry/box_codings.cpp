// SPDX-License-Identifier: Apache-2.0
#include "kernels/bindings/registry/box_codings.h"

namespace pluck::detail {

const char* const kBoxCodingNames[] = {"center_size",   "corners",        "distances",
                                       "dfl",           "grid_offsets",   "grid_sigmoids",
                                       "pixel_offsets", "linear_anchors", "exponential_anchors"};
const BoxCoding kBoxCodings[] = {
    BoxCoding::center_size,   BoxCoding::corners,        BoxCoding::distances,
    BoxCoding::dfl,           BoxCoding::grid_offsets,   BoxCoding::grid_sigmoids,
    BoxCoding::pixel_offsets, BoxCoding::linear_anchors, BoxCoding::exponential_anchors};

}  // namespace pluck::detail
