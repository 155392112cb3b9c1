// All of pluck for C99. Nothing allocates, and a program links only the kernels that it calls,
// without a C++ library.
//
//     pluck_context ctx = pluck_context_make(NULL, 0);
//     pluck_view in = pluck_view_dense(scores, PLUCK_I8, 21 * 64 * 64, PLUCK_SHAPE(21, 64, 64));
//     pluck_tensor mask = pluck_tensor_room(labels, PLUCK_U8, 64 * 64);
//     pluck_tensor hits = pluck_tensor_room(spots, PLUCK_I16, 200 * 2);
//
//     pluck_argmax_out(&ctx, &in, PLUCK_AXIS(0), &mask, NULL);
//     pluck_nonzero_out(&ctx, &mask.view, &hits, NULL, NULL);
//     if (pluck_context_error(&ctx) != PLUCK_OK) report(pluck_context_failure(&ctx));
//
// Each kernel has the three functions that <pluck/pluck.h> describes, with the same arguments:
//
//     pluck_error pluck_name_out(ctx, inputs..., attributes..., outputs..., options);
//     pluck_shape pluck_name_shape(inputs..., attributes..., options);
//     pluck_scratch_size pluck_name_scratch(inputs..., attributes..., options);
//
// Null options are the defaults. To change one, start from the struct's PLUCK_..._OPTIONS_INIT, so
// that fields added later get their defaults too. An optional input or output is left out with
// NULL; any other null view gives PLUCK_ERROR_INVALID_TENSOR.
//
// Enumerations are passed as fixed-width integers, so -fshort-enums may differ between a program
// and the library. The macros that make values, such as PLUCK_SHAPE, are compound literals: for C.
#pragma once

#include <pluck/c/context.h>
#include <pluck/c/tensor.h>

// `./dev generate` writes the rest of this file.
#include <pluck/c/cast.h>
#include <pluck/c/compare.h>
#include <pluck/c/copy.h>
#include <pluck/c/cumsum.h>
#include <pluck/c/encode.h>
#include <pluck/c/extremes.h>
#include <pluck/c/gather.h>
#include <pluck/c/heads/classify.h>
#include <pluck/c/heads/ctc.h>
#include <pluck/c/heads/detect.h>
#include <pluck/c/heads/heatmap.h>
#include <pluck/c/heads/sample.h>
#include <pluck/c/heads/segment.h>
#include <pluck/c/index_policy.h>
#include <pluck/c/masked.h>
#include <pluck/c/nms.h>
#include <pluck/c/nonzero.h>
#include <pluck/c/ordering.h>
#include <pluck/c/quantize.h>
#include <pluck/c/scatter.h>
#include <pluck/c/searchsorted.h>
#include <pluck/c/softmax.h>
#include <pluck/c/unique.h>
