# SPDX-License-Identifier: Apache-2.0
"""The presets on recorded outputs of real detectors, against the results of their makers' code.

The recordings are not in the repository, since some come from AGPL weights. PLUCK_VISION_DIR names
a folder of `<layout>_<n>.npz` files; without it, this is skipped. Each holds the tensors that
LAYOUTS names (an int8 `t` with `t_scale` and `t_zero_point`), `layout`, `model_size`, `frame_size`,
`fit`, the thresholds, and the expected results as `want_*`.
"""

import os
from pathlib import Path

import detectors
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

FOLDER = os.environ.get("PLUCK_VISION_DIR")


def levels(*parts):
    return [f"level{i}_{part}" for part in parts for i in range(3)]


# The preset, its classes, the changes to it, and the tensors.
LAYOUTS = {
    "yolov8": ("yolov8", 80, {}, ["predictions"]),
    "yolov8_split": ("yolov8", 80, {"score_tensors": 1}, ["boxes", "scores"]),
    "yolov8_dfl": ("yolov8_raw", 80, {}, levels("head")),
    "yolov8_pose": (
        "yolov8_raw",
        1,
        {"keypoints_count": 17, "score_tensors": 3, "keypoint_tensors": 1},
        [*levels("boxes", "scores"), "keypoints"],
    ),
    "yolov8_seg": ("yolov8", 80, {"num_coefficients": 32}, ["predictions"]),
    "yolo26": ("yolo26", 1, {}, ["detections"]),
    "blazeface": ("blazeface", 1, {}, ["boxes", "scores"]),
    "palm": ("palm", 1, {}, ["boxes", "scores"]),
    "yunet": ("yunet", 1, {}, levels("boxes", "objectness", "scores", "keypoints")),
}
FILES = sorted(Path(FOLDER).glob("*.npz")) if FOLDER else []


@pytest.mark.skipif(not FOLDER, reason="PLUCK_VISION_DIR names no recordings")
@pytest.mark.parametrize(
    "path",
    [path for path in FILES if path.stem.rpartition("_")[0] in LAYOUTS],
    ids=lambda p: p.stem,
)
def test_recording(path):
    recorded = np.load(path)

    def output(name):
        if f"{name}_scale" not in recorded:
            return recorded[name]
        return recorded[name], float(recorded[f"{name}_scale"]), int(recorded[f"{name}_zero_point"])

    name, classes, changes, tensors = LAYOUTS[str(recorded["layout"])]
    model = detectors.preset(name, classes, **changes)
    model |= {key: float(recorded[key]) for key in recorded if key.endswith("_threshold")}
    model |= detectors.geometry(
        recorded["model_size"], recorded["frame_size"], str(recorded["fit"])
    )
    outputs = [output(tensor) for tensor in tensors]
    found = detectors.detect(outputs, **model)

    assert found.dropped == 0
    assert_array_equal(found.sources, recorded["want_sources"])
    assert_array_equal(found.classes, recorded["want_classes"])
    assert_allclose(found.scores, recorded["want_scores"], rtol=0, atol=1e-5)
    assert_allclose(found.boxes, recorded["want_boxes"], rtol=0, atol=0.01)
    if "want_keypoints" in recorded:
        assert_allclose(found.keypoints[..., :2], recorded["want_keypoints"], rtol=0, atol=0.01)
    if "want_keypoint_scores" in recorded:
        assert_allclose(
            found.keypoints[..., 2], recorded["want_keypoint_scores"], rtol=0, atol=1e-5
        )
    if "want_masks" in recorded:
        masks = detectors.masks(found.sources, output("prototypes"), outputs, **model)
        assert (masks != recorded["want_masks"]).sum(axis=(1, 2)).max(initial=0) <= 2
