# SPDX-License-Identifier: Apache-2.0
"""Makes .tflite models of one op."""

from dataclasses import dataclass
from typing import Any

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema


@dataclass
class Operand:
    """Of an output's `array`, only the dtype and shape count."""

    array: np.ndarray
    scale: float | None = None
    zero_point: int = 0
    is_constant: bool = False


def constant(values: Any) -> Operand:
    """Axes, sizes or paddings, which TFLM reads when it prepares an op."""
    return Operand(np.array(values, np.int32), is_constant=True)


def declare(operand: Operand, buffers: list[Any]) -> Any:
    tensor = schema.TensorT()
    tensor.type = getattr(schema.TensorType, operand.array.dtype.name.upper())
    tensor.shape = list(operand.array.shape)
    if operand.scale is not None:
        tensor.quantization = schema.QuantizationParametersT(
            scale=[operand.scale], zeroPoint=[operand.zero_point]
        )
    if operand.is_constant:
        tensor.buffer = len(buffers)
        buffers.append(schema.BufferT(data=list(operand.array.tobytes())))
    return tensor


def one_op_model(op: str, inputs: list[Operand], outputs: list[Operand], options: Any) -> bytes:
    """A custom op has its options as bytes."""
    node = schema.OperatorT()
    node.inputs = list(range(len(inputs)))
    node.outputs = list(range(len(inputs), len(inputs) + len(outputs)))
    is_custom = isinstance(options, bytes)
    if is_custom:
        node.customOptions = list(options)
    elif options is not None:
        node.builtinOptions = options
        node.builtinOptionsType = getattr(schema.BuiltinOptions, type(options).__name__[:-1])

    graph = schema.SubGraphT()
    buffers = [schema.BufferT()]
    graph.tensors = [declare(operand, buffers) for operand in inputs + outputs]
    graph.inputs = [number for number in node.inputs if not inputs[number].is_constant]
    graph.outputs, graph.operators = node.outputs, [node]

    code = schema.OperatorCodeT()
    code.builtinCode = getattr(schema.BuiltinOperator, "CUSTOM" if is_custom else op)
    code.customCode = op if is_custom else None
    code.deprecatedBuiltinCode = min(code.builtinCode, 127)

    model = schema.ModelT()
    model.version, model.buffers = 3, buffers
    model.operatorCodes, model.subgraphs = [code], [graph]
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), b"TFL3")
    return bytes(builder.Output())


def tflite_options(name: str, **fields: Any) -> Any:
    return getattr(schema, f"{name}OptionsT")(**fields)
