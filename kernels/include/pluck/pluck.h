// All of pluck's C++ interface. A program links only the kernels that it calls.
//
// Each kernel has three functions:
//
//     Error name_out(ctx, inputs..., attributes..., outputs..., options = {});
//     Shape name_shape(inputs..., attributes..., options = {});
//     ScratchSize name_scratch(inputs..., attributes..., options = {});
//
// `name_out` checks everything, then writes its outputs; if it refuses, it writes nothing and the
// context says why. Inputs may be any strided views. Outputs may overlap nothing else of the call,
// unless the kernel says that it works in place. Axes may be negative, and a 0-d tensor acts as one
// element along axis 0 or -1.
//
// The two queries need no data (see `TensorView::spec`), and carry the error if the inputs or
// attributes are wrong. `name_shape` gives an upper bound where the size depends on the data, and
// an array of shapes where the outputs differ in shape.
#pragma once

#include <pluck/activations.h>
#include <pluck/arguments.h>
#include <pluck/arithmetic.h>
#include <pluck/camera.h>
#include <pluck/cast.h>
#include <pluck/compare.h>
#include <pluck/context.h>
#include <pluck/coordinates.h>
#include <pluck/copy.h>
#include <pluck/cumsum.h>
#include <pluck/elementary.h>
#include <pluck/encode.h>
#include <pluck/extremes.h>
#include <pluck/gather.h>
#include <pluck/geometry.h>
#include <pluck/heads.h>
#include <pluck/layout.h>
#include <pluck/lookup.h>
#include <pluck/masked.h>
#include <pluck/nms.h>
#include <pluck/nonzero.h>
#include <pluck/norms.h>
#include <pluck/ordering.h>
#include <pluck/pooling.h>
#include <pluck/quantize.h>
#include <pluck/quantized_arithmetic.h>
#include <pluck/reductions.h>
#include <pluck/registry.h>
#include <pluck/resize.h>
#include <pluck/scatter.h>
#include <pluck/searchsorted.h>
#include <pluck/softmax.h>
#include <pluck/softmax_quantized.h>
#include <pluck/tensor.h>
#include <pluck/unique.h>
