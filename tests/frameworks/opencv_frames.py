# SPDX-License-Identifier: Apache-2.0
"""A model's input made from a frame by OpenCV, one step at a time."""

import cv2
import numpy as np

# The bytes of a pixel, and OpenCV's conversion to RGB.
FORMATS: dict[str, tuple[int, int | None]] = {
    "gray": (1, cv2.COLOR_GRAY2RGB),
    "rgb": (3, None),
    "bgr": (3, cv2.COLOR_BGR2RGB),
    "rgba": (4, cv2.COLOR_RGBA2RGB),
    "bgra": (4, cv2.COLOR_BGRA2RGB),
    "rgb565": (2, cv2.COLOR_BGR5652RGB),
    "rgb565_be": (2, cv2.COLOR_BGR5652RGB),
    "yuyv": (2, cv2.COLOR_YUV2RGB_YUYV),
    "uyvy": (2, cv2.COLOR_YUV2RGB_UYVY),
    "nv12": (1, cv2.COLOR_YUV2RGB_NV12),
    "nv21": (1, cv2.COLOR_YUV2RGB_NV21),
    "bayer_rggb": (1, cv2.COLOR_BayerRGGB2RGB),
    "bayer_bggr": (1, cv2.COLOR_BayerBGGR2RGB),
    "bayer_grbg": (1, cv2.COLOR_BayerGRBG2RGB),
    "bayer_gbrg": (1, cv2.COLOR_BayerGBRG2RGB),
}
FILTERS = {"bilinear": cv2.INTER_LINEAR, "nearest": cv2.INTER_NEAREST_EXACT, "area": cv2.INTER_AREA}


def random_frame(rng: np.random.Generator, name: str, width: int, height: int) -> np.ndarray:
    rows = height * 3 // 2 if name.startswith("nv") else height
    return rng.integers(0, 256, (rows, width, FORMATS[name][0]), np.uint8)


def to_rgb(frame: np.ndarray, name: str) -> np.ndarray:
    conversion = FORMATS[name][1]
    if conversion is None:
        return frame
    rgb = cv2.cvtColor(frame[..., ::-1].copy() if name == "rgb565_be" else frame, conversion)
    if name.startswith("rgb565"):
        # OpenCV leaves the low bits 0.
        rgb |= rgb >> np.array([5, 6, 5], np.uint8)
    return np.asarray(rgb)


def fitted(
    image: np.ndarray, size: tuple[int, int], fit: str, filter_name: str, padding: int
) -> np.ndarray:
    """`size` is the model's width and height."""
    (height, width), inner = image.shape[:2], size
    if fit == "center_crop":
        kept_width = min(max(round(size[0] * height / size[1]), 1), width)
        kept_height = min(max(round(size[1] * width / size[0]), 1), height)
        left, top = (width - kept_width) // 2, (height - kept_height) // 2
        image = image[top : top + kept_height, left : left + kept_width]
    elif fit != "stretch":
        inner = (
            min(max(round(width * size[1] / height), 1), size[0]),
            min(max(round(height * size[0] / width), 1), size[1]),
        )
    resized = cv2.resize(image, inner, interpolation=FILTERS[filter_name])
    spare_x, spare_y = size[0] - inner[0], size[1] - inner[1]
    left, top = (spare_x // 2, spare_y // 2) if fit == "letterbox" else (0, 0)
    borders = top, spare_y - top, left, spare_x - left
    padded = cv2.copyMakeBorder(resized, *borders, cv2.BORDER_CONSTANT, value=[padding] * 3)
    return np.asarray(padded).reshape(size[1], size[0], -1)
