# SPDX-License-Identifier: Apache-2.0
"""Random nodes of pooling and resizing."""

from tflite_model import constant
from tflite_model import tflite_options as options

from .base import Parts, Random, integer, like, makes, sizes, tensor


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
