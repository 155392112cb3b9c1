# SPDX-License-Identifier: Apache-2.0
"""<pluck/dlpack.h>, with the capsules that NumPy and PyTorch make and take."""

import ctypes

import numpy as np
import pluck
import pytest
import torch
from choices import ALL, NUMPY
from oracles import assert_same, to_numpy, to_torch

NAME = b"dltensor"
open_capsule = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)
make_capsule = ctypes.PYFUNCTYPE(
    ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p
)(("PyCapsule_New", ctypes.pythonapi))


def borrow(tensor):
    """The framework's own description of `tensor`."""
    capsule = tensor.__dlpack__()
    described = pluck.DLTensor.from_address(open_capsule(capsule, NAME))
    described.capsule = capsule
    return described


class Output:
    """A call's first output, for a framework's from_dlpack."""

    def __init__(self, call):
        self.call = call

    def __dlpack__(self, **_):
        return make_capsule(pluck.shim.export_output(self.call.handle, 0), NAME, None)

    def __dlpack_device__(self):
        return (1, 0)


def copy(source, target):
    call = pluck.Call("copy", [source], [target], {})
    call.run()
    return call


def numbers(dtype):
    return (np.arange(24).reshape(2, 3, 4) % 5).astype(dtype)


@pytest.mark.parametrize("dtype", NUMPY, ids=str)
@pytest.mark.parametrize("key", [..., np.s_[::-1, 1:, ::2], np.s_[1, 2, 3, ...], np.s_[:, :0]])
def test_numpy_both_ways(dtype, key):
    source, target = numbers(dtype)[key].T, np.zeros((2, 3, 4), dtype)[key].T
    back = np.from_dlpack(Output(copy(borrow(source), borrow(target))))
    assert_same(target, source)
    assert_same(back, source)
    assert back.size == 0 or back.ctypes.data == target.ctypes.data


@pytest.mark.parametrize("dtype", ALL, ids=str)
@pytest.mark.parametrize("key", [..., np.s_[1:, ::2, 1:], np.s_[1, 2, 3], np.s_[:, :0]])
def test_torch_both_ways(dtype, key):
    source, target = to_torch(numbers(dtype))[key], to_torch(np.zeros((2, 3, 4), dtype))[key]
    back = torch.from_dlpack(Output(copy(borrow(source), borrow(target))))
    assert_same(to_numpy(target), to_numpy(source))
    assert_same(to_numpy(back), to_numpy(source))
    assert back.numel() == 0 or back.data_ptr() == target.data_ptr()


def test_room_is_exported_with_the_shape_of_its_result():
    data = torch.tensor([0, 5]).expand(3, 2)
    call = pluck.Call("nonzero", [borrow(data)], [np.int64], {})
    call.run()
    assert torch.equal(torch.from_dlpack(Output(call)), data.nonzero())


def test_byte_offset_and_absent_strides():
    described = borrow(np.arange(8, dtype=np.int16))
    described.byte_offset, described.shape[0], described.strides = 6, 2, None
    assert copy(described, np.int16).result(0).tolist() == [3, 4]


@pytest.mark.parametrize(
    ("field", "value", "code"),
    [
        ("device_type", 2, "invalid_tensor"),
        ("data", None, "invalid_tensor"),
        ("shape", None, "invalid_tensor"),
        ("ndim", -1, "invalid_tensor"),
        ("ndim", 100, "invalid_tensor"),
        ("byte_offset", 1, "invalid_tensor"),
        ("byte_offset", 2**64 - 4, "invalid_tensor"),
        ("lanes", 4, "invalid_dtype"),
        ("bits", 24, "invalid_dtype"),
    ],
)
def test_what_no_view_can_be_is_refused(field, value, code):
    described = borrow(np.zeros(4, np.float32))
    setattr(described, field, value)
    with pytest.raises(pluck.Refused, match=code):
        copy(described, np.float32)
    call = pluck.Call("copy", [], [described], {})
    assert not pluck.shim.export_output(call.handle, 0)


@pytest.mark.parametrize("dtype", [torch.complex64, torch.float8_e4m3fn])
def test_foreign_dtypes_are_refused(dtype):
    with pytest.raises(pluck.Refused, match="invalid_dtype"):
        copy(borrow(torch.zeros(2, dtype=dtype)), np.float32)
