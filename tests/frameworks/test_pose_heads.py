# SPDX-License-Identifier: Apache-2.0
"""pose and movenet against decoders in PyTorch, and against recordings of MoveNet in the folder
that PLUCK_VISION_DIR names."""

import os
from pathlib import Path

import numpy as np
import pluck
import pytest
import torch
from choices import COMPARED

COMPARED.update(["pose", "movenet"])

# A letterbox with a gain of 0.3, and 24 rows of padding.
GEOMETRY = {"frame_width": 640, "frame_height": 480, "model_width": 192, "model_height": 192}


def in_frame(x, y):
    return torch.stack([x, y - 24], 1) / 0.3


def noise(seed, *shape):
    return torch.rand(shape, generator=torch.Generator().manual_seed(seed))


def test_pose_decodes_as_posenet():
    maps, offsets = noise(0, 7, 7, 17) * 8 - 4, noise(1, 7, 7, 34) * 32 - 16
    options = {"offset_layout": "y_then_x", "offsets_in_pixels": True, "logits": True, "stride": 32}
    points, scores = pluck.run(
        "pose", maps.numpy(), offsets.numpy(), out=("f4", "f4"), **GEOMETRY, **options
    )
    best, cells = maps.flatten(0, 1).max(0)
    dy, dx = offsets.view(49, 2, 17)[cells, :, torch.arange(17)].T
    np.testing.assert_allclose(
        points, in_frame(cells % 7 * 32 + dx, cells // 7 * 32 + dy), atol=1e-3
    )
    np.testing.assert_allclose(scores, best.sigmoid(), rtol=1e-5)


@pytest.mark.parametrize("sharpness", [1, 40])
def test_movenet_matches_an_exhaustive_search(sharpness):
    center, maps = ((noise(k, 48, 48, k) ** sharpness * 255).to(torch.uint8) for k in (1, 17))
    regressions, offsets = noise(2, 48, 48, 34) * 60 - 30, noise(3, 48, 48, 34)
    points, scores, cells, person = pluck.run(
        "movenet",
        *(tensor.numpy() for tensor in (center, maps, regressions, offsets)),
        out=("f4", "f4", "i4", "i4"),
        center_scale=1 / 256,
        scale=1 / 256,
        **GEOMETRY,
    )
    grid = torch.cartesian_prod(torch.arange(48), torch.arange(48)).double()

    def nearest(heat, guesses):
        return (heat.flatten(0, 1) / (1.8 + (grid[:, None] - guesses).norm(dim=2))).argmax(0)

    middle = nearest(center, torch.tensor([[24, 24]]))[0]
    found, each = (
        nearest(maps, grid[middle] + regressions.view(-1, 17, 2)[middle]),
        torch.arange(17),
    )
    y, x = ((grid[found] + offsets.view(-1, 17, 2)[found, each]) * 4).T
    assert (person, cells.tolist()) == (int(middle), found.tolist())
    np.testing.assert_allclose(points, in_frame(x, y), atol=1e-3)
    np.testing.assert_array_equal(scores, maps.view(-1, 17)[found, each] / 256)


@pytest.mark.skipif("PLUCK_VISION_DIR" not in os.environ, reason="PLUCK_VISION_DIR is not set")
def test_movenet_matches_its_recordings():
    paths = sorted(Path(os.environ["PLUCK_VISION_DIR"]).glob("movenet_*.npz"))
    assert paths
    prefixes = {"center": "center_", "heatmaps": "", "regressions": "regressions_"}
    prefixes["offsets"] = "offsets_"
    for recorded in map(np.load, paths):
        attributes = {"fit": str(recorded["fit"])}
        for name, prefix in prefixes.items():
            attributes[f"{prefix}scale"] = float(recorded[f"{name}_scale"])
            attributes[f"{prefix}zero_point"] = int(recorded[f"{name}_zero_point"])
        for image in ("frame", "model"):
            attributes[f"{image}_width"], attributes[f"{image}_height"] = recorded[f"{image}_size"]
        inputs = [recorded[name] for name in prefixes]
        points, scores, cells, person = pluck.run(
            "movenet", *inputs, out=("f4", "f4", "i4", "i4"), **attributes
        )
        assert person == recorded["want_center"]
        np.testing.assert_array_equal(cells, recorded["want_sources"])
        np.testing.assert_allclose(points, recorded["want_keypoints"], rtol=0, atol=0.01)
        np.testing.assert_allclose(scores, recorded["want_keypoint_scores"], rtol=0, atol=1e-5)
