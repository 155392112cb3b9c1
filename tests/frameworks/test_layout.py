# SPDX-License-Identifier: Apache-2.0
"""Joining, padding and repeating."""

import numpy as np
import torch
from choices import ALL, TORCH, Choices, compares
from oracles import assert_same, in_torch
from pluck import run


def resized(choose: Choices, like: np.ndarray, axis: int) -> np.ndarray:
    """Another tensor, whose size differs at most along `axis`."""
    shape = list(like.shape)
    shape[axis] = choose.integer(0, shape[axis] + 2)
    return choose.values(like.dtype, tuple(shape))


@compares("concat")
def test_concat(choose: Choices, kernel):
    first = choose.tensor(ALL)
    axis = choose.axis(first.ndim)
    parts = [first] + [resized(choose, first, axis) for _ in range(choose.of([0, 1, 2, 11]))]
    result = run(kernel, *parts, axis=axis)
    assert_same(result, np.concatenate(parts, axis))
    if first.dtype in TORCH:
        assert_same(result, in_torch(lambda *each: torch.cat(each, axis), *parts))


@compares("pad")
def test_pad(choose: Choices, kernel):
    mode = choose.of(["constant", "reflect", "symmetric", "edge"])
    data = choose.tensor(ALL, empty=mode == "constant")
    most = [{"reflect": size - 1, "symmetric": size}.get(mode, 4) for size in data.shape]
    before, after = ([choose.integer(0, min(size, 4)) for size in most] for _ in range(2))
    value = choose.values(data.dtype, ())
    result = run(kernel, data, value, before=before, after=after, mode=mode)
    # As bits, so that NumPy converts no value.
    bits = f"u{data.itemsize}"
    options = {"constant_values": value.view(bits)} if mode == "constant" else {}
    expected = np.pad(data.view(bits), list(zip(before, after, strict=True)), mode, **options)
    assert_same(result, expected.view(data.dtype))


@compares("tile")
def test_tile(choose: Choices, kernel):
    data = choose.tensor(ALL)
    repeats = [choose.integer(0, 3) for _ in data.shape]
    assert_same(run(kernel, data, repeats=repeats), np.tile(data, repeats))


@compares("slide")
def test_slide(choose: Choices, kernel):
    window = choose.tensor(ALL)
    axis = choose.axis(window.ndim)
    items = resized(choose, window, axis)
    joined = np.concatenate([window, items], axis)
    expected = joined.take(np.arange(items.shape[axis], joined.shape[axis]), axis)
    assert_same(run(kernel, window, items, axis=axis), expected)
    own = window.copy()
    assert_same(run(kernel, own, items, axis=axis, out=own), expected)
