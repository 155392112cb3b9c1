# SPDX-License-Identifier: Apache-2.0
"""Extremes, sorting, searching and counting."""

import numpy as np
import torch
from choices import ALL, INTEGERS, NUMPY, TORCH, TORCH_NUMBERS, Choices, compares, dtypes, is_float
from oracles import assert_same, in_onnx, in_torch
from pluck import run

I64 = np.int64


@compares("argmax", "argmin")
def test_argmax_and_argmin(choose: Choices, kernel):
    data = choose.tensor(ALL, empty=False)
    axis, keepdims = choose.of([choose.axis(data.ndim), None]), choose.flag()
    result = run(kernel, data, out=I64, axis=axis, keepdims=keepdims)
    if data.dtype in NUMPY:
        assert_same(result, getattr(np, kernel)(data, axis, keepdims=keepdims))
    if data.dtype in TORCH_NUMBERS:
        assert_same(result, in_torch(getattr(torch, kernel), data, axis, keepdims))


@compares("argmax", "argmin")
def test_onnx_argmax_and_argmin(choose: Choices, kernel):
    data = choose.tensor(dtypes("f4 f8 i1 u1 i4 i8"), empty=False, nan=False)
    options, last = {"axis": choose.axis(data.ndim), "keepdims": int(choose.flag())}, choose.flag()
    op = "ArgMax" if kernel == "argmax" else "ArgMin"
    expected = in_onnx(op, data, select_last_index=int(last), **options)
    assert_same(run(kernel, data, out=I64, select_last=last, **options), expected)


@compares("max", "min")
def test_max_and_min(choose: Choices, kernel):
    data = choose.tensor(TORCH, empty=False)
    axis, keepdims = choose.axis(data.ndim), choose.flag()
    result = run(kernel, data, out=(data.dtype, I64), axis=axis, keepdims=keepdims)
    assert_same(result, in_torch(getattr(torch, kernel), data, axis, keepdims), exact_bits=False)
    assert_same(run(kernel, data), getattr(np, kernel)(data), exact_bits=False)


@compares("max", "min")
def test_onnx_reduce_max_and_min(choose: Choices, kernel):
    data = choose.tensor(dtypes("f4 f8 i1 u1 i4"), empty=False, nan=False)
    axis, keepdims = choose.axis(data.ndim), int(choose.flag())
    expected = in_onnx("Reduce" + kernel.title(), data, [axis], keepdims=keepdims)
    assert_same(run(kernel, data, axis=axis, keepdims=keepdims), expected, exact_bits=False)


@compares("topk")
def test_torch_topk(choose: Choices, kernel):
    data = choose.tensor(TORCH_NUMBERS)
    axis, largest = choose.axis(data.ndim), choose.flag()
    k = choose.integer(0, data.shape[axis])
    values, indices = run(kernel, data, out=(data.dtype, I64), k=k, axis=axis, largest=largest)
    # PyTorch's topk orders ties at will, so the indices come from its stable sort.
    assert_same(values, in_torch(torch.topk, data, k, axis, largest)[0], exact_bits=False)
    order = in_torch(torch.argsort, data, dim=axis, descending=largest, stable=True)
    assert_same(indices, np.take(order, np.arange(k), axis))


@compares("topk")
def test_onnx_topk(choose: Choices, kernel):
    data = choose.tensor(dtypes("f4 f8 i4 i8"), empty=False, nan=False)
    options = {"axis": choose.axis(data.ndim), "largest": int(choose.flag())}
    k = choose.integer(1, data.shape[options["axis"]])
    result = run(kernel, data, out=(data.dtype, I64), k=k, **options)
    assert_same(result, in_onnx("TopK", data, [k], outputs=2, **options))


@compares("sort")
def test_stable_sort(choose: Choices, kernel):
    data = choose.tensor(ALL)
    axis, descending = choose.axis(data.ndim), choose.flag()
    values, indices = run(kernel, data, out=(data.dtype, I64), axis=axis, descending=descending)
    assert_same(values, np.take_along_axis(data, indices, axis))
    if data.dtype in NUMPY and not descending:
        assert_same(indices, np.argsort(data, axis, kind="stable"))
    expected = in_torch(torch.sort, data, dim=axis, descending=descending, stable=True)
    assert_same([values, indices], expected, exact_bits=False)


@compares("kthvalue")
def test_kthvalue_and_median(choose: Choices, kernel):
    data = choose.tensor(TORCH_NUMBERS, empty=False)
    axis, keepdims = choose.axis(data.ndim), choose.flag()
    k = choose.integer(1, data.shape[axis])
    values, indices = run(kernel, data, out=(data.dtype, I64), k=k, axis=axis, keepdims=keepdims)
    assert_same(values, in_torch(torch.kthvalue, data, k, axis, keepdims)[0], exact_bits=False)
    order = in_torch(torch.argsort, data, dim=axis, stable=True)
    assert_same(indices, np.take(order, [k - 1] if keepdims else k - 1, axis))
    # A NaN is PyTorch's median of any line that holds one.
    if not np.isnan(data).any():
        result = run(kernel, data, out=(data.dtype, I64), k=(data.shape[axis] + 1) // 2, axis=axis)
        assert_same(result, in_torch(torch.median, data, axis), exact_bits=False)


@compares("searchsorted")
def test_numpy_searchsorted(choose: Choices, kernel):
    table = choose.laid_out(np.sort(choose.tensor(NUMPY, 1, 1)))
    values, right = choose.values(table.dtype, choose.shape(0)), choose.flag()
    expected = np.searchsorted(table, values, "right" if right else "left")
    assert_same(run(kernel, table, values, out=I64, right=right), expected)


@compares("searchsorted")
def test_torch_searchsorted_and_bucketize(choose: Choices, kernel):
    table = in_torch(torch.sort, choose.tensor(TORCH_NUMBERS, empty=False, nan=False))[0]
    values = choose.values(table.dtype, (*table.shape[:-1], choose.integer(0, 40)), nan=False)
    right = choose.flag()
    result = run(kernel, table, values, out=I64, right=right)
    assert_same(result, in_torch(torch.searchsorted, table, values, right=right))
    if table.ndim == 1:
        assert_same(result, in_torch(torch.bucketize, values, table, right=right))


@compares("bincount")
def test_bincount(choose: Choices, kernel):
    size = choose.integer(1, 300)
    indices = choose.indices(choose.shape(), size, negative=False)
    result = run(kernel, choose.narrowed(indices), out=I64, size=size)
    assert_same(result, np.bincount(indices.ravel(), minlength=size))
    assert_same(result, in_torch(torch.bincount, indices.ravel(), minlength=size))


@compares("cumsum")
def test_cumsum(choose: Choices, kernel):
    data = choose.tensor(ALL)
    axis = choose.axis(data.ndim)
    dtype = data.dtype if is_float(data.dtype) else choose.of(INTEGERS)
    result = run(kernel, data, out=dtype, axis=axis)
    sum_dtype = np.float32 if is_float(dtype) and dtype.itemsize == 2 else dtype
    assert_same(result, np.cumsum(data, axis, sum_dtype).astype(dtype), exact_bits=False)
    # PyTorch sums f32 in f64.
    if data.dtype in TORCH and dtype != np.float32:
        assert_same(result, in_torch(torch.cumsum, data, axis).astype(dtype), exact_bits=False)


@compares("cumsum")
def test_onnx_cumsum(choose: Choices, kernel):
    data = choose.tensor(dtypes("f4 f8 i4 i8"))
    axis = choose.axis(data.ndim)
    options = {"exclusive": int(choose.flag()), "reverse": int(choose.flag())}
    expected = in_onnx("CumSum", data, axis, **options)
    assert_same(run(kernel, data, axis=axis, **options), expected, exact_bits=False)
