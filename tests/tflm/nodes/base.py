# SPDX-License-Identifier: Apache-2.0
"""A node, the table of functions that make one, and the random tensors that they share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from tflite_model import Operand, one_op_model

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
