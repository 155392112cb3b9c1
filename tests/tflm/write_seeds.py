# SPDX-License-Identifier: Apache-2.0
"""Prints valid nodes of every op, for the fuzzer to mutate. fuzz/node_spec.cpp reads them."""

from typing import Any

from ai_edge_litert import schema_py_generated as schema
from nodes import MAKERS, Node, random_node
from tflite_model import Operand

# The smallest of the nodes made are kept, since they run fastest.
MADE, KEPT = 16, 6
# The fuzzer repeats these to fill a tensor.
MOST_VALUES = 120

# TfLiteType
TYPES = {"float32": 1, "int32": 2, "uint8": 3, "int64": 4, "bool": 6, "int16": 7, "int8": 9}

# The fields of TFLM's structs of options, in order, after the letter of their `FieldKind`.
ACTIVATION = "a:fusedActivationFunction"
FIELDS = {
    **dict.fromkeys(["Add", "Sub", "Mul", "Div", "L2Norm"], ACTIVATION),
    **dict.fromkeys(["DepthToSpace", "SpaceToDepth"], "i:blockSize"),
    **dict.fromkeys(
        ["ResizeBilinear", "ResizeNearestNeighbor"], "b:alignCorners b:halfPixelCenters"
    ),
    "Concatenation": f"i:axis {ACTIVATION}",
    "Cumsum": "b:exclusive b:reverse",
    "Gather": "i:axis i:batchDims",
    "Gelu": "b:approximate",
    "LeakyRelu": "f:alpha",
    "MirrorPad": "m:mode",
    "OneHot": "i:axis",
    "Pack": "i:valuesCount i:axis",
    "Pool2D": f"m:padding i:strideW i:strideH i:filterWidth i:filterHeight {ACTIVATION}",
    "Softmax": "f:beta",
    "StridedSlice": "i:beginMask i:endMask i:ellipsisMask i:newAxisMask i:shrinkAxisMask b:offset",
    "Unpack": "i:num i:axis",
}


def counted(values: Any) -> str:
    return " ".join(map(str, [len(values), *values]))


def fields_of(options: Any) -> list[str]:
    fields = []
    for field in FIELDS.get(type(options).__name__.removesuffix("OptionsT"), "").split():
        kind, name = field.split(":")
        # TFLM's modes start with "unknown".
        fields.append(f"{kind} {float(getattr(options, name)) + (kind == 'm')}")
    return fields


def tensor_text(tensor: Operand) -> str:
    array = tensor.array
    values = array.ravel()[:MOST_VALUES].astype(float).round(4).tolist()
    return (
        f"\n  {TYPES[array.dtype.name]} {int(tensor.is_constant)} {tensor.scale or 0}"
        f" {tensor.zero_point} {counted(array.shape)} {counted(values)}"
    )


def node_text(node: Node) -> str:
    code = getattr(schema.BuiltinOperator, node.op, schema.BuiltinOperator.CUSTOM)
    is_custom = isinstance(node.options, bytes)
    array = node.options if is_custom else getattr(node.options, "boundaries", [])
    tensors = [tensor_text(each) for each in node.inputs + node.outputs]
    return (
        f"{node.op} {code} {counted(fields_of(node.options))} {counted(array)}"
        f" {len(node.inputs)} {counted(tensors)}"
    )


def main() -> None:
    for op, dtype in sorted(MAKERS):
        nodes = [random_node(op, dtype, seed) for seed in range(MADE)]
        nodes.sort(key=lambda node: sum(each.array.size for each in node.inputs + node.outputs))
        print(*map(node_text, nodes[:KEPT]), sep="\n")


if __name__ == "__main__":
    main()
