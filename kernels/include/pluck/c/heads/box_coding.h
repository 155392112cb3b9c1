// SPDX-License-Identifier: Apache-2.0
/// @file
/// The ways in which a detector's output channels encode a box, for C.
///
/// `<pluck/heads/box_coding.h>` gives the formula of each coding. A program links the code of only
/// those codings that it names.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct pluck_detail_box_decoder;
/// One of the `PLUCK_BOX_CODING_` constants. The default, null, is PLUCK_BOX_CODING_CENTER_SIZE.
typedef const struct pluck_detail_box_decoder* pluck_box_coding;

#define PLUCK_BOX_CODING_CENTER_SIZE NULL
#define PLUCK_BOX_CODING_CORNERS (&pluck_detail_corners_decoder)
#define PLUCK_BOX_CODING_DISTANCES (&pluck_detail_distances_decoder)
#define PLUCK_BOX_CODING_DFL (&pluck_detail_dfl_decoder)
#define PLUCK_BOX_CODING_GRID_OFFSETS (&pluck_detail_grid_offsets_decoder)
#define PLUCK_BOX_CODING_GRID_SIGMOIDS (&pluck_detail_grid_sigmoids_decoder)
#define PLUCK_BOX_CODING_PIXEL_OFFSETS (&pluck_detail_pixel_offsets_decoder)
#define PLUCK_BOX_CODING_LINEAR_ANCHORS (&pluck_detail_linear_anchors_decoder)
#define PLUCK_BOX_CODING_EXPONENTIAL_ANCHORS (&pluck_detail_exponential_anchors_decoder)

// Internal.
extern const struct pluck_detail_box_decoder pluck_detail_corners_decoder;
extern const struct pluck_detail_box_decoder pluck_detail_distances_decoder;
extern const struct pluck_detail_box_decoder pluck_detail_dfl_decoder;
extern const struct pluck_detail_box_decoder pluck_detail_grid_offsets_decoder;
extern const struct pluck_detail_box_decoder pluck_detail_grid_sigmoids_decoder;
extern const struct pluck_detail_box_decoder pluck_detail_pixel_offsets_decoder;
extern const struct pluck_detail_box_decoder pluck_detail_linear_anchors_decoder;
extern const struct pluck_detail_box_decoder pluck_detail_exponential_anchors_decoder;

#ifdef __cplusplus
}
#endif
