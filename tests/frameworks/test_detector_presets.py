# SPDX-License-Identifier: Apache-2.0
"""The presets that no installed framework has a head for. Raw outputs are decoded in NumPy, by the
formulas of their papers, and suppressed by torchvision."""

import detectors
import numpy as np
import pluck
import pytest
import torch
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit
from torchvision.ops import batched_nms

WIDTH, HEIGHT, CLASSES, STRIDES = 96, 64, 3, (8, 16, 32)
GEOMETRY = detectors.geometry((WIDTH, HEIGHT), (WIDTH, HEIGHT))
COCO = [10, 13, 16, 30, 33, 23, 30, 61, 62, 45, 59, 119, 116, 90, 156, 198, 373, 326]


def cells(stride):
    """[H, W, 1, 2], of (column, row)."""
    return np.stack(np.meshgrid(range(WIDTH // stride), range(HEIGHT // stride)), -1)[:, :, None]


def raw_levels(seed, per_cell):
    random = np.random.default_rng(seed)
    shapes = [(*cells(stride).shape[:2], per_cell, 5 + CLASSES) for stride in STRIDES]
    return [random.normal(-0.5, 1, shape).astype(np.float32) for shape in shapes]


def check(found, decoded):
    """`decoded` has rows of a centre, a size, an objectness and class scores."""
    scores, classes = decoded[:, 4] * decoded[:, 5:].max(1), decoded[:, 5:].argmax(1)
    centers, halves = decoded[:, :2], decoded[:, 2:4] / 2
    boxes = np.hstack([centers - halves, centers + halves])
    (passed,) = np.nonzero(scores > 0.25)
    kept = passed[batched_nms(*(torch.tensor(x[passed]) for x in (boxes, scores, classes)), 0.45)]
    assert len(kept) > 5
    assert_array_equal(found.sources, kept)
    assert_array_equal(found.classes, classes[kept])
    assert_allclose(found.scores, scores[kept], atol=1e-5)
    assert_allclose(found.boxes, boxes[kept].clip(0, [WIDTH, HEIGHT] * 2), atol=0.01)


@pytest.mark.parametrize("own_anchors", [False, True])
def test_yolov5(own_anchors):
    sizes = np.reshape(COCO, (9, 2)).astype(np.float32) * (0.7 if own_anchors else 1)
    levels, rows = raw_levels(1, 3), []
    for level, stride, usual in zip(levels, STRIDES, sizes.reshape(3, 3, 2), strict=True):
        s = expit(level.astype(float))
        s[..., :2] = (2 * s[..., :2] - 0.5 + cells(stride)) * stride
        s[..., 2:4] = (2 * s[..., 2:4]) ** 2 * usual
        rows.append(s.reshape(-1, 5 + CLASSES))
    decoded = np.vstack(rows)
    outputs = [level.reshape(1, *level.shape[:2], -1) for level in levels] + [sizes] * own_anchors
    model = detectors.preset("yolov5_raw", CLASSES, anchor_tensors=own_anchors)
    check(detectors.detect(outputs, **model, **GEOMETRY), decoded)
    exported = (decoded / ([WIDTH, HEIGHT] * 2 + [1] * (1 + CLASSES))).astype(np.float32)
    check(detectors.detect([exported], **detectors.preset("yolov5", CLASSES), **GEOMETRY), decoded)


def test_yolox():
    levels, rows = raw_levels(2, 1), []
    for level, stride in zip(levels, STRIDES, strict=True):
        level[..., 4:] = expit(level[..., 4:] + 0.5)
        boxes = (level[..., :2] + cells(stride)) * stride, np.exp(level[..., 2:4]) * stride
        rows.append(np.concatenate([*boxes, level[..., 4:]], -1).reshape(-1, 5 + CLASSES))
    decoded = np.vstack(rows)
    joined = np.vstack([level.reshape(-1, 5 + CLASSES) for level in levels])
    for name, outputs in (
        ("yolox_raw", [joined[None]]),
        ("yolox_raw", [level[:, :, 0] for level in levels]),
        ("yolox", [decoded.astype(np.float32)]),
    ):
        check(detectors.detect(outputs, **detectors.preset(name, CLASSES), **GEOMETRY), decoded)


def test_ssd_is_detect_ssd():
    random = np.random.default_rng(3)
    tensors = [random.random((50, size), np.float32) for size in (4, CLASSES, 4)]
    sizes = {"model_width": 300, "model_height": 300, "image_width": 640, "image_height": 480}
    kinds = np.float32, np.float32, np.int32
    boxes, scores, classes = pluck.run("detect_ssd", *tensors, out=kinds, normalized=1, **sizes)
    geometry = detectors.geometry((300, 300), (640, 480))
    found = detectors.detect(tensors, **detectors.preset("ssd", CLASSES), **geometry)
    assert_array_equal(found.boxes, boxes)
    assert_array_equal(found.scores, scores)
    assert_array_equal(found.classes, classes)
