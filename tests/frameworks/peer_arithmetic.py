# SPDX-License-Identifier: Apache-2.0
"""The arithmetic among the workloads of `./dev bench peers`, at the sizes of real layers."""

import dataclasses
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from peer_workloads import Inputs, OnnxNode, Workload, both
from torch.nn import functional

Maker = Callable[[Inputs], Workload]
Shape = tuple[int, ...]
FEATURES, TOKENS = (1, 56, 56, 64), (128, 768)


def call(
    kernel: str,
    inputs: list[np.ndarray],
    function: Callable[..., Any],
    node: OnnxNode | None,
    **attributes: Any,
) -> Workload:
    """`function` takes the inputs as PyTorch's tensors."""
    return Workload(
        kernel,
        inputs,
        [inputs[0].dtype],
        attributes,
        lambda *tensors: [lambda: function(*tensors[:-1])],
        lambda *_: [],
        node,
        tolerance=1e-4,
    )


def elementwise(kernel: str, op: str | None, *shapes: Shape, positive: bool = False) -> Maker:
    """One that PyTorch has under the same name, and with `out=`."""

    def make(r: Inputs) -> Workload:
        inputs = [r.f32(*shape) * 4 + (4.5 if positive else 0) for shape in shapes]
        function = getattr(torch, kernel)
        return dataclasses.replace(
            call(kernel, inputs, function, OnnxNode(op) if op else None),
            torch=lambda *tensors: both(function, *tensors[:-1], out=tensors[-1]),
        )

    return make


def activation(kernel: str, function: Callable[..., Any], op: str | None) -> Maker:
    return lambda r: call(kernel, [r.f32(*FEATURES) * 4], function, OnnxNode(op) if op else None)


def reduction(kernel: str, op: str, shape: Shape, axes: list[int]) -> Maker:
    node = OnnxNode(op, {"keepdims": 0}, [np.array(axes)])
    function = getattr(torch, kernel)
    return lambda r: call(kernel, [r.f32(*shape)], lambda x: function(x, axes), node, axes=axes)


def channels_last(kernel: str, function: Callable[..., Any], **attributes: Any) -> Maker:
    """ONNX has these ops for NCHW only."""

    def on_view(x: torch.Tensor) -> torch.Tensor:
        return function(x.permute(0, 3, 1, 2)).permute(0, 2, 3, 1)

    return lambda r: call(kernel, [r.f32(*FEATURES)], on_view, None, **attributes)


ARITHMETIC: dict[str, Maker] = {
    "add_f32": elementwise("add", "Add", FEATURES, FEATURES),
    "mul_f32_channel": elementwise("mul", "Mul", FEATURES, (64,)),
    "sub_f32_row": elementwise("sub", "Sub", TOKENS, (128, 1)),
    "div_f32": elementwise("div", "Div", TOKENS, TOKENS, positive=True),
    "maximum_f32": elementwise("maximum", "Max", FEATURES, FEATURES),
    "pow_f32": elementwise("pow", "Pow", TOKENS, (1,), positive=True),
    "round_f32": elementwise("round", "Round", FEATURES),
    "sqrt_f32": elementwise("sqrt", "Sqrt", FEATURES, positive=True),
    "rsqrt_f32": elementwise("rsqrt", None, FEATURES, positive=True),
    "exp_f32": elementwise("exp", "Exp", FEATURES),
    "log_f32": elementwise("log", "Log", FEATURES, positive=True),
    "sigmoid_f32": elementwise("sigmoid", "Sigmoid", FEATURES),
    "tanh_f32": elementwise("tanh", "Tanh", FEATURES),
    "silu_f32": activation("silu", functional.silu, None),
    "gelu_f32": activation("gelu", functional.gelu, "Gelu"),
    "hard_swish_f32": activation("hard_swish", functional.hardswish, "HardSwish"),
    "leaky_relu_f32": activation("leaky_relu", functional.leaky_relu, "LeakyRelu"),
    "sum_f32_rows": reduction("sum", "ReduceSum", TOKENS, [1]),
    "mean_f32_hw": reduction("mean", "ReduceMean", FEATURES, [1, 2]),
    "amax_f32_rows": reduction("amax", "ReduceMax", TOKENS, [1]),
    "layer_norm_f32": lambda r: call(
        "layer_norm",
        [r.f32(*TOKENS), r.f32(768), r.f32(768)],
        lambda x, weight, bias: functional.layer_norm(x, (768,), weight, bias),
        OnnxNode("LayerNormalization"),
    ),
    "rms_norm_f32": lambda r: call(
        "rms_norm",
        [r.f32(*TOKENS), r.f32(768)],
        lambda x, weight: functional.rms_norm(x, (768,), weight, 1e-6),
        None,
    ),
    "l2_normalize_f32": lambda r: call(
        "l2_normalize", [r.f32(*TOKENS)], functional.normalize, OnnxNode("LpNormalization")
    ),
    "log_softmax_f32": lambda r: call(
        "log_softmax", [r.f32(*TOKENS)], lambda x: x.log_softmax(-1), OnnxNode("LogSoftmax")
    ),
    "concat_f32": lambda r: call(
        "concat",
        [r.f32(*FEATURES), r.f32(*FEATURES)],
        lambda *parts: torch.cat(parts, 3),
        OnnxNode("Concat", {"axis": 3}),
        axis=3,
    ),
    "pad_f32": lambda r: call(
        "pad",
        [r.f32(*FEATURES)],
        lambda x: functional.pad(x, (0, 0, 1, 1, 1, 1)),
        OnnxNode("Pad", constants=[np.array([0, 1, 1, 0] * 2)]),
        before=[0, 1, 1, 0],
        after=[0, 1, 1, 0],
    ),
    "tile_f32": lambda r: call(
        "tile",
        [r.f32(*TOKENS)],
        lambda x: x.repeat(2, 2),
        OnnxNode("Tile", constants=[np.array([2, 2])]),
        repeats=[2, 2],
    ),
    "max_pool_f32": channels_last(
        "max_pool", lambda x: functional.max_pool2d(x, 3, 2), window=[3, 3], stride=[2, 2]
    ),
    "average_pool_f32": channels_last(
        "average_pool", lambda x: functional.avg_pool2d(x, 2), window=[2, 2], stride=[2, 2]
    ),
    "resize_f32": channels_last(
        "resize",
        lambda x: functional.interpolate(x, (112, 112), mode="bilinear"),
        height=112,
        width=112,
    ),
}
