# SPDX-License-Identifier: Apache-2.0
"""Runs one TFLite op on NumPy arrays, in LiteRT's own kernels."""

from typing import Any

import numpy as np
from ai_edge_litert.interpreter import Interpreter, OpResolverType
from tflite_model import Operand, one_op_model


def in_litert(
    op: str, *inputs: Any, out: Any = None, options: Any = None, quantization: Any = None
) -> Any:
    """Inputs that are not NumPy's become i32. `out` is as for pluck.run. A custom op has its
    options as bytes. With the output's `quantization`, a scale and a zero point, the reference
    kernel runs: the optimized ones round in other ways."""
    arrays = [np.array(x, getattr(x, "dtype", np.int32), order="C") for x in inputs]
    several = isinstance(out, tuple)
    outputs = list(out) if several else [arrays[0].dtype if out is None else out]
    declared = [Operand(np.empty((), dtype), *quantization or ()) for dtype in outputs]
    interpreter = Interpreter(
        model_content=one_op_model(op, list(map(Operand, arrays)), declared, options),
        experimental_op_resolver_type=OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
        if quantization is None
        else OpResolverType.BUILTIN_REF,
    )
    interpreter.allocate_tensors()
    for number, array in enumerate(arrays):
        interpreter.set_tensor(number, array)
    interpreter.invoke()
    # Its Python interface cannot return an empty tensor.
    results = [
        np.asarray(interpreter.get_tensor(y["index"]))
        if y["shape"].all()
        else np.empty(y["shape"], y["dtype"])
        for y in interpreter.get_output_details()
    ]
    return results if several else results[0]
