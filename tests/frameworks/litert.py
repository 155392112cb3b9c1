"""Runs one TFLite op on NumPy arrays, in LiteRT's own kernels."""

from typing import Any

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter, OpResolverType


def declare(dtype: Any, shape: tuple[int, ...]) -> Any:
    tensor = schema.TensorT()
    tensor.type = getattr(schema.TensorType, np.dtype(dtype).name.upper())
    tensor.shape = list(shape)
    return tensor


def one_op_model(
    op: str, inputs: list[np.ndarray], outputs: list[Any], options: Any, quantization: Any
) -> bytes:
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
    graph.tensors = [declare(x.dtype, x.shape) for x in inputs]
    graph.tensors += [declare(dtype, ()) for dtype in outputs]
    if quantization is not None:
        parameters = graph.tensors[-1].quantization = schema.QuantizationParametersT()
        parameters.scale, parameters.zeroPoint = ([value] for value in quantization)
    graph.inputs, graph.outputs, graph.operators = node.inputs, node.outputs, [node]

    code = schema.OperatorCodeT()
    code.builtinCode = getattr(schema.BuiltinOperator, "CUSTOM" if is_custom else op)
    code.customCode = op if is_custom else None
    code.deprecatedBuiltinCode = min(code.builtinCode, 127)

    model = schema.ModelT()
    model.version, model.buffers = 3, [schema.BufferT()]
    model.operatorCodes, model.subgraphs = [code], [graph]
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), b"TFL3")
    return bytes(builder.Output())


def tflite_options(name: str, **fields: Any) -> Any:
    return getattr(schema, f"{name}OptionsT")(**fields)


def in_litert(
    op: str, *inputs: Any, out: Any = None, options: Any = None, quantization: Any = None
) -> Any:
    """Inputs that are not NumPy's become i32. `out` is as for pluck.run. A custom op has its
    options as bytes. With the output's `quantization`, a scale and a zero point, the reference
    kernel runs: the optimized ones round in other ways."""
    arrays = [np.array(x, getattr(x, "dtype", np.int32), order="C") for x in inputs]
    several = isinstance(out, tuple)
    outputs = list(out) if several else [arrays[0].dtype if out is None else out]
    interpreter = Interpreter(
        model_content=one_op_model(op, arrays, outputs, options, quantization),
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
