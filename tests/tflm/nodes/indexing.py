# SPDX-License-Identifier: Apache-2.0
"""Random nodes of the ops that take or make indices."""

import numpy as np
from tflite_model import Operand, constant
from tflite_model import tflite_options as options

from .base import Parts, Random, blank, flag, indices, integer, like, makes, sizes, tensor


@makes("i1 f4", GATHER="gather")
def gather(rng: Random, _op: str, dtype: str) -> Parts:
    data = tensor(rng, dtype, shape := sizes(rng))
    axis = integer(rng, 0, len(shape) - 1)
    batch, count = integer(rng, 0, axis), integer(rng, 1, 9)
    out = like(data, [*shape[:axis], count, *shape[axis + 1 :]])
    return (
        [data, indices(rng, shape[axis], [*shape[:batch], count])],
        [out],
        options("Gather", axis=axis, batchDims=batch),
    )


@makes("i1 f4", GATHER_ND="gather_nd", SCATTER_ND="scatter_nd")
@makes("f4", EMBEDDING_LOOKUP="gather")
def by_coordinates(rng: Random, op: str, dtype: str) -> Parts:
    whole = tensor(rng, dtype, shape := sizes(rng, integer(rng, 2, 4)))
    if op == "EMBEDDING_LOOKUP":
        return [indices(rng, shape[0], [7]), whole], [like(whole, [7, *shape[1:]])], None
    depth = integer(rng, 1, len(shape))
    places, slices = indices(rng, shape[:depth], [7, depth]), like(whole, [7, *shape[depth:]], rng)
    if op == "GATHER_ND":
        return [whole, places], [slices], None
    return [places, slices, constant(shape)], [whole], None


@makes("i4 f4", SEGMENT_SUM="scatter_slices", UNSORTED_SEGMENT_SUM="scatter_slices")
def segments(rng: Random, op: str, dtype: str) -> Parts:
    data = tensor(rng, dtype, shape := sizes(rng))
    if op == "SEGMENT_SUM":
        ids = np.cumsum([0, *rng.integers(0, 2, shape[0] - 1)]).astype("i4")
        return [data, Operand(ids)], [like(data, [ids[-1] + 1, *shape[1:]])], None
    rank = integer(rng, 1, len(shape))
    ids = rng.integers(-1, 4, shape[:rank], "i4")
    return [data, Operand(ids), constant(4)], [like(data, [4, *shape[rank:]])], None


@makes("i4 f4", ONE_HOT="one_hot")
def one_hot(rng: Random, _op: str, dtype: str) -> Parts:
    shape, depth = sizes(rng, 2), integer(rng, 1, 9)
    axis = integer(rng, -1, 2)
    inputs = [
        Operand(rng.integers(-1, depth + 1, shape, "i4")),
        constant(depth),
        tensor(rng, dtype, ()),
        tensor(rng, dtype, ()),
    ]
    return inputs, [blank(dtype, np.insert(shape, axis % 3, depth))], options("OneHot", axis=axis)


@makes("i1 i4 f4", TOPK_V2="topk")
def topk(rng: Random, _op: str, dtype: str) -> Parts:
    data = tensor(rng, dtype, shape := sizes(rng))
    result = [*shape[:-1], k := integer(rng, 1, shape[-1])]
    return [data, constant(k)], [like(data, result), blank("i4", result)], None


@makes("f4", BUCKETIZE="searchsorted")
def bucketize(rng: Random, _op: str, dtype: str) -> Parts:
    data = tensor(rng, dtype, shape := sizes(rng))
    boundaries = np.sort(rng.choice(data.array.ravel(), 6)).tolist()
    return [data], [blank("i4", shape)], options("Bucketize", boundaries=boundaries)


@makes("i4 f4", RANGE="")
def count_up(rng: Random, _op: str, dtype: str) -> Parts:
    start, delta = integer(rng, -9, 9), int(rng.choice([-3, -1, 1, 2]))
    limit = start + np.sign(delta) * integer(rng, 1, 30)
    inputs = [Operand(np.array(x, dtype), is_constant=flag(rng)) for x in (start, limit, delta)]
    return inputs, [blank(dtype, len(range(start, limit, delta)))], None
