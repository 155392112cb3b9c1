# SPDX-License-Identifier: Apache-2.0
"""Random arguments. Hypothesis chooses, and shrinks, the structure; a seed fills the elements."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import ml_dtypes
import numpy as np
import pytest
from hypothesis import given, note
from hypothesis import strategies as st
from pluck import BFLOAT16

T = TypeVar("T")


def dtypes(names: str) -> list[np.dtype]:
    return [np.dtype(name) for name in names.split()]


INTEGERS = dtypes("i8 i4 i2 i1 u1 u2 u4 u8")
NUMPY = dtypes("f4 f8 f2 ?") + INTEGERS
ALL = [*NUMPY, BFLOAT16]
# PyTorch has few ops for the wider unsigned types.
TORCH_INTEGERS = dtypes("i8 i4 i2 i1 u1")
TORCH_NUMBERS = [*dtypes("f4 f8 f2"), BFLOAT16, *TORCH_INTEGERS]
TORCH = [*TORCH_NUMBERS, np.dtype(bool)]

MOST_ELEMENTS = 3000
# The kernels of all the tests that have been collected.
COMPARED: set[str] = set()


def is_float(dtype: np.dtype) -> bool:
    return dtype.kind == "f" or dtype == BFLOAT16


class Choices:
    def __init__(self, data: st.DataObject) -> None:
        self._draw = data.draw
        self.random = np.random.default_rng(self.integer(0, 2**32 - 1))

    def integer(self, low: int, high: int) -> int:
        return int(self._draw(st.integers(low, high)))

    def of(self, options: Sequence[T]) -> T:
        return options[self.integer(0, len(options) - 1)]

    def flag(self) -> bool:
        return self.of([False, True])

    def axis(self, rank: int) -> int:
        """Counted from either end."""
        return self.integer(-max(rank, 1), max(rank, 1) - 1)

    def shape(self, least_rank: int = 1, most_rank: int = 4, empty: bool = True) -> tuple[int, ...]:
        """Small sizes, and perhaps one that spans several vectors or, if `empty`, is zero."""
        sizes = [int(size) for size in self.random.integers(1, 6, most_rank)]
        sizes = sizes[: self.integer(least_rank, most_rank)]
        if sizes:
            longest = max(MOST_ELEMENTS // math.prod(sizes), 5)
            special = [1, 3, min(longest, 40), int(self.random.integers(1, longest + 1))]
            size = self.of(special * 2 + [0] * empty)
            sizes[self.integer(0, len(sizes) - 1)] = size
        return tuple(sizes)

    def small_shape(self, least_rank: int = 0, most_rank: int = 2) -> tuple[int, ...]:
        return tuple(self.integer(1, 7) for _ in range(self.integer(least_rank, most_rank)))

    def shrunk(self, shape: Sequence[int]) -> tuple[int, ...]:
        """A shape that broadcasts to `shape`."""
        kept = shape[self.of([0, 0, self.integer(0, len(shape))]) :]
        return tuple(self.of([size, size, 1]) for size in kept)

    def values(
        self, dtype: np.dtype, shape: Sequence[int], *, nan: bool = True, zeros: bool = True
    ) -> np.ndarray:
        """Noise or ties, perhaps with extremes. Without `nan`, floats are finite; without `zeros`,
        none is -0."""
        spread = self.of([100, 2])
        if is_float(dtype):
            limits = ml_dtypes.finfo(dtype)
            noise = self.random.normal(0, spread, shape)
            array = np.array(noise if spread > 2 else np.round(noise) + 0.0).astype(dtype)
            extremes = [0.0, limits.smallest_subnormal, -limits.smallest_subnormal] + [-0.0] * zeros
            extremes += [np.nan, -np.nan, np.inf, -np.inf, limits.max, limits.min] * nan
        elif dtype.kind == "b":
            array, extremes = np.array(self.random.random(shape) < 0.5), [False]
        else:
            low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
            bounds = (low, high) if spread > 2 else (max(low, -2), 2)
            array = self.random.integers(*bounds, shape, dtype, endpoint=True)
            extremes = [low, high, 0]
        array = np.array(array)
        special = self.random.random(shape) < self.of([0, 0.02, 0.3])
        array[special] = self.random.choice(np.array(extremes, dtype), np.count_nonzero(special))
        return self.laid_out(array)

    def tensor(
        self,
        among: Sequence[np.dtype],
        least_rank: int = 1,
        most_rank: int = 4,
        *,
        empty: bool = True,
        **limits: bool,
    ) -> np.ndarray:
        return self.values(self.of(among), self.shape(least_rank, most_rank, empty), **limits)

    def mask(self, shape: Sequence[int]) -> np.ndarray:
        return self.laid_out(np.array(self.random.random(shape) < self.of([0.5, 0.05, 0.95, 0, 1])))

    def indices(self, shape: Sequence[int], size: Any, *, negative: bool = True) -> np.ndarray:
        """Valid i64 indices. `size` is a number, or one for each position of the last axis."""
        low = -np.asarray(size) if negative and self.flag() else 0
        return self.laid_out(np.array(self.random.integers(low, size, shape)))

    def advanced_index(self, shape: Sequence[int]) -> tuple[list[int], list[np.ndarray], Any]:
        """Some axes, indices for them that broadcast together, and both as a key for `x[key]`."""
        axes = [axis for axis in range(len(shape)) if self.flag()] or [len(shape) - 1]
        common = self.small_shape(1)
        # PyTorch treats a 0-d tensor as an integer.
        indices = [self.indices(self.shrunk(common) or (1,), shape[axis]) for axis in axes]
        by_axis = dict(zip(axes, indices, strict=True))
        return axes, indices, tuple(by_axis.get(axis, slice(None)) for axis in range(len(shape)))

    def detections(self) -> tuple[np.ndarray, np.ndarray]:
        """Boxes that often overlap, and distinct scores."""
        count = self.integer(1, 200)
        corners = self.random.uniform(0, self.of([10, 100]), (count, 2))
        boxes = np.hstack([corners, corners + self.random.uniform(1, 30, (count, 2))])
        scores = self.random.permutation(count) / count
        return self.laid_out(boxes.astype(np.float32)), scores.astype(np.float32)

    def narrowed(self, indices: np.ndarray) -> np.ndarray:
        """The same indices in any dtype that holds them."""
        low, high = indices.min(initial=0), indices.max(initial=0)
        fitting = [t for t in INTEGERS if np.iinfo(t).min <= low and high <= np.iinfo(t).max]
        return self.laid_out(indices.astype(self.of(fitting)))

    def laid_out(self, array: np.ndarray) -> np.ndarray:
        """The same elements: dense, in column-major order, reversed, or with gaps."""
        layout = self.of(["dense", "dense", "columns", "reversed", "gaps"]) if array.ndim else ""
        if layout == "columns":
            array = np.asfortranarray(array)
        elif layout == "reversed":
            array = np.flip(np.flip(array).copy())
        elif layout == "gaps":
            array = np.repeat(array, 2, -1)[..., 1::2]
        note(repr(array))
        return array


def compares(*kernels: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Makes a Hypothesis test of `test(choose, kernel)`, for each of `kernels`."""
    COMPARED.update(kernels)

    def decorate(test: Callable[..., None]) -> Callable[..., None]:
        def run(kernel: str, data: st.DataObject) -> None:
            with np.errstate(all="ignore"):
                test(Choices(data), kernel)

        functools.update_wrapper(run, test)
        del run.__wrapped__  # type: ignore[attr-defined]
        return pytest.mark.parametrize("kernel", kernels)(given(data=st.data())(run))

    return decorate
