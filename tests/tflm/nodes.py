"""Random nodes of each op that the adapter serves."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from flatbuffers import flexbuffers
from tflite_model import Operand, constant, one_op_model
from tflite_model import tflite_options as options

Random = np.random.Generator


@dataclass
class Node:
    op: str
    inputs: list[Operand]
    outputs: list[Operand]
    options: Any = None

    def model(self) -> bytes:
        return one_op_model(self.op, self.inputs, self.outputs, self.options)

    def arrays(self) -> list[np.ndarray]:
        return [np.array(x.array, order="C") for x in self.inputs if not x.is_constant]


Parts = tuple[list[Operand], list[Operand], Any]
Maker = Callable[[Random, str, str], Parts]

# For each op and dtype, its maker and a pattern for the first kernel of pluck that runs.
MAKERS: dict[tuple[str, str], tuple[Maker, str]] = {}


def makes(dtypes: str, **kernels: str) -> Callable[[Maker], Maker]:
    def register(maker: Maker) -> Maker:
        for op, kernel in kernels.items():
            MAKERS.update({(op, dtype): (maker, kernel) for dtype in dtypes.split()})
        return maker

    return register


def random_node(op: str, dtype: str, seed: int) -> Node:
    return Node(op, *MAKERS[op, dtype][0](np.random.default_rng(seed), op, dtype))


def integer(rng: Random, least: int, most: int) -> int:
    return int(rng.integers(least, most + 1))


def flag(rng: Random) -> bool:
    return bool(rng.integers(2))


def sizes(rng: Random, rank: int | None = None, least: int = 1) -> list[int]:
    rank = integer(rng, 1, 4) if rank is None else rank
    return [integer(rng, least, 5) for _ in range(rank - 1)] + [integer(rng, least, 40)]


def tensor(rng: Random, dtype: str, shape: Any) -> Operand:
    if dtype == "f4":
        return Operand(np.array(rng.normal(0, 3, shape), dtype))
    if dtype == "?":
        return Operand(np.array(rng.random(shape) < 0.5))
    if dtype in ("i4", "i8"):
        return Operand(np.array(rng.integers(-99, 99, shape), dtype))
    least, most = np.iinfo(dtype).min, np.iinfo(dtype).max
    array = np.array(rng.integers(least, most + 1, shape), dtype)
    scale = float(rng.uniform(2, 30)) / (most - least)
    return Operand(array, scale, 0 if dtype == "i2" else integer(rng, least, most))


def like(source: Operand, shape: Any, rng: Random | None = None) -> Operand:
    """With the dtype and quantization of `source`; zeros without `rng`."""
    array = np.zeros(shape, source.array.dtype)
    if rng:
        array = rng.choice(source.array.ravel(), array.size).reshape(shape)
    return Operand(array, source.scale, source.zero_point)


def blank(dtype: str, shape: Any) -> Operand:
    return Operand(np.zeros(shape, dtype))


def indices(rng: Random, bound: Any, shape: Any) -> Operand:
    return Operand(np.array(rng.integers(0, bound, shape), "i4"))


def broadcasting(rng: Random, *dtypes: str) -> tuple[list[Operand], Any]:
    full = sizes(rng)
    shapes = [
        full
        if flag(rng)
        else [n if flag(rng) else 1 for n in full[integer(rng, 0, len(full) - 1) :]]
        for _ in dtypes
    ]
    return [tensor(rng, *each) for each in zip(dtypes, shapes, strict=True)], np.broadcast_shapes(
        *shapes
    )


@makes("i1 i2", ADD="add_quantized", SUB="sub_quantized", MUL="mul_quantized")
@makes("f4", ADD="add", SUB="sub", MUL="mul", DIV="div")
@makes("i4", ADD="add", MUL="mul")
def fused(rng: Random, op: str, dtype: str) -> Parts:
    inputs, shape = broadcasting(rng, dtype, dtype)
    return (
        inputs,
        [tensor(rng, dtype, shape)],
        options(op.title(), fusedActivationFunction=0 if dtype == "i4" else integer(rng, 0, 3)),
    )


@makes("i1", SQUARED_DIFFERENCE="squared_difference_quantized")
@makes("f4", SQUARED_DIFFERENCE="squared_difference", POW="pow")
@makes("i1 i2 i4 f4", MAXIMUM="maximum", MINIMUM="minimum")
@makes("i4", FLOOR_DIV="floor_div", FLOOR_MOD="floor_mod")
@makes("?", LOGICAL_AND="logical_and", LOGICAL_OR="logical_or")
def binary(rng: Random, op: str, dtype: str) -> Parts:
    (a, b), shape = broadcasting(rng, dtype, dtype)
    if op == "POW":
        a.array = np.abs(a.array)
    if op.startswith("FLOOR"):
        b.array |= 1
    return [a, b], [tensor(rng, dtype, shape)], None


@makes("i1", PRELU="prelu_quantized")
@makes("f4", PRELU="prelu")
def prelu(rng: Random, _op: str, dtype: str) -> Parts:
    shape = sizes(rng, 4)
    data, slope, out = (tensor(rng, dtype, each) for each in (shape, [1, 1, shape[3]], shape))
    return [data, slope], [out], None


@makes(
    "f4 i4 i8",
    **dict.fromkeys(
        ["EQUAL", "NOT_EQUAL", "LESS", "LESS_EQUAL", "GREATER", "GREATER_EQUAL"], "compare"
    ),
)
def comparison(rng: Random, _op: str, dtype: str) -> Parts:
    inputs, shape = broadcasting(rng, dtype, dtype)
    return [Operand(x.array // 4) for x in inputs], [blank("?", shape)], None


@makes("f4 i1 i2", SELECT_V2="where")
def select_v2(rng: Random, _op: str, dtype: str) -> Parts:
    (mask, a, b), shape = broadcasting(rng, "?", dtype, dtype)
    return [mask, a, b], [like(a, shape)], None


@makes("f4 i1 i4", SELECT="where")
def select(rng: Random, _op: str, dtype: str) -> Parts:
    shape = sizes(rng)
    a = tensor(rng, dtype, shape)
    mask = tensor(rng, "?", shape if flag(rng) else shape[:1])
    return [mask, a, like(a, shape, rng)], [like(a, shape)], None


@makes(
    "f4",
    **{
        op: op.lower()
        for op in [
            "ABS",
            "NEG",
            "FLOOR",
            "CEIL",
            "ROUND",
            "SQRT",
            "RSQRT",
            "EXP",
            "LOG",
            "TANH",
            "HARD_SWISH",
            "LEAKY_RELU",
            "GELU",
        ]
    },
)
@makes(
    "f4",
    LOGISTIC="sigmoid",
    SQUARE="mul",
    RELU="clamp",
    RELU6="clamp",
    L2_NORMALIZATION="l2_normalize",
    LOG_SOFTMAX="log_softmax",
    SOFTMAX="softmax",
)
@makes(
    "i1",
    **dict.fromkeys(
        ["ABS", "LOGISTIC", "TANH", "HARD_SWISH", "LEAKY_RELU", "RELU", "RELU6", "ELU", "GELU"],
        "lookup",
    ),
)
@makes("i1", SOFTMAX="softmax_quantized")
@makes("?", LOGICAL_NOT="logical_not")
def unary(rng: Random, op: str, dtype: str) -> Parts:
    shape = [*sizes(rng, integer(rng, 1, 3))[:-1], integer(rng, 16, 300)]
    data, out = tensor(rng, dtype, shape), tensor(rng, dtype, shape)
    if op in ("SQRT", "RSQRT", "LOG"):
        data.array = np.abs(data.array)
    if dtype == "i1":
        fixed = {"LOGISTIC": (1 / 256, -128), "SOFTMAX": (1 / 256, -128), "TANH": (1 / 128, 0)}
        out.scale, out.zero_point = fixed.get(op, (out.scale, out.zero_point))
    given = {
        "LEAKY_RELU": options("LeakyRelu", alpha=rng.random()),
        "GELU": options("Gelu", approximate=flag(rng)),
        "SOFTMAX": options("Softmax", beta=rng.uniform(0.5, 2)),
        "L2_NORMALIZATION": options("L2Norm"),
    }
    return [data], [out], given.get(op)


@makes("f4", QUANTIZE="quantize", CAST="cast")
@makes("i1 u1 i2", QUANTIZE="requantize", DEQUANTIZE="dequantize")
def conversion(rng: Random, op: str, dtype: str) -> Parts:
    narrow = "i1" if dtype == "u1" or flag(rng) else "i2"
    shape, to = sizes(rng), {"QUANTIZE": narrow, "DEQUANTIZE": "f4", "CAST": "i4"}[op]
    return [tensor(rng, dtype, shape)], [tensor(rng, to, shape)], None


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


@makes("i1 f4", MAX_POOL_2D="max_pool", AVERAGE_POOL_2D="average_pool")
def pool(rng: Random, _op: str, dtype: str) -> Parts:
    image, window, stride = rng.integers(5, 14, 2), rng.integers(1, 6, 2), rng.integers(1, 4, 2)
    data, is_valid = tensor(rng, dtype, [2, *image, integer(rng, 1, 20)]), integer(rng, 0, 1)
    result = (image - (window if is_valid else 1)) // stride + 1
    given = options(
        "Pool2D",
        padding=is_valid,
        strideH=stride[0],
        strideW=stride[1],
        filterHeight=window[0],
        filterWidth=window[1],
        fusedActivationFunction=integer(rng, 0, 3),
    )
    return [data], [like(data, [2, *result, data.array.shape[3]])], given


@makes("i1 f4", RESIZE_BILINEAR="resize", RESIZE_NEAREST_NEIGHBOR="resize")
def resize(rng: Random, op: str, dtype: str) -> Parts:
    data, size, mode = (
        tensor(rng, dtype, shape := sizes(rng, 4)),
        rng.integers(1, 12, 2),
        integer(rng, 0, 2),
    )
    given = options(op.title().replace("_", ""), alignCorners=mode == 1, halfPixelCenters=mode == 2)
    return [data, constant(size)], [like(data, [shape[0], *size, shape[3]])], given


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


@makes("f4", NON_MAX_SUPPRESSION_V4="nms", NON_MAX_SUPPRESSION_V5="nms|exp")
def suppression(rng: Random, op: str, _dtype: str) -> Parts:
    # On a coarse grid, an IoU often equals the threshold.
    corners, most = rng.integers(0, 3, (30, 2)), integer(rng, 1, 40)
    boxes = np.hstack([corners, corners + rng.integers(1, 3, (30, 2))]).astype("f4")
    reals = [rng.permutation(30), rng.choice([0, 0.25, 0.5, 1]), integer(rng, -1, 20)]
    scores, overlap, least = (Operand(np.array(x, "f4")) for x in reals)
    inputs, outputs = (
        [Operand(boxes), scores, constant(most), overlap, least],
        [blank("i4", most), blank("i4", ())],
    )
    if op.endswith("5"):
        inputs.append(Operand(np.array(rng.choice([0, 0.3, 0.7]), "f4")))
        outputs.insert(1, blank("f4", most))
    return inputs, outputs, None


@makes("f4", TFLite_Detection_PostProcess="detect_ssd")
def detection(rng: Random, _op: str, dtype: str) -> Parts:
    classes, most = integer(rng, 1, 5), integer(rng, 1, 10)
    scores = rng.integers(0, 64, (1, 200, classes + integer(rng, 0, 1))) / 64
    # Keypoints may follow each box.
    offsets = rng.normal(0, 1, (1, 200, rng.choice([4, 4, 10])))
    reals = [offsets, scores, rng.uniform(0.1, 0.9, (200, 4))]
    given = {
        "max_detections": most,
        "max_classes_per_detection": 1,
        "num_classes": classes,
        "nms_score_threshold": 0.5,
        "nms_iou_threshold": 0.3,
    }
    given |= {"y_scale": 10.0, "x_scale": 10.0, "h_scale": 5.0, "w_scale": 5.0}
    outputs = [blank(dtype, shape) for shape in ([1, most, 4], [1, most], [1, most], [1])]
    return [Operand(x.astype(dtype)) for x in reals], outputs, bytes(flexbuffers.Dumps(given))
