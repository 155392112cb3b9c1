# SPDX-License-Identifier: Apache-2.0
"""Random nodes of the ops that work along axes."""

import numpy as np
from tflite_model import constant
from tflite_model import tflite_options as options

from .base import Parts, Random, blank, flag, integer, like, makes, sizes, tensor


@makes("i1", MEAN="mean_quantized", SUM="sum_quantized")
@makes("f4", MEAN="mean", SUM="sum", REDUCE_PROD="prod")
@makes("i1 f4", REDUCE_MAX="amax", REDUCE_MIN="amin")
@makes("?", REDUCE_ANY="any", REDUCE_ALL="all")
def reduction(rng: Random, op: str, dtype: str) -> Parts:
    data, keep = tensor(rng, dtype, shape := sizes(rng)), flag(rng)
    if op == "REDUCE_PROD":
        data.array = 1 + data.array / 99
    axes = rng.integers(-len(shape), len(shape), integer(rng, 1, 2))
    result = data.array.sum(tuple(set(axes % len(shape))), keepdims=keep).shape
    out = tensor(rng, dtype, result) if op in ("MEAN", "SUM") else like(data, result)
    return [data, constant(axes)], [out], options("Reducer", keepDims=keep)


@makes("i1 f4", ARG_MAX="argmax", ARG_MIN="argmin")
@makes("f4", CUMSUM="cumsum")
def along_axis(rng: Random, op: str, dtype: str) -> Parts:
    data = tensor(rng, dtype, shape := sizes(rng))
    axis = integer(rng, -len(shape), len(shape) - 1)
    if op == "CUMSUM":
        return (
            [data, constant(axis)],
            [data],
            options("Cumsum", exclusive=flag(rng), reverse=flag(rng)),
        )
    return (
        [data, constant([axis])],
        [blank("i4", np.delete(shape, axis))],
        options(op.title().replace("_", ""), outputType=2),
    )
