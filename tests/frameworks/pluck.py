# SPDX-License-Identifier: Apache-2.0
"""Calls pluck's kernels by name on NumPy arrays, through the library built from shim.cpp."""

import ctypes as c
import itertools
import os
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np

BFLOAT16 = np.dtype(ml_dtypes.bfloat16)


class DLTensor(c.Structure):
    _fields_ = (
        ("data", c.c_void_p),
        ("device_type", c.c_int32),
        ("device_id", c.c_int32),
        ("ndim", c.c_int32),
        ("code", c.c_uint8),
        ("bits", c.c_uint8),
        ("lanes", c.c_uint16),
        ("shape", c.POINTER(c.c_int64)),
        ("strides", c.POINTER(c.c_int64)),
        ("byte_offset", c.c_uint64),
    )


class DLManagedTensor(c.Structure):
    _fields_ = (
        ("tensor", DLTensor),
        ("manager", c.c_void_p),
        ("deleter", c.CFUNCTYPE(None, c.c_void_p)),
    )


def load_shim() -> c.CDLL:
    default = Path(__file__).parents[2] / "build/host/pluck_shim.so"
    library = c.CDLL(os.environ.get("PLUCK_SHIM", str(default)))
    handle, text, size, tensor = c.c_void_p, c.c_char_p, c.c_size_t, c.POINTER(DLTensor)
    signatures: dict[str, tuple[Any, ...]] = {  # The result comes first.
        "kernel_name": (text, size),
        "call_new": (handle, text),
        "call_delete": (None, handle),
        "add_input": (None, handle, tensor),
        "add_output": (None, handle, tensor, c.c_bool),
        "set_integer": (None, handle, text, c.c_int64),
        "set_real": (None, handle, text, c.c_double),
        "set_word": (None, handle, text, text),
        "set_list": (None, handle, text, c.POINTER(c.c_int64), size),
        "room_needed": (c.c_ssize_t, handle, size),
        "add_scratch": (None, handle, size),
        "run": (c.c_double, handle, handle, c.c_int),
        "error_name": (text, handle),
        "failure_text": (text, handle),
        "export_output": (c.POINTER(DLManagedTensor), handle, size),
        "pool_new": (handle, c.c_int),
        "pool_delete": (None, handle),
    }
    for name, (result, *parameters) in signatures.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, parameters
    return library


shim = load_shim()


class Refused(Exception):
    """A kernel refused a call. `code` is the error's name."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(f"{code}: {message}")
        self.code = code


def kernel_names() -> list[str]:
    names = itertools.takewhile(bool, map(shim.kernel_name, itertools.count()))
    return [name.decode() for name in names]


def int64s(values: Sequence[int]) -> Any:
    return (c.c_int64 * len(values))(*values)


def describe(array: np.ndarray | DLTensor | None) -> DLTensor | None:
    """NumPy's own export would refuse bfloat16 and read-only arrays."""
    if not isinstance(array, np.ndarray):
        return array
    code = 4 if array.dtype == BFLOAT16 else {"i": 0, "u": 1, "f": 2, "b": 6}[array.dtype.kind]
    strides = [stride // array.itemsize for stride in array.strides]
    layout = (int64s(array.shape), int64s(strides))
    return DLTensor(array.ctypes.data, 1, 0, array.ndim, code, 8 * array.itemsize, 1, *layout)


class Pool:
    """A started pluck::ThreadPool."""

    def __init__(self, threads: int) -> None:
        self.handle = shim.pool_new(threads)
        if not self.handle:
            raise OSError(f"cannot start {threads} threads")
        weakref.finalize(self, shim.pool_delete, self.handle)


class Call:
    """A call that is ready to run.

    Each of `outputs` is a dtype, for new room of that dtype; an array or a DLTensor, to be written
    as a fixed view; or None, to leave it out. An attribute that is None is left out too.
    """

    def __init__(
        self,
        kernel: str,
        inputs: Sequence[Any],
        outputs: Sequence[Any],
        attributes: dict[str, Any],
        threads: int = 1,
    ) -> None:
        self.handle = shim.call_new(kernel.encode())
        if not self.handle:
            raise Refused("unknown_kernel", kernel)
        weakref.finalize(self, shim.call_delete, self.handle)
        self.inputs = inputs
        for array in inputs:
            shim.add_input(self.handle, describe(array))
        for name, value in attributes.items():
            self._set(name.encode(), value)
        self.outputs = [self._add_output(number, kind) for number, kind in enumerate(outputs)]
        shim.add_scratch(self.handle, threads)

    def _set(self, name: bytes, value: Any) -> None:
        if isinstance(value, str):
            shim.set_word(self.handle, name, value.encode())
        elif isinstance(value, float | np.floating):
            shim.set_real(self.handle, name, float(value))
        elif isinstance(value, Sequence):
            shim.set_list(self.handle, name, int64s(value), len(value))
        elif value is not None:
            shim.set_integer(self.handle, name, int(value))

    def _add_output(self, number: int, kind: Any) -> Any:
        is_room = not (kind is None or isinstance(kind, np.ndarray | DLTensor))
        output = np.empty(shim.room_needed(self.handle, number), kind) if is_room else kind
        shim.add_output(self.handle, describe(output), is_room)
        return output

    def run(self, pool: Pool | None = None, times: int = 1) -> float:
        """Returns the microseconds that each run took, measured in C++."""
        microseconds = shim.run(self.handle, pool.handle if pool else None, times)
        if (code := shim.error_name(self.handle).decode()) != "ok":
            raise Refused(code, shim.failure_text(self.handle).decode())
        return float(microseconds)

    def result(self, number: int) -> np.ndarray:
        """An output that is an array, with the shape that the kernel gave it."""
        managed = shim.export_output(self.handle, number)
        tensor = managed.contents.tensor
        shape = tensor.shape[: tensor.ndim]
        managed.contents.deleter(managed)
        output = self.outputs[number]
        return output.reshape(-1)[: np.prod(shape, dtype=int)].reshape(shape)

    def results(self) -> list[np.ndarray]:
        return [self.result(i) for i, output in enumerate(self.outputs) if output is not None]


def run(kernel: str, /, *inputs: Any, out: Any = None, **attributes: Any) -> Any:
    """Runs a kernel. `out` is one of Call's outputs, by default the first input's dtype; or a tuple
    of them, and then the result is a list."""
    several = isinstance(out, tuple)
    outputs = out if several else [inputs[0].dtype if out is None else out]
    call = Call(kernel, inputs, outputs, attributes)
    call.run()
    return call.results() if several else call.result(0)
