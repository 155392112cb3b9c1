# SPDX-License-Identifier: Apache-2.0
"""Random nodes of the ops that move elements."""

import numpy as np
from tflite_model import Operand, constant
from tflite_model import tflite_options as options

from .base import Parts, Random, flag, integer, like, makes, sizes, tensor


@makes("i1 i2 f4", SLICE="copy")
def plain_slice(rng: Random, _op: str, dtype: str) -> Parts:
    data = tensor(rng, dtype, shape := sizes(rng))
    begin = rng.integers(0, shape)
    lengths = rng.integers(1, shape - begin + 1)
    given = np.where(begin + lengths == shape, -1, lengths)
    return [data, constant(begin), constant(given)], [like(data, lengths)], None


@makes("i1 f4", STRIDED_SLICE="copy")
def strided_slice(rng: Random, op: str, dtype: str) -> Parts:
    data = tensor(rng, dtype, shape := sizes(rng))
    begin, end = ([integer(rng, -n, n - 1 + extra) for n in shape] for extra in (0, 3))
    # Forward slices are often rows, which the adapter prepares.
    steps = rng.choice([1, 1, 2, -1, -3] if flag(rng) else [1, 1, 1, 2], len(shape)).tolist()
    first, last, drop = (integer(rng, 0, 15) for _ in range(3))
    drop &= sum(1 << axis for axis, step in enumerate(steps) if step == 1) & ~first
    picks = tuple(
        b
        if drop >> axis & 1
        else slice(None if first >> axis & 1 else b, None if last >> axis & 1 else e, step)
        for axis, (b, e, step) in enumerate(zip(begin, end, steps, strict=True))
    )
    if data.array[picks].size == 0:
        return strided_slice(rng, op, dtype)
    masks = options("StridedSlice", beginMask=first, endMask=last, shrinkAxisMask=drop)
    return [data, *map(constant, (begin, end, steps))], [like(data, data.array[picks].shape)], masks


@makes("i1 f4", TRANSPOSE="copy", REVERSE_V2="copy", BROADCAST_TO="copy", FILL="copy", TILE="tile")
def rearrangement(rng: Random, op: str, dtype: str) -> Parts:
    data = tensor(rng, dtype, shape := sizes(rng))
    order, repeats = rng.permutation(len(shape)), rng.integers(1, 4, len(shape))
    given, result = {
        "TRANSPOSE": (order, np.take(shape, order)),
        "REVERSE_V2": (order[:1], shape),
        "TILE": (repeats, repeats * shape),
    }.get(op, ([3, *shape], [3, *shape]))
    inputs = [constant(given), like(data, (), rng)] if op == "FILL" else [data, constant(given)]
    return inputs, [like(data, result)], None


@makes("i1 f4", DEPTH_TO_SPACE="copy", SPACE_TO_DEPTH="copy")
def blocks(rng: Random, op: str, dtype: str) -> Parts:
    (n, h, w, c), block = sizes(rng, 4), integer(rng, 1, 3)
    deep = tensor(rng, dtype, [n, h, w, c * block * block])
    wide = like(deep, [n, h * block, w * block, c], rng)
    data, out = (deep, wide) if op == "DEPTH_TO_SPACE" else (wide, deep)
    return [data], [out], options(op.title().replace("_", ""), blockSize=block)


@makes("i1 i2 f4", **dict.fromkeys(["CONCATENATION", "PACK", "SPLIT", "SPLIT_V", "UNPACK"], "copy"))
def parts_and_whole(rng: Random, op: str, dtype: str) -> Parts:
    shape, count = sizes(rng, integer(rng, 2, 4)), integer(rng, 2, 4)
    axis = integer(rng, -len(shape), len(shape) - 1)
    each = 1 if "PACK" in op else shape[axis]
    lengths = [
        integer(rng, 1, 9) if op in ("CONCATENATION", "SPLIT_V") else each for _ in range(count)
    ]
    shape[axis] = sum(lengths)
    whole = tensor(rng, dtype, shape)
    pieces = np.split(whole.array, np.cumsum(lengths)[:-1], axis)
    parts = [like(whole, (x.squeeze(axis) if "PACK" in op else x).shape, rng) for x in pieces]
    return {
        "CONCATENATION": (parts, [whole], options("Concatenation", axis=axis)),
        "PACK": (parts, [whole], options("Pack", valuesCount=count, axis=axis)),
        "UNPACK": ([whole], parts, options("Unpack", num=count, axis=axis)),
        "SPLIT": ([constant(axis), whole], parts, options("Split", numSplits=count)),
        "SPLIT_V": (
            [whole, constant(lengths), constant(axis)],
            parts,
            options("SplitV", numSplits=count),
        ),
    }[op]


@makes("i1 f4", DYNAMIC_UPDATE_SLICE="copy")
def update_slice(rng: Random, _op: str, dtype: str) -> Parts:
    data = tensor(rng, dtype, shape := sizes(rng))
    update = like(data, [integer(rng, 1, n) for n in shape], rng)
    return [data, update, Operand(rng.integers(-2, 9, len(shape), "i4"))], [like(data, shape)], None


@makes("i1 i2 f4", PAD="pad", PADV2="pad")
@makes("i1 f4", MIRROR_PAD="pad")
def pad(rng: Random, op: str, dtype: str) -> Parts:
    data = tensor(rng, dtype, shape := sizes(rng, least=3))
    margins = rng.integers(0, 3, (len(shape), 2))
    inputs = [data, constant(margins)] + [like(data, [1], rng)] * (op == "PADV2")
    mode = options("MirrorPad", mode=integer(rng, 0, 1)) if op == "MIRROR_PAD" else None
    return inputs, [like(data, margins.sum(1) + shape)], mode
