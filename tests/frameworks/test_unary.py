# SPDX-License-Identifier: Apache-2.0
"""Each kernel of one input that PyTorch has under the same name, against that function.

A new one is found by its declaration in <pluck/arithmetic.h>, and needs no entry here.
"""

import re
from pathlib import Path

import numpy as np
import pluck
import pytest
import torch
from choices import COMPARED

HEADER = Path(__file__).parents[2] / "kernels/include/pluck/arithmetic.h"
UNARY = re.findall(
    r"Error (\w+)_out\(KernelContext& ctx, const TensorView& data, Output out\);",
    HEADER.read_text(),
)
COMPARED.update(UNARY)


@pytest.mark.parametrize("kernel", UNARY)
def test_matches_pytorch(kernel):
    compared = 0
    for dtype in ["f4", "f2", "i1", "i2", "i4", "i8"]:
        data = (np.random.default_rng(0).normal(size=(7, 37)) * 40).astype(dtype)
        try:
            ours = pluck.run(kernel, data, out=dtype)
        except pluck.Refused as refusal:
            assert refusal.code == "invalid_dtype"
            continue
        # PyTorch's masks are bool, and ours have the dtype of the data.
        tensor = torch.tensor(data)
        theirs = getattr(torch, kernel)(tensor).to(tensor.dtype)
        torch.testing.assert_close(torch.from_numpy(ours), theirs)
        compared += 1
    assert compared > 0
