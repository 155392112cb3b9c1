# SPDX-License-Identifier: Apache-2.0
"""The norms and log-softmax, against PyTorch in double precision."""

import ml_dtypes
import numpy as np
from choices import Choices, compares, dtypes
from oracles import in_torch
from pluck import BFLOAT16, run
from torch.nn import functional

FLOATS = [*dtypes("f4 f2"), BFLOAT16]


def noise(choose: Choices, dtype: np.dtype, shape: tuple[int, ...], spread: float) -> np.ndarray:
    return choose.laid_out(choose.random.uniform(-spread, spread, shape).astype(dtype))


def any_data(choose: Choices) -> np.ndarray:
    return noise(choose, choose.of(FLOATS), choose.shape(empty=False), choose.of([1, 100, 0.01]))


def assert_within_bound(actual: np.ndarray, function, *inputs: np.ndarray, looseness=1.0) -> None:
    expected = in_torch(function, *(each.astype("f8") for each in inputs))
    rounding = float(ml_dtypes.finfo(actual.dtype).eps) / 2
    np.testing.assert_allclose(actual.astype("f8"), expected, 1e-5 + rounding, 1e-5 * looseness)


@compares("layer_norm", "rms_norm")
def test_norms_of_the_last_axis(choose: Choices, kernel):
    data = any_data(choose)
    last, epsilon = data.shape[-1:], choose.of([1e-5, 0.25])
    count = choose.integer(0, 2 if kernel == "layer_norm" else 1)
    factors = [noise(choose, data.dtype, last, 1) for _ in range(count)]
    # A short line of noise may have a mean of more than 10 deviations.
    wide = data.astype("f8")
    deviations = np.abs(wide.mean(-1)) / np.sqrt(wide.var(-1) + epsilon)
    assert_within_bound(
        run(kernel, data, *factors, epsilon=epsilon),
        lambda x, *rest: getattr(functional, kernel)(x, last, *rest, eps=epsilon),
        data,
        *factors,
        looseness=max(1.0, deviations.max() / 10) if kernel == "layer_norm" else 1.0,
    )


@compares("l2_normalize")
def test_l2_normalize(choose: Choices, kernel):
    data = any_data(choose)
    axis, epsilon = choose.axis(data.ndim), choose.of([1e-12, 0.25])
    result = run(kernel, data, axis=axis, epsilon=epsilon)
    assert_within_bound(result, lambda x: functional.normalize(x, dim=axis, eps=epsilon), data)


@compares("log_softmax")
def test_log_softmax(choose: Choices, kernel):
    data = any_data(choose)
    data[choose.mask(data.shape)] = choose.of([0, -np.inf])
    axis = choose.axis(data.ndim)
    assert_within_bound(run(kernel, data, axis=axis), lambda x: x.log_softmax(axis), data)
