// SPDX-License-Identifier: Apache-2.0
/// @file
/// The complete C99 interface of pluck.
///
/// Nothing allocates memory. A program links only the kernels that it calls, and needs no C++
/// library.
///
///     pluck_context ctx = pluck_context_make(NULL, 0);
///     const pluck_view in = PLUCK_VIEW(scores, PLUCK_SHAPE(21, 64, 64));
///     pluck_tensor mask = PLUCK_ROOM(labels);
///     pluck_tensor hits = PLUCK_ROOM(spots);
///
///     pluck_argmax_out(&ctx, &in, PLUCK_AXIS(0), &mask, NULL);
///     pluck_nonzero_out(&ctx, &mask.view, &hits, NULL, &PLUCK_NONZERO_OPTIONS(.size = 200));
///     if (pluck_context_error(&ctx) != PLUCK_OK) report(pluck_context_failure(&ctx));
///
/// Each kernel has the three functions that `<pluck/pluck.h>` describes, with the same arguments
/// and rules:
///
///     pluck_error pluck_name_out(ctx, inputs..., attributes..., outputs..., options);
///     pluck_shape pluck_name_shape(inputs..., attributes..., options);
///     pluck_scratch_size pluck_name_scratch(inputs..., attributes..., options);
///
/// Pass NULL as the options to use the defaults. To change some of them, name those fields in the
/// struct's macro, as above (see `<pluck/c/options.h>`). Pass NULL to omit an optional input or
/// output. Any other null view gives PLUCK_ERROR_INVALID_TENSOR.
///
/// Enumerations are passed as fixed-width integers, so a program and the library may differ in
/// `-fshort-enums`. PLUCK_LIST, PLUCK_VIEWS, PLUCK_MODEL_OUTPUTS and the options macros work only
/// in C, not in C++.
#pragma once

#include <pluck/c/arrays.h>
#include <pluck/c/context.h>
#include <pluck/c/tensor.h>

// `./dev generate` writes the rest of this file.
#include <pluck/c/activations.h>
#include <pluck/c/arithmetic.h>
#include <pluck/c/camera.h>
#include <pluck/c/cast.h>
#include <pluck/c/compare.h>
#include <pluck/c/copy.h>
#include <pluck/c/cumsum.h>
#include <pluck/c/elementary.h>
#include <pluck/c/encode.h>
#include <pluck/c/extremes.h>
#include <pluck/c/gather.h>
#include <pluck/c/geometry.h>
#include <pluck/c/heads/classify.h>
#include <pluck/c/heads/ctc.h>
#include <pluck/c/heads/detect.h>
#include <pluck/c/heads/detect_objects.h>
#include <pluck/c/heads/detector_models.h>
#include <pluck/c/heads/heatmap.h>
#include <pluck/c/heads/pose.h>
#include <pluck/c/heads/sample.h>
#include <pluck/c/heads/segment.h>
#include <pluck/c/index_policy.h>
#include <pluck/c/layout.h>
#include <pluck/c/lookup.h>
#include <pluck/c/masked.h>
#include <pluck/c/nms.h>
#include <pluck/c/nonzero.h>
#include <pluck/c/norms.h>
#include <pluck/c/ordering.h>
#include <pluck/c/pooling.h>
#include <pluck/c/quantize.h>
#include <pluck/c/quantized_arithmetic.h>
#include <pluck/c/reductions.h>
#include <pluck/c/resize.h>
#include <pluck/c/scatter.h>
#include <pluck/c/searchsorted.h>
#include <pluck/c/softmax.h>
#include <pluck/c/softmax_quantized.h>
#include <pluck/c/unique.h>
