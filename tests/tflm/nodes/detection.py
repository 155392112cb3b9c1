# SPDX-License-Identifier: Apache-2.0
"""Random nodes of non-maximum suppression and the post-process of SSD models."""

import numpy as np
from flatbuffers import flexbuffers
from tflite_model import Operand, constant

from .base import Parts, Random, blank, integer, makes


@makes("f4", NON_MAX_SUPPRESSION_V4="nms", NON_MAX_SUPPRESSION_V5="nms|exp")
def suppression(rng: Random, op: str, _dtype: str) -> Parts:
    # On a coarse grid, an IoU often equals the threshold.
    corners, most = rng.integers(0, 3, (30, 2)), integer(rng, 1, 40)
    boxes = np.hstack([corners, corners + rng.integers(1, 3, (30, 2))]).astype("f4")
    reals = [rng.permutation(30), rng.choice([0, 0.25, 0.5, 1]), integer(rng, -1, 20)]
    scores, overlap, least = (Operand(np.array(x, "f4")) for x in reals)
    inputs, outputs = (
        [Operand(boxes), scores, constant(most), overlap, least],
        [blank("i4", most), blank("i4", ())],
    )
    if op.endswith("5"):
        inputs.append(Operand(np.array(rng.choice([0, 0.3, 0.7]), "f4")))
        outputs.insert(1, blank("f4", most))
    return inputs, outputs, None


@makes("f4", TFLite_Detection_PostProcess="detect_ssd")
def detection(rng: Random, _op: str, dtype: str) -> Parts:
    classes, most = integer(rng, 1, 5), integer(rng, 1, 10)
    scores = rng.integers(0, 64, (1, 200, classes + integer(rng, 0, 1))) / 64
    # Keypoints may follow each box.
    offsets = rng.normal(0, 1, (1, 200, rng.choice([4, 4, 10])))
    reals = [offsets, scores, rng.uniform(0.1, 0.9, (200, 4))]
    given = {
        "max_detections": most,
        "max_classes_per_detection": 1,
        "num_classes": classes,
        "nms_score_threshold": 0.5,
        "nms_iou_threshold": 0.3,
    }
    given |= {"y_scale": 10.0, "x_scale": 10.0, "h_scale": 5.0, "w_scale": 5.0}
    outputs = [blank(dtype, shape) for shape in ([1, most, 4], [1, most], [1, most], [1])]
    return [Operand(x.astype(dtype)) for x in reals], outputs, bytes(flexbuffers.Dumps(given))
