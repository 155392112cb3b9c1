# SPDX-License-Identifier: Apache-2.0
"""Times `frame_to_tensor` beside OpenCV's cvtColor, resize and convertTo, on one thread each.

Rows go to stdout; the heading and summary to stderr. A figure is the best of many calls, taken in
turns. pluck is timed in C++, with all its checks. OpenCV is timed from Python, into buffers made
beforehand, and skips a step that would change nothing. Python has no convertTo, so its place is
taken by the faster of convertScaleAbs and add, which make the same pass over the pixels.
"""

import argparse
import itertools
import math
import statistics
import sys
import time
from collections.abc import Callable, Iterator

import cv2
import numpy as np
import pluck
from opencv_frames import FILTERS, FORMATS, random_frame

Size = tuple[int, int]
Step = Callable[[], object]

TIMED_FORMATS = ("gray", "rgb", "bgr", "bgra", "rgb565", "yuyv", "nv12", "bayer_rggb")
SIZES = (
    ((320, 240), (96, 96)),
    ((640, 480), (224, 224)),
    ((640, 480), (640, 480)),
    ((1280, 720), (640, 360)),
    ((1920, 1080), (320, 180)),
    ((1920, 1080), (128, 128)),
)
ROUNDS = 15


def opencv_steps(
    frame: np.ndarray, name: str, size: Size, filter_name: str, dtype: type
) -> Iterator[list[Step]]:
    """The ways to do each step. A gray frame stays gray."""
    image, conversion = frame, FORMATS[name][1]
    if conversion is not None and name != "gray":
        image = cv2.cvtColor(frame, conversion)
        yield [lambda: cv2.cvtColor(frame, conversion, image)]
    resized = cv2.resize(image, size)
    yield [lambda: cv2.resize(image, size, resized, interpolation=FILTERS[filter_name])]
    levels = resized.reshape(size[1], -1)
    result, same = np.empty(levels.shape, dtype), levels.copy()
    depth = cv2.CV_8S if dtype is np.int8 else cv2.CV_32F
    ways: list[Step] = [lambda: cv2.add(levels, -128, result, dtype=depth)]
    yield [*ways, lambda: cv2.convertScaleAbs(levels, same, 0.9, 1)] if dtype is np.int8 else ways


def microseconds(step: Step) -> float:
    start = time.perf_counter_ns()
    step()
    return (time.perf_counter_ns() - start) / 1000


def measure(name: str, sizes: tuple[Size, Size], filter_name: str, dtype: type) -> list[float]:
    (width, height), size = sizes
    frame = random_frame(np.random.default_rng(0), name, width, height)
    attributes: dict[str, object] = {"format": name, "filter": filter_name, "fit": "stretch"}
    attributes |= {"frame_width": width, "frame_height": height}
    attributes |= {"model_width": size[0], "model_height": size[1]}
    attributes |= {"colors": "gray" if name == "gray" else "rgb"}
    attributes |= {"scale": 1 / 255, "zero_point": -128} if dtype is np.int8 else {}
    call = pluck.Call("frame_to_tensor", [frame], [dtype], attributes)
    steps = list(opencv_steps(frame, name, size, filter_name, dtype))
    ours, theirs = math.inf, [math.inf] * len(steps)
    for _ in range(ROUNDS):
        ours = min(ours, call.run(), call.run())
        for i, ways in enumerate(steps):
            theirs[i] = min(theirs[i], *map(microseconds, ways * 2))
    return [ours, sum(theirs)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filters", nargs="*", help="parts of the names of the rows to time")
    wanted = parser.parse_args().filters or [""]
    cv2.setNumThreads(1)
    print(f"row\tpluck_us\topencv_{cv2.__version__}_us\tratio", file=sys.stderr)
    ratios = []
    for sizes, filter_name, name, dtype in itertools.product(
        SIZES, FILTERS, TIMED_FORMATS, (np.int8, np.float32)
    ):
        shapes = "_to_".join(f"{width}x{height}" for width, height in sizes)
        row = f"{name}/{filter_name}/{shapes}/{np.dtype(dtype)}"
        if any(part in row for part in wanted):
            ours, theirs = measure(name, sizes, filter_name, dtype)
            ratios.append(theirs / ours)
            print(f"{row}\t{ours:.0f}\t{theirs:.0f}\t{ratios[-1]:.2f}", flush=True)
    if not ratios:
        sys.exit("no row matches")
    mean = statistics.geometric_mean(ratios)
    print(f"{len(ratios)} ratios: least {min(ratios):.2f}, mean {mean:.2f}", file=sys.stderr)


if __name__ == "__main__":
    main()
