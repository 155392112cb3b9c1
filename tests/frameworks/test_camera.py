# SPDX-License-Identifier: Apache-2.0
"""Frames to tensors, against OpenCV. Frames are noise, which shows every error of a weight."""

import cv2
import numpy as np
import pluck
import pytest
from choices import COMPARED
from hypothesis import assume, given
from hypothesis import strategies as st
from opencv_frames import FILTERS, FORMATS, fitted, random_frame, to_rgb

COMPARED.update(["frame_to_tensor", "planes_to_tensor"])

BAYER = [name for name in FORMATS if name.startswith("bayer")]
YUV = ["yuyv", "uyvy", "nv12", "nv21"]
FITS = ["stretch", "letterbox", "corner", "center_crop"]
SEEDS = st.integers(0, 2**32).map(np.random.default_rng)


def levels(frame, name, frame_size, model_size, **attributes):
    sizes = dict(zip(["frame_width", "frame_height"], frame_size, strict=True))
    sizes |= dict(zip(["model_width", "model_height"], model_size, strict=True))
    attributes = {"out": np.uint8, "scale": 1 / 255, "format": name} | sizes | attributes
    if isinstance(frame, tuple):
        return pluck.run("planes_to_tensor", *frame, **attributes)
    return pluck.run("frame_to_tensor", frame, **attributes)


def distance(a, b):
    assert a.shape == b.shape
    return np.abs(a.astype(int) - b).max()


@pytest.mark.parametrize("filter_name", FILTERS)
@given(st.sampled_from([name for name in FORMATS if name not in BAYER]), st.data(), SEEDS)
def test_levels_are_those_of_opencv(filter_name, name, data, rng):
    width, height = (2 * data.draw(st.integers(1, 120)) for _ in range(2))
    x, y = data.draw(st.integers(0, width // 2)), data.draw(st.integers(0, height // 2))
    crop_width, crop_height = (data.draw(st.integers(1, n)) for n in (width - x, height - y))
    turns, mirror = data.draw(st.integers(0, 3)), data.draw(st.booleans())
    fit, colors = data.draw(st.sampled_from(FITS)), data.draw(st.sampled_from(["rgb", "gray"]))
    # The gray of YUV is its Y, whatever the colour.
    assume(colors == "rgb" or name not in YUV)
    frame = random_frame(rng, name, width, height)

    image = to_rgb(frame, name)[y : y + crop_height, x : x + crop_width]
    image = np.ascontiguousarray(np.rot90(image, -turns)[:, :: -1 if mirror else 1])
    if colors == "gray":
        image = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    # OpenCV takes no mean if either side grows.
    most = image.shape[1::-1] if filter_name == "area" else (150, 150)
    size = tuple(data.draw(st.integers(1, n)) for n in most)
    found = levels(
        frame, name, (width, height), size, filter=filter_name, fit=fit, colors=colors, padding=114,
        crop_x=x, crop_y=y, crop_width=crop_width, crop_height=crop_height, quarter_turns=turns,
        mirror=mirror,
    )  # fmt: skip

    errors = np.abs(found.astype(int) - fitted(image, size, fit, filter_name, 114))
    if filter_name == "nearest":
        # Where a centre lies between two pixels, OpenCV's choice depends on a rounding.
        for place in np.indices(image.shape[:2], np.float32):
            shifted = fitted(place, size, fit, "bilinear", 0)[..., 0] % 1
            errors[np.abs(shifted - 0.5) < 1e-3] = 0
    assert errors.max() <= (name in YUV) + (filter_name != "nearest")


@pytest.mark.parametrize("name", [name for name in FORMATS if name not in BAYER])
@pytest.mark.parametrize("size", [(1280, 96), (640, 48), (150, 20), (70, 7)])
def test_wide_frames_are_kept_halved_and_strongly_reduced(name, size):
    frame = random_frame(np.random.default_rng(0), name, 1280, 96)
    colors = "gray" if name == "gray" else "rgb"
    image = frame if name == "gray" else to_rgb(frame, name)
    for filter_name in ("bilinear", "area"):
        found = levels(
            frame, name, (1280, 96), size, fit="stretch", filter=filter_name, colors=colors
        )
        assert distance(found, fitted(image, size, "stretch", filter_name, 0)) <= 1 + (name in YUV)


@pytest.mark.parametrize("factor", [2, 4])
def test_nearest_takes_opencvs_pixel_at_a_tie(factor):
    frame = random_frame(np.random.default_rng(0), "rgb", 32 * factor, 24 * factor)
    found = levels(frame, "rgb", frame.shape[1::-1], (32, 24), filter="nearest")
    assert distance(found, fitted(frame, (32, 24), "stretch", "nearest", 0)) == 0


@pytest.mark.parametrize("name", BAYER)
@pytest.mark.parametrize("filter_name", ["bilinear", "area"])
def test_bayer_cells_are_binned_and_then_resized(name, filter_name):
    cells = random_frame(np.random.default_rng(0), "rgb", 80, 60)
    frame = np.empty((120, 160), np.uint8)
    for i, color in enumerate(name[-4:]):
        frame[i // 2 :: 2, i % 2 :: 2] = cells[..., "rgb".index(color)]
    found = levels(frame, name, (160, 120), (50, 36), fit="stretch", filter=filter_name)
    assert distance(found, fitted(cells, (50, 36), "stretch", filter_name, 0)) <= 1
    # OpenCV reads the order of the colours alike.
    flat = np.tile(frame[:2, :2], (4, 4))
    assert distance(levels(flat, name, (8, 8), (8, 8)), to_rgb(flat, name)) == 0


def test_full_range_is_that_of_jpeg():
    frame = random_frame(np.random.default_rng(0), "yuyv", 256, 256)
    u, v = (np.repeat(frame[:, i::2, 1], 2, axis=1) for i in (0, 1))
    expected = cv2.cvtColor(np.dstack([frame[..., 0], v, u]), cv2.COLOR_YCrCb2RGB)
    arguments = frame, "yuyv", (256, 256), (256, 256)
    assert distance(levels(*arguments, yuv="bt601_full"), expected) <= 1
    gray = levels(*arguments, yuv="bt601_full", colors="gray")[..., 0]
    assert distance(gray, cv2.cvtColor(frame, cv2.COLOR_YUV2GRAY_YUYV)) == 0


@pytest.mark.parametrize("name", ["nv12", "nv21"])
def test_planes_may_lie_apart(name):
    rng = np.random.default_rng(0)
    luma = random_frame(rng, "gray", 64, 48)
    chroma = random_frame(rng, "yuyv", 32, 24)
    rgb = cv2.cvtColorTwoPlane(luma, chroma, FORMATS[name][1])
    found = levels((luma, chroma), name, (64, 48), (40, 40))
    assert distance(found, fitted(rgb, (40, 40), "letterbox", "bilinear", 0)) <= 2


@given(SEEDS, st.booleans())
def test_normalization_is_that_of_a_blob(rng, is_bgr):
    frame = random_frame(rng, "rgb", 40, 30)
    means, deviations = rng.uniform(0, 255, 3), rng.uniform(20, 255, 3)
    parameters = cv2.dnn.Image2BlobParams((*1 / deviations, 1), (40, 30), (*means, 0), is_bgr)
    expected = cv2.dnn.blobFromImageWithParams(frame, parameters)[0]
    options = {"channels_first": True, "colors": "bgr" if is_bgr else "rgb"}
    options |= {f"mean_{c}": means[c] for c in range(3)}
    options |= {f"deviation_{c}": deviations[c] for c in range(3)}
    arguments = frame, "rgb", (40, 30), (40, 30)
    np.testing.assert_allclose(
        levels(*arguments, out=np.float32, scale=1.0, **options), expected, atol=1e-5
    )
    found = levels(*arguments, out=np.int8, scale=0.02, zero_point=-14, **options)
    assert np.abs(found - np.clip(expected / 0.02 - 14, -128, 127)).max() <= 0.51
