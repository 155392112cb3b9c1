# SPDX-License-Identifier: Apache-2.0
"""The YOLO presets against Ultralytics' heads on random weights, with its suppression, its undoing
of the letterbox and its masks. The package is AGPL: it is only called, and nothing of it is copied.
"""

import os
import tempfile

import detectors
import numpy as np
import torch
from choices import compares
from hypothesis import assume
from numpy.testing import assert_allclose, assert_array_equal

# Read as it is imported: no look-up of the network, no telemetry, and no settings left at home.
SETTINGS = tempfile.TemporaryDirectory()
os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", YOLO_VERBOSE="false")
os.environ["YOLO_CONFIG_DIR"] = SETTINGS.name

from ultralytics.nn.modules import head as heads  # noqa: E402
from ultralytics.utils import nms, ops  # noqa: E402

STRIDES, FEATURES, KEYPOINTS, COEFFICIENTS, MOST = (8, 16, 32), (8, 8, 8), 3, 8, 40


class Network:
    """A head with random weights, run on random features."""

    def __init__(self, choose, task):
        torch.manual_seed(choose.integer(0, 2**31))
        self.is_26, self.classes = choose.flag(), choose.of([3, 1, 20])
        self.size = choose.of([(64, 64), (96, 32), (32, 128)])
        self.frame = choose.of([(320, 240), (240, 320), (333, 111), (64, 64)])
        kind, extra, self.parts = heads.Detect, {}, {}
        if task == "pose":
            kind, extra = heads.Pose26 if self.is_26 else heads.Pose, {"kpt_shape": (KEYPOINTS, 3)}
            self.parts = {"keypoints_count": KEYPOINTS}
        if task == "segment":
            kind, extra = heads.Segment, {"nm": COEFFICIENTS, "npr": 8}
            self.parts = {"num_coefficients": COEFFICIENTS}
        bins = 1 if self.is_26 else 16
        head = kind(self.classes, reg_max=bins, end2end=self.is_26, ch=FEATURES, **extra).eval()
        head.stride, head.max_det, head.end2end = torch.tensor(STRIDES).float(), MOST, self.is_26
        width, height = self.size
        with torch.no_grad():
            for weights in head.parameters():
                if weights.requires_grad and weights.ndim == 4:
                    weights.normal_(0, 1.6 / weights[0].numel() ** 0.5)
            result, raw = head([torch.randn(1, 8, height // s, width // s) for s in STRIDES])
        self.decoded, self.prototypes = result if task == "segment" else (result, None)
        raw = raw["one2one"] if self.is_26 else raw
        names = "boxes", "scores", "kpts", "mask_coefficient"
        self.raw = [raw[name].numpy() for name in names if name in raw]

    def outputs(self, choose):
        """The tensors in one of the forms that exports have, and the preset that reads them."""
        form = choose.of(["nhwc", "nchw", "apart", "decoded"])
        name = "yolo26" if self.is_26 else choose.of(["yolov8", "yolo11"])
        geometry = detectors.geometry(self.size, self.frame)
        if form == "decoded":
            model = detectors.preset(name, self.classes, box_normalized=0, **self.parts)
            return [self.decoded.numpy()], model | geometry
        model = detectors.preset(f"{name}_raw", self.classes, **self.parts) | geometry
        model["channels_first"] = form != "nhwc"
        if form == "apart":
            last = "keypoint_tensors" if "keypoints_count" in self.parts else "coefficient_tensors"
            return self.raw, model | {"score_tensors": 1, last: len(self.parts)}
        grids = [(self.size[1] // stride, self.size[0] // stride) for stride in STRIDES]
        ends = np.cumsum([rows * columns for rows, columns in grids])
        levels = np.split(np.concatenate(self.raw, axis=1), ends[:-1], axis=2)
        maps = [level.reshape(1, -1, *grid) for level, grid in zip(levels, grids, strict=True)]
        return [
            each.transpose(0, 2, 3, 1).copy() if form == "nhwc" else each for each in maps
        ], model


def detect_with_both(choose, task):
    """Ultralytics' rows, and what pluck finds."""
    network = Network(choose, task)
    outputs, model = network.outputs(choose)
    decoded = network.decoded[0]
    scores = decoded[:, 4] if network.is_26 else decoded[4 : 4 + network.classes].amax(0)
    best = scores.sort(descending=True).values[: choose.integer(2, MOST)].double()
    # Rounding must decide neither the order nor what passes.
    assume((best[:-1] - best[1:]).min() > 2e-6)
    threshold, iou = float(best[-2:].mean()), choose.of([0.45, 0.1, 0.7])
    (rows,) = nms.non_max_suppression(
        network.decoded.double(), threshold, iou, nc=network.classes, end2end=network.is_26
    )
    model |= {"score_threshold": threshold, "iou_threshold": iou}
    found = detectors.detect(outputs, **model)
    boxes = ops.scale_boxes(network.size[::-1], rows[:, :4].clone(), network.frame[::-1])
    assert_allclose(found.scores, rows[:, 4], rtol=0, atol=1e-5)
    assert_array_equal(found.classes, rows[:, 5])
    assert_allclose(found.boxes, boxes, rtol=0, atol=0.01)
    return network, outputs, model, rows, found


@compares("detect_objects")
def test_boxes_and_keypoints(choose, kernel):
    task = choose.of(["pose", "detect"])
    network, _, _, rows, found = detect_with_both(choose, task)
    if task == "pose":
        points = rows[:, 6:].reshape(-1, KEYPOINTS, 3)
        points = ops.scale_coords(network.size[::-1], points, network.frame[::-1])
        assert_allclose(found.keypoints[..., :2], points[..., :2], rtol=0, atol=0.01)
        assert_allclose(found.keypoints[..., 2], points[..., 2], rtol=0, atol=1e-5)


@compares("instance_masks")
def test_masks(choose, kernel):
    network, outputs, model, rows, found = detect_with_both(choose, "segment")
    rows = rows.float()
    wanted = ops.process_mask(network.prototypes[0], rows[:, 6:], rows[:, :4], network.size[::-1])
    masks = detectors.masks(found.sources, network.prototypes.numpy(), outputs, **model)
    assert (masks != wanted.numpy()).sum() <= 2
