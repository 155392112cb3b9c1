# SPDX-License-Identifier: Apache-2.0
"""Indexed reads and copies."""

import math

import numpy as np
import torch
from choices import ALL, NUMPY, TORCH, Choices, compares, dtypes
from oracles import assert_same, in_onnx, in_torch
from pluck import run


@compares("gather")
def test_take_index_select_and_onnx_gather(choose: Choices, kernel):
    data = choose.tensor(ALL, empty=False)
    axis = choose.axis(data.ndim)
    indices = choose.indices(choose.small_shape(), data.shape[axis])
    result = run(kernel, data, choose.narrowed(indices), axis=axis)
    assert_same(result, np.take(data, indices, axis))
    if data.dtype in NUMPY:
        assert_same(result, in_onnx("Gather", data, indices, axis=axis))
    if data.dtype in TORCH:
        flat = np.ravel(indices) % data.shape[axis]
        expected = in_torch(torch.index_select, data, axis, flat)
        assert_same(run(kernel, data, flat, axis=axis), expected)


@compares("gather")
def test_take_with_clip(choose: Choices, kernel):
    data = choose.tensor(ALL, empty=False)
    axis = choose.axis(data.ndim)
    indices = choose.indices(choose.small_shape(), 3 * data.shape[axis])
    result = run(kernel, data, indices, axis=axis, wrap_negative=False, out_of_range="clamp")
    assert_same(result, np.take(data, indices, axis, mode="clip"))


@compares("gather_elements")
def test_torch_gather_and_onnx_gather_elements(choose: Choices, kernel):
    data = choose.tensor(TORCH, empty=False)
    axis = choose.axis(data.ndim)
    shape = [choose.of([size, choose.integer(1, size)]) for size in data.shape]
    shape[axis] = choose.integer(0, 12)
    indices = choose.indices(shape, data.shape[axis])
    result = run(kernel, data, choose.narrowed(indices), axis=axis)
    expected = in_torch(torch.gather, data, axis, indices % data.shape[axis])
    assert_same(result, expected, exact_bits=False)
    if data.dtype in NUMPY:
        assert_same(result, in_onnx("GatherElements", data, indices, axis=axis))


@compares("gather_elements")
def test_take_along_axis(choose: Choices, kernel):
    data = choose.tensor(ALL, empty=False)
    axis = choose.axis(data.ndim)
    indices = choose.indices(data.shape, data.shape[axis])
    assert_same(run(kernel, data, indices, axis=axis), np.take_along_axis(data, indices, axis))


@compares("gather_nd")
def test_onnx_gather_nd(choose: Choices, kernel):
    data = choose.tensor(NUMPY, empty=False)
    batch = choose.integer(0, data.ndim - 1)
    sizes = data.shape[batch : batch + choose.integer(1, data.ndim - batch)]
    indices = choose.indices((*data.shape[:batch], *choose.small_shape(), len(sizes)), sizes)
    result = run(kernel, data, choose.narrowed(indices), batch_dims=batch)
    assert_same(result, in_onnx("GatherND", data, indices, batch_dims=batch))
    if batch == 0:
        assert_same(result, data[tuple(np.moveaxis(indices, -1, 0))])


@compares("index")
def test_advanced_indexing(choose: Choices, kernel):
    data = choose.tensor(ALL, empty=False)
    axes, indices, key = choose.advanced_index(data.shape)
    result = run(kernel, data, *map(choose.narrowed, indices), axes=axes)
    assert_same(result, data[key])
    if data.dtype in TORCH:
        assert_same(result, in_torch(torch.Tensor.__getitem__, data, key))


@compares("one_hot")
def test_onnx_one_hot(choose: Choices, kernel):
    depth = choose.integer(1, 40)
    # ONNX Runtime crashes on empty indices.
    indices = choose.indices(choose.shape(empty=False), 2 * depth)
    values = choose.values(choose.of(dtypes("f4 i8")), [2], nan=False, zeros=False)
    axis = choose.axis(indices.ndim + 1)
    options = {"depth": depth, "axis": axis, "out_of_range": "skip"}
    result = run(kernel, choose.narrowed(indices), values, out=values.dtype, **options)
    assert_same(result, in_onnx("OneHot", indices, depth, values, axis=axis))


@compares("one_hot")
def test_torch_one_hot(choose: Choices, kernel):
    depth = choose.integer(1, 40)
    indices = choose.indices(choose.shape(0), depth, negative=False)
    result = run(kernel, indices, np.arange(2), depth=depth, axis=-1)
    assert_same(result, in_torch(torch.nn.functional.one_hot, indices, depth))


@compares("unravel_index")
def test_unravel_index(choose: Choices, kernel):
    shape = [size * choose.of([1, 1000]) for size in choose.small_shape(1, 4)]
    flat = choose.indices(choose.shape(0), math.prod(shape), negative=False)
    result = run(kernel, choose.narrowed(flat), shape=shape, out=np.int64)
    assert_same(result, np.stack(in_torch(torch.unravel_index, flat, shape), -1))
    assert_same(result, np.stack(np.unravel_index(flat.ravel(), shape), -1).reshape(result.shape))


@compares("ravel_index")
def test_ravel_multi_index(choose: Choices, kernel):
    shape = [size * choose.of([1, 1000]) for size in choose.small_shape(1, 4)]
    coordinates = choose.indices((*choose.shape(0), len(shape)), shape, negative=False)
    result = run(kernel, choose.narrowed(coordinates), shape=shape, out=np.int64)
    assert_same(result, np.ravel_multi_index(tuple(np.moveaxis(coordinates, -1, 0)), shape))


@compares("transpose")
def test_transpose(choose: Choices, kernel):
    data = choose.tensor(ALL, 1, 5)
    perm = choose.random.permutation(data.ndim).tolist()
    result = run(kernel, data, perm=perm)
    assert_same(result, data.transpose(perm))
    assert_same(result, in_torch(torch.permute, data, perm))
    if data.dtype in NUMPY:
        assert_same(result, in_onnx("Transpose", data, perm=perm))


@compares("copy")
def test_slice_and_slice_update(choose: Choices, kernel):
    data = choose.tensor(ALL)
    key = tuple(
        slice(choose.integer(-n, n), choose.of([None, -1]), choose.of([1, 2, -1, -3]))
        for n in data.shape
    )
    assert_same(run(kernel, data[key]), data[key])

    update = choose.values(data.dtype, choose.shrunk(data[key].shape))
    expected = data.copy()
    expected[key] = update
    run(kernel, update, out=data[key])
    assert_same(data, expected)


@compares("copy")
def test_concatenate_and_expand(choose: Choices, kernel):
    first = choose.tensor(NUMPY, empty=False)
    second = choose.values(first.dtype, choose.shrunk(first.shape))
    axis = choose.axis(first.ndim)
    expanded = in_onnx("Expand", second, first.shape)
    expected = in_onnx("Concat", first, expanded, axis=axis)
    result = np.empty_like(expected)
    for source, half in zip((first, second), np.split(result, 2, axis), strict=True):
        run(kernel, source, out=half)
    assert_same(result, expected)
    assert_same(result, in_torch(torch.cat, (first, expanded), axis))


@compares("where")
def test_where_and_masked_fill(choose: Choices, kernel):
    a = choose.tensor(ALL, 0)
    b = choose.values(a.dtype, choose.shrunk(a.shape))
    mask = choose.mask(choose.shrunk(a.shape))
    result = run(kernel, mask, a, b, out=a.dtype)
    assert_same(result, np.where(mask, a, b))
    if a.dtype in TORCH:
        assert_same(result, in_torch(torch.where, mask, a, b))
        value = choose.values(a.dtype, [], nan=False)
        expected = in_torch(torch.masked_fill, a, mask, value)
        assert_same(run(kernel, mask, value, a, out=a.dtype), expected)
    if a.dtype in dtypes("f4 f8 i4 i8 u1"):
        # ONNX Runtime turns -0 into +0.
        assert_same(result, in_onnx("Where", mask, a, b), exact_bits=False)
