# SPDX-License-Identifier: Apache-2.0
"""detect and heatmap against PyTorch, torchvision, SciPy and LiteRT. Scenes are synthetic, but for
ResNet's class maps."""

import numpy as np
import pluck
import pytest
import scipy.ndimage
import torch
from choices import COMPARED
from flatbuffers import flexbuffers
from litert import in_litert
from recordings import recording
from torchvision.ops import batched_nms, box_convert, clip_boxes_to_image

COMPARED.update(["detect", "detect_ssd", "heatmap_keypoints", "heatmap_peaks", "heatmap_regions"])

FINDINGS = ("f4", "f4", "i2", "i4")


def quantized(values, dtype):
    """The tensor, its attributes, and the values that it stands for."""
    if dtype in ("f2", "f4"):
        return values.astype(dtype), {}, torch.from_numpy(values.astype(dtype)).float()
    limits = np.iinfo(dtype)
    low = min(values.min(), 0)
    scale = float(np.float32((values.max() - low) / (limits.max - limits.min)))
    zero_point = round(limits.min - low / scale)
    q = np.clip(np.round(values / scale) + zero_point, limits.min, limits.max).astype(dtype)
    exact = torch.from_numpy((q.astype("f4") - zero_point) * np.float32(scale))
    return q, {"scale": scale, "zero_point": zero_point}, exact


def scene(rng, count, classes):
    """Boxes (x, y, w, h) in [0, 1] around a few objects, with scores that are mostly low."""
    objects = rng.integers(12, size=count)
    boxes = rng.uniform([0, 0, 0.1, 0.1], [1, 1, 0.4, 0.4], (12, 4))[objects]
    boxes = np.abs(boxes + rng.normal(0, 0.025, boxes.shape))
    scores = rng.uniform(0.001, 0.2, (count, classes))
    for _ in range(2):
        hot = np.flatnonzero(rng.random(count) < 0.1)
        scores[hot, classes - 1 - rng.integers(min(classes, 3), size=len(hot))] = rng.uniform(
            0.2, 0.99, len(hot)
        )
    return boxes, scores


def yolo_in_torch(rows, has_objectness, logits, multi_label, most):
    raw = rows[:, 5:] if has_objectness else rows[:, 4:]
    scores = raw.sigmoid() if logits else raw
    if has_objectness:
        objectness = rows[:, 4:5].sigmoid() if logits else rows[:, 4:5]
        scores = scores * objectness * (objectness > 0.3)
    passes = scores > 0.3
    if not multi_label:
        passes &= torch.arange(raw.shape[1]) == raw.argmax(1, keepdim=True)
    anchors, classes = passes.nonzero().T
    order = (scores if has_objectness else raw)[passes].argsort(descending=True, stable=True)[:most]
    anchors, classes = anchors[order], classes[order]
    boxes = box_convert(rows[anchors, :4], "cxcywh", "xyxy")
    # Ranks stand in for the scores, since torchvision leaves the order of ties open.
    kept = batched_nms(boxes.double(), -torch.arange(len(order)).double(), classes, 0.45)
    return boxes[kept], scores[anchors, classes][kept], classes[kept], passes.sum() - len(order)


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", "f2", "f4"])
@pytest.mark.parametrize("layout", ["v8", "v8_transposed", "v5"])
@pytest.mark.parametrize(
    ("classes", "logits", "multi_label", "most"),
    [
        (80, False, False, 100),
        (300, True, False, 300),
        (600, False, True, 30),
        (1, True, True, 100),
    ],
)
def test_yolo_matches_torchvision(dtype, layout, classes, logits, multi_label, most):
    rng = np.random.default_rng(classes)
    boxes, scores = scene(rng, 945, classes)
    if layout == "v5":
        scores = np.hstack([rng.uniform(0.2, 0.99, (len(scores), 1)), scores])
    rows = np.hstack([boxes, np.log(scores / (1 - scores)) if logits else scores])
    q, quantization, exact = quantized(rows, dtype)
    found = pluck.run(
        "detect",
        (q.T.copy() if layout == "v8" else q)[None],
        out=FINDINGS,
        format=layout,
        score_threshold=0.3,
        max_candidates=most,
        logits=logits,
        multi_label=multi_label,
        **quantization,
    )
    expected = yolo_in_torch(exact, layout == "v5", logits, multi_label, most)
    assert len(expected[0]) > 8
    for ours, theirs in zip(found, expected, strict=True):
        np.testing.assert_allclose(ours, theirs, rtol=1e-6)


@pytest.mark.parametrize(
    ("fit", "image", "gains", "padding"),
    [
        ("letterbox", (1280, 480), (0.25, 0.25), (0, 36)),
        ("letterbox", (333, 500), (128 / 333, 0.384), (96, 0)),
        ("letterbox", (1280, 482), (0.25, 120 / 482), (0, 36)),
        ("letterbox", (1280, 486), (0.25, 122 / 486), (0, 35)),
        ("letterbox", (640, 382), (0.5, 0.5), (0, 0)),
        ("corner", (333, 500), (128 / 333, 0.384), (0, 0)),
        ("stretch", (640, 480), (0.5, 0.4), (0, 0)),
    ],
)
def test_boxes_return_to_the_image(fit, image, gains, padding):
    rows = np.hstack(scene(np.random.default_rng(0), 500, 3)).astype("f4")
    sizes = dict(
        zip(
            ["model_width", "model_height", "image_width", "image_height"],
            (320, 192, *image),
            strict=True,
        )
    )
    found = pluck.run(
        "detect",
        rows.T,
        out=FINDINGS,
        format="v8",
        score_threshold=0.3,
        normalized=True,
        fit=fit,
        **sizes,
    )
    boxes = yolo_in_torch(torch.from_numpy(rows), False, False, False, 100)[0]
    boxes = (boxes * torch.tensor([320, 192] * 2) - torch.tensor(padding * 2)) / torch.tensor(
        gains * 2
    )
    np.testing.assert_allclose(found[0], clip_boxes_to_image(boxes, image[::-1]), atol=1e-3)


@pytest.mark.parametrize("dtype", ["u1", "f4"])
@pytest.mark.parametrize("classes", [2, 90, 400])
@pytest.mark.parametrize("per_class", [False, True])
def test_ssd_matches_tflite(dtype, classes, per_class):
    rng = np.random.default_rng(classes)
    anchors, scores = scene(rng, 600, classes)
    if dtype == "u1":
        # The op's sort is not stable, so each passing score gets a value of its own.
        hot = scores > 0.55
        scores[~hot] /= 4
        scores[hot] = (255 - rng.permutation(hot.sum())) / 255
    scores = np.hstack([np.ones((len(scores), 1)), scores])  # The background comes first.
    tensors = {
        "offsets": rng.normal(0, 1, (1, 600, 4)),
        "class_scores": scores[None],
        "anchors": anchors,
    }
    inputs, exact, coding = [], [], {}
    for name, values in tensors.items():
        q, quantization, real = quantized(values, dtype)
        inputs.append(q[..., 1:] if name == "class_scores" else q)
        exact.append(real.numpy())
        coding |= {f"{name}_{part}": value for part, value in quantization.items()}
    options = {
        "max_detections": 25,
        "max_classes_per_detection": 1,
        "detections_per_class": 100,
        "use_regular_nms": per_class,
        "nms_score_threshold": 0.31,
        "nms_iou_threshold": 0.5,
        "num_classes": classes,
        "y_scale": 10.0,
        "x_scale": 10.0,
        "h_scale": 5.0,
        "w_scale": 5.0,
    }
    boxes, labels, best, count = in_litert(
        "TFLite_Detection_PostProcess",
        *exact,
        out=("f4",) * 4,
        options=bytes(flexbuffers.Dumps(options)),
    )
    found = pluck.run(
        "detect_ssd",
        *inputs,
        out=FINDINGS,
        score_threshold=0.31,
        iou_threshold=0.5,
        max_candidates=300,
        max_detections=25,
        multi_label=per_class,
        class_agnostic=not per_class,
        **coding,
    )
    count = int(count[0])
    assert count > 10
    np.testing.assert_allclose(found[0], boxes[0, :count][:, [1, 0, 3, 2]], atol=1e-6)
    np.testing.assert_array_equal(found[1], best[0, :count])
    np.testing.assert_array_equal(found[2], labels[0, :count])


@pytest.fixture(params=["resnet", "i1", "i2", "f4"])
def logit_maps(request):
    """Maps [H, W, C] in two layouts, their attributes, and their values."""
    if request.param == "resnet":
        resnet = recording("label_map")
        q = resnet["kScores"].reshape(resnet["kRows"], resnet["kColumns"], -1)
        quantization, exact = {"scale": resnet["kScale"]}, torch.from_numpy(q) * resnet["kScale"]
    else:
        noise = np.random.default_rng(0).normal(0, 6, (13, 29, 300))
        q, quantization, exact = quantized(
            scipy.ndimage.uniform_filter(noise, (3, 3, 1)), request.param
        )
    planar = q.transpose(2, 0, 1).copy().transpose(1, 2, 0)
    return (q, planar), quantization | {"logits": True}, exact


def test_keypoints_match_pytorch(logit_maps):
    layouts, attributes, exact = logit_maps
    best, cells = exact.flatten(0, 1).max(0)
    y, x = torch.unravel_index(cells, exact.shape[:2])
    for maps in layouts:
        points, scores = pluck.run("heatmap_keypoints", maps, out=("u1", "f4"), **attributes)
        np.testing.assert_array_equal(points, torch.stack([x, y], 1))
        np.testing.assert_allclose(scores, best.sigmoid(), rtol=1e-5)


def test_peaks_match_centernet_in_pytorch(logit_maps):
    layouts, attributes, exact = logit_maps
    pooled = torch.nn.functional.max_pool2d(exact.permute(2, 0, 1), 3, 1, 1).permute(1, 2, 0)
    is_peak = (pooled == exact) & (exact.sigmoid() > 0.7)
    order = exact[is_peak].argsort(descending=True, stable=True)[:50]
    y, x, classes = is_peak.nonzero()[order].T
    expected = (
        torch.stack([x, y], 1),
        exact[y, x, classes].sigmoid(),
        classes,
        is_peak.sum() - len(order),
    )
    assert len(order) > 20
    for maps in layouts:
        found = pluck.run(
            "heatmap_peaks", maps, out=("u1", *FINDINGS[1:]), k=50, threshold=0.7, **attributes
        )
        for ours, theirs in zip(found, expected, strict=True):
            np.testing.assert_allclose(ours, theirs, rtol=1e-5)


@pytest.mark.parametrize("diagonals", [False, True])
def test_regions_match_scipy(logit_maps, diagonals):
    layouts, attributes, exact = logit_maps
    structure = np.zeros((3, 3, 3), bool)
    structure[..., 1] = scipy.ndimage.generate_binary_structure(2, 1 + diagonals)
    labels, count = scipy.ndimage.label(exact.sigmoid() > 0.6, structure)
    ranked = labels.flatten()[exact.flatten().argsort(descending=True, stable=True)]
    best = [label for label in dict.fromkeys(ranked.tolist()) if label][:200]
    extents = scipy.ndimage.find_objects(labels)
    boxes = [
        (x.start, y.start, x.stop, y.stop) for y, x, _ in (extents[label - 1] for label in best)
    ]
    peaks = torch.tensor(scipy.ndimage.maximum(exact.numpy(), labels, best))
    expected = (
        boxes,
        peaks.sigmoid(),
        [extents[label - 1][2].start for label in best],
        count - len(best),
    )
    assert len(best) > 10
    for maps in layouts:
        found = pluck.run(
            "heatmap_regions",
            maps,
            out=("u1", *FINDINGS[1:]),
            k=200,
            threshold=0.6,
            diagonals=diagonals,
            **attributes,
        )
        for ours, theirs in zip(found, expected, strict=True):
            np.testing.assert_allclose(ours, theirs, rtol=1e-5)
