# SPDX-License-Identifier: Apache-2.0
"""Runs ops of PyTorch and ONNX Runtime on NumPy arrays, and compares results."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import onnxruntime
import torch
from onnx import helper, numpy_helper
from pluck import BFLOAT16

ONNX_OPSET = 21
onnxruntime.set_default_logger_severity(4)


def to_torch(value: Any) -> Any:
    """A copy of each array in `value`."""
    if isinstance(value, tuple):
        return tuple(map(to_torch, value))
    if not isinstance(value, np.ndarray):
        return value
    if value.dtype == BFLOAT16:
        return to_torch(value.view(np.int16)).view(torch.bfloat16)
    # The round trip through a string turns `unsigned long long` into the u64 that PyTorch knows.
    return torch.from_numpy(value.copy().view(value.dtype.str))


def to_numpy(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return [to_numpy(part) for part in value]
    if not isinstance(value, torch.Tensor):
        return np.asarray(value)
    if value.dtype == torch.bfloat16:
        return value.view(torch.int16).numpy().view(BFLOAT16)
    return value.numpy()


def in_torch(function: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    return to_numpy(function(*to_torch(arguments), **options))


def onnx_session(
    op: str,
    inputs: Sequence[np.ndarray],
    attributes: dict[str, Any],
    outputs: int = 1,
    constants: Sequence[np.ndarray] = (),
    threads: int = 1,
) -> Any:
    """A model of one node, with inputs x0, x1... and then `constants`, and outputs y0, y1..."""
    declared = [
        helper.make_tensor_value_info(f"x{i}", helper.np_dtype_to_tensor_dtype(x.dtype), x.shape)
        for i, x in enumerate(inputs)
    ]
    stored = [numpy_helper.from_array(x, f"c{i}") for i, x in enumerate(constants)]
    results = [helper.make_empty_tensor_value_info(f"y{i}") for i in range(outputs)]
    given = {name: value for name, value in attributes.items() if value is not None}
    node = helper.make_node(
        op, [x.name for x in declared + stored], [y.name for y in results], **given
    )
    model = helper.make_model(
        helper.make_graph([node], op, declared, results, stored),
        opset_imports=[helper.make_opsetid("", ONNX_OPSET)],
        ir_version=10,
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Threads that spin on after a run would take cores from whatever is timed next.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(
        model.SerializeToString(), options, providers=["CPUExecutionProvider"]
    )


def in_onnx(op: str, *inputs: Any, outputs: int = 1, **attributes: Any) -> Any:
    arrays = [np.array(x, order="C") for x in inputs]
    session = onnx_session(op, arrays, attributes, outputs)
    results = session.run(None, {f"x{i}": x for i, x in enumerate(arrays)})
    return results if outputs > 1 else results[0]


def bits(array: np.ndarray) -> np.ndarray:
    return array.view(f"u{array.itemsize}")


def assert_same(actual: Any, expected: Any, *, exact_bits: bool = True) -> None:
    """Compares dtypes, shapes and bits; without `exact_bits`, -0 is +0 and all NaNs are alike."""
    if isinstance(actual, list):
        for part, expected_part in zip(actual, expected, strict=True):
            assert_same(part, expected_part, exact_bits=exact_bits)
        return
    expected = np.asarray(expected)
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape), (actual, expected)
    if exact_bits:
        same = bits(actual) == bits(expected)
    else:
        same = (actual == expected) | ((actual != actual) & (expected != expected))
    assert same.all(), f"\n{actual!r}\nis not\n{expected!r}"
