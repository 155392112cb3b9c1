# SPDX-License-Identifier: Apache-2.0
"""Calls detect_objects and instance_masks with a preset of <pluck/heads/detector_models.h>."""

import ctypes
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pluck

# An array of floats, or an array with its scale and zero point.
ModelOutput = np.ndarray | tuple[np.ndarray, float, int]

pluck.shim.detector_preset.restype = ctypes.c_char_p


def preset(name: str, classes: int = 1, **changes: Any) -> dict[str, Any]:
    """The attributes that `<name>_model` stands for, but for `changes`."""
    attributes: dict[str, Any] = json.loads(pluck.shim.detector_preset(name.encode(), classes))
    return attributes | changes


def geometry(model: Sequence[int], frame: Sequence[int], fit: str = "letterbox") -> dict[str, Any]:
    """Both sizes are (width, height)."""
    names = "model_width", "model_height", "frame_width", "frame_height"
    return dict(zip(names, map(int, [*model, *frame]), strict=True), fit=fit)


def with_quantization(output: ModelOutput) -> tuple[np.ndarray, float, int]:
    return output if isinstance(output, tuple) else (output, 1.0, 0)


def as_inputs(outputs: Sequence[ModelOutput]) -> list[np.ndarray]:
    arrays, scales, zero_points = zip(*map(with_quantization, outputs), strict=True)
    return [np.array(scales, np.float32), np.array(zero_points, np.int32), *arrays]


@dataclass
class Objects:
    boxes: np.ndarray
    scores: np.ndarray
    classes: np.ndarray
    sources: np.ndarray
    keypoints: np.ndarray
    dropped: int


def detect(outputs: Sequence[ModelOutput], **attributes: Any) -> Objects:
    kinds = np.float32, np.int32, np.float32, np.int32
    rows, sources, keypoints, dropped = pluck.run(
        "detect_objects", *as_inputs(outputs), out=kinds, **attributes
    )
    return Objects(rows[:, :4], rows[:, 4], rows[:, 5], sources, keypoints, int(dropped))


def masks(
    sources: np.ndarray, prototypes: ModelOutput, outputs: Sequence[ModelOutput], **attributes: Any
) -> np.ndarray:
    array, scale, zero_point = with_quantization(prototypes)
    attributes |= {"scale": scale, "zero_point": zero_point}
    inputs = sources, array, *as_inputs(outputs)
    return np.asarray(pluck.run("instance_masks", *inputs, out=np.uint8, **attributes))
