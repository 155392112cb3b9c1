# SPDX-License-Identifier: Apache-2.0
"""MediaPipe's models (Google, Apache-2.0): each network in LiteRT, and MediaPipe's own pipeline
around it. For examples/record.py and tests/pipelines."""

import importlib
import importlib.metadata
import sys
from typing import Any
from unittest import mock

import numpy as np
from ai_edge_litert.interpreter import Interpreter
from PIL import Image

ASTRONAUT = "the photo `astronaut` of scikit-image (NASA, public domain)"
FILES = {
    "face": "face_detection/face_detection_short_range",
    "palm": "palm_detection/palm_detection_lite",
    "selfie": "selfie_segmentation/selfie_segmentation",
}


def installed(package: str, path: str) -> str:
    return str(importlib.metadata.distribution(package).locate_file(path))


def astronaut() -> Image.Image:
    return Image.open(installed("scikit-image", "skimage/data/astronaut.png"))


def to_rgb565(rgb: np.ndarray) -> np.ndarray:
    red, green, blue = np.moveaxis(np.round(rgb / 255 * [31, 63, 31]).astype("u2"), -1, 0)
    return (red << 11 | green << 5 | blue).astype("<u2")


def from_rgb565(frame: np.ndarray) -> np.ndarray:
    red, green, blue = frame >> 11, frame >> 5 & 63, frame & 31
    channels = [red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2]
    return np.stack(channels, -1).astype("u1")


def run_network(model: str, tensor: np.ndarray) -> list[np.ndarray]:
    """The outputs for one f32 input [H, W, 3]."""
    network = Interpreter(installed("mediapipe", f"mediapipe/modules/{FILES[model]}.tflite"))
    network.allocate_tensors()
    network.set_tensor(network.get_input_details()[0]["index"], tensor[None])
    network.invoke()
    return [network.get_tensor(output["index"])[0] for output in network.get_output_details()]


def solutions() -> Any:
    # MediaPipe imports these for its drawings and its newer interface, which are not used here.
    for name in ("cv2", "matplotlib", "matplotlib.pyplot", "mediapipe.tasks.python"):
        sys.modules.setdefault(name, mock.MagicMock())
    sys.modules.setdefault("mediapipe.tasks", mock.MagicMock())
    return importlib.import_module("mediapipe.python.solutions")


def makers_detections(model: str, rgb: np.ndarray) -> list[tuple[float, np.ndarray]]:
    """Best first, each score, and the points (x, y) in pixels: two corners, then the keypoints."""
    if model == "face":
        pipeline = solutions().face_detection.FaceDetection(model_selection=0)
    else:
        pipeline = solutions().hands.SolutionBase(
            "mediapipe/modules/hand_landmark/hand_landmark_tracking_cpu.binarypb",
            side_inputs={"model_complexity": 0, "num_hands": 4, "use_prev_landmarks": False},
            outputs=["palm_detections"],
        )
    with pipeline:
        result = pipeline.process(rgb)
    found = []
    for detection in (result.detections if model == "face" else result.palm_detections) or []:
        box = detection.location_data.relative_bounding_box
        points = [(box.xmin, box.ymin), (box.xmin + box.width, box.ymin + box.height)]
        points += [(point.x, point.y) for point in detection.location_data.relative_keypoints]
        found.append((detection.score[0], np.array(points) * rgb.shape[1::-1]))
    return found


def makers_person_mask(rgb: np.ndarray) -> np.ndarray:
    with solutions().selfie_segmentation.SelfieSegmentation(model_selection=0) as pipeline:
        return np.asarray(pipeline.process(rgb).segmentation_mask > 0.5)
