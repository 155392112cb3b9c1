# SPDX-License-Identifier: Apache-2.0
"""Runs one op on NumPy arrays, in the kernels of TensorFlow Lite Micro's own wheel.

in_tflm("MEAN", Operand(x, 0.05, -3), constant([1]), out=Operand(y, 0.02, 5),
        options=tflite_options("Reducer", keepDims=True))
"""

import functools
import pickle
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
from tflite_model import Operand, one_op_model

HERE = Path(__file__).parent
PYTHON = HERE.parents[1] / "build/python/tflm/bin/python"


class Aborted(Exception):
    """TFLM refused the model, or aborted."""


@functools.cache
def worker() -> subprocess.Popen[bytes]:
    command = [str(PYTHON), "-B", str(HERE / "tflm_worker.py")]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def in_tflm(op: str, *inputs: Operand, out: Operand, options: Any = None) -> np.ndarray:
    """TFLM does not infer shapes, so `out` must have the right one."""
    model = one_op_model(op, list(inputs), [out], options)
    arrays = [np.array(each.array, order="C") for each in inputs if not each.is_constant]
    process = worker()
    assert process.stdin and process.stdout
    pickle.dump((model, arrays), process.stdin)
    process.stdin.flush()
    try:
        return np.asarray(pickle.load(process.stdout))
    except EOFError:
        worker.cache_clear()
        process.communicate()
        raise Aborted(op) from None
