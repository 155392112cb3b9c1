# SPDX-License-Identifier: Apache-2.0
"""A photo as a camera would give it, then pluck, the real network in LiteRT and pluck again,
against MediaPipe's own pipeline on the same frame in RGB.

The photos are scikit-image's `astronaut` (NASA, public domain), and the hands of the activity
`leftright` in Debian's gcompris-qt-data (Bruno Coudoin, Franck Doucet and others, GPL-3).
"""

import ctypes
import io
import re
from pathlib import Path

import numpy as np
import pytest
from mediapipe_models import (
    astronaut,
    from_rgb565,
    makers_detections,
    makers_person_mask,
    run_network,
    to_rgb565,
)
from PIL import Image

# The frame's size, and its pixels for each of the input's.
MODELS = {"face": ((640, 480), 5), "palm": ((576, 432), 3), "selfie": ((768, 768), 3)}
HANDS = Path("/usr/share/gcompris-qt/rcc/leftright.rcc")
# BT.601, in the limited range.
TO_YUV = (
    np.array([[65.481, 128.553, 24.966], [-37.797, -74.203, 112], [112, -93.786, -18.214]]) / 255
)
BLACK = np.array([16, 128, 128])

library = ctypes.CDLL(str(Path(__file__).parents[2] / "build/host/pluck_pipelines.so"))


def call(function, *arguments):
    result = getattr(library, function)(
        *(each.ctypes if isinstance(each, np.ndarray) else each for each in arguments)
    )
    assert result >= 0
    return result


def portrait(size):
    return astronaut().resize(size, Image.Resampling.LANCZOS, (0, 0, 512, 512 * size[1] / size[0]))


def two_portraits(size):
    photo = portrait(size)
    photo.paste(astronaut().crop((130, 20, 330, 240)), (430, 230))
    return photo


def two_hands(size):
    # A Qt resource file, which holds its pictures as they are.
    resources = HANDS.read_bytes()
    starts = [match.start() for match in re.finditer(rb"RIFF....WEBP", resources, re.DOTALL)]
    photo = Image.new("RGB", size, (70, 110, 140))
    for start, place in ((starts[0], (0, 10)), (starts[-1], (290, 220))):
        length = 8 + int.from_bytes(resources[start + 4 : start + 8], "little")
        hand = Image.open(io.BytesIO(resources[start : start + length])).convert("RGBA")
        photo.paste(hand, place, hand)
    return photo


def as_rgb565(rgb):
    """The frame, and the picture that it holds."""
    frame = to_rgb565(rgb)
    return frame, from_rgb565(frame)


def as_yuyv(rgb):
    yuv = rgb @ TO_YUV.T + BLACK
    chroma = (yuv[:, ::2, 1:] + yuv[:, 1::2, 1:]) / 2
    frame = np.stack([yuv[..., 0], chroma.reshape(len(rgb), -1)], -1).round().astype("u1")
    held = np.dstack([frame[..., 0], chroma.round().repeat(2, 1)])
    return frame, ((held - BLACK) @ np.linalg.inv(TO_YUV).T).round().clip(0, 255).astype("u1")


def run_until_outputs(model, photo, encode, aligned):
    """The network's outputs for pluck's input, and the picture for MediaPipe.

    MediaPipe samples a frame at the corners of the input's pixels, and pluck at their centres, so
    the networks see different inputs. If `aligned`, the picture moves to make up for that.
    """
    size, gain = MODELS[model]
    frame, rgb = encode(np.array(photo(size)))
    room = np.empty(256 * 256 * 3, "f4")
    side = call("make_input", list(MODELS).index(model), encode is as_yuyv, frame, room, room.size)
    outputs = run_network(model, room[: side * side * 3].reshape(side, side, 3))
    return outputs, np.roll(rgb, -(gain // 2) if aligned else 0, (0, 1))


@pytest.mark.parametrize("aligned", [True, False])
@pytest.mark.parametrize("encode", [as_rgb565, as_yuyv])
@pytest.mark.parametrize(
    ("model", "photo", "count"),
    [("face", portrait, 1), ("face", two_portraits, 2), ("palm", two_hands, 2)],
)
def test_detections_are_those_of_mediapipe(model, photo, count, encode, aligned):
    (boxes, scores), rgb = run_until_outputs(model, photo, encode, aligned)
    points = (boxes.shape[1] - 4) // 2
    rows, keypoints = np.empty((8, 6), "f4"), np.empty((8, points, 2), "f4")
    arguments = list(MODELS).index(model), boxes, scores, len(boxes), points, rows, keypoints
    expected = makers_detections(model, rgb)
    assert call("find_objects", *arguments) == len(expected) == count

    # Scores that are close may swap, so each is paired by its place.
    for score, places in expected:
        i = np.abs(rows[:count, :2] - places[0]).sum(1).argmin()
        error = np.abs(np.vstack([rows[i, :4].reshape(2, 2), keypoints[i]]) - places).max()
        print(f"{model} {encode.__name__} {aligned=}: {error:.3f} px, {rows[i, 4] - score:+.5f}")
        # Without alignment, what is left is how much the network minds a shift.
        assert error < (0.5 if aligned else 3 * MODELS[model][1])
        assert rows[i, 4] == pytest.approx(score, abs=0.005 if aligned else 0.1)


@pytest.mark.parametrize("aligned", [True, False])
@pytest.mark.parametrize("encode", [as_rgb565, as_yuyv])
def test_the_person_is_that_of_mediapipe(encode, aligned):
    (probabilities,), rgb = run_until_outputs("selfie", portrait, encode, aligned)
    expected = makers_person_mask(rgb)
    mask = np.empty_like(expected)
    call("find_person", probabilities, mask)
    overlap = (mask & expected).sum() / (mask | expected).sum()
    print(f"selfie {encode.__name__} {aligned=}: IoU {overlap:.5f}")
    assert 0.2 < expected.mean() < 0.8
    assert overlap > (0.998 if aligned else 0.96)
