# SPDX-License-Identifier: Apache-2.0
"""Calls that a small build of pluck hands over. `./dev test executorch --few-dtypes` makes one."""

import os

import torch
from programs import NOT_SUPPORTED, Program, check, combine, op

IS_SMALL = "PLUCK_EXECUTORCH_FEW_DTYPES" in os.environ


def test_what_the_build_lacks_goes_to_the_global_registry(tmp_path):
    x = torch.arange(12).reshape(3, 4)
    rows = torch.tensor([2, 0])
    deep_rows = rows.int().reshape(1, 2, 1, 1)
    function, inputs = combine(
        [
            op(lambda x, i: x.index_select(0, i), x, rows.int()),
            op(lambda x: x.argmax(1), x.byte()),
            op(lambda x, i: x[i], x.float(), rows),
            op(lambda x: x.cumsum(0, dtype=torch.uint8), x.float()),
            op(lambda x: x.permute(4, 3, 2, 1, 0), x.float().reshape(1, 3, 1, 2, 2)),
            op(lambda x: x + x, x.int()),
            op(lambda x: x.topk(2), x.float()),
            op(torch.nonzero, x.float().flatten()),
            op(torch.where, x > 4, x.short(), x.float()),
            # Only the result has too many axes.
            op(lambda x, i: x[i], x.float(), deep_rows),
            op(torch.embedding, x.float(), deep_rows),
            # Any build serves these.
            op(lambda x, m: x[m], x.float(), torch.tensor([True, False, True])),
            op(lambda x: x * x, x.char()),
        ]
    )
    program = Program(tmp_path, function, inputs)
    [run] = program.run("all", inputs)
    check(run, function(*inputs))
    assert "pluck" not in run.log
    assert {"index", "mul"} <= set(run.kernels)
    [alone] = program.run("yaml", inputs)
    if IS_SMALL:
        assert alone.error == NOT_SUPPORTED
    else:
        check(alone, function(*inputs))
