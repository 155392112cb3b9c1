# SPDX-License-Identifier: Apache-2.0
"""The recorders of whole pipelines, each with what its makers' own pipeline finds."""

import json
from pathlib import Path

import numpy as np
from mediapipe_models import (
    ASTRONAUT,
    astronaut,
    from_rgb565,
    makers_detections,
    run_network,
    to_rgb565,
)
from PIL import Image
from pymicro_wakeword import MicroWakeWord, MicroWakeWordFeatures, Model
from record_tools import array, speak, write


def quantized(name: str, values: np.ndarray, low: float, high: float) -> list[str]:
    """As int8 for the range given, which values beyond it saturate."""
    scale = float(f"{(high - low) / 254:.3g}")
    zero_point = round(-127 - low / scale)
    stored = np.clip(np.round(values / scale) + zero_point, -128, 127).astype(int)
    return [
        f"constexpr pluck::Quantization k{name}Quantization = {{{scale}F, {zero_point}}};",
        *array(f"const std::int8_t k{name}[{values.size}]", stored.ravel().tolist()),
    ]


def camera() -> None:
    width, height, side, block = 320, 240, 128, 16
    photo = astronaut().resize((width, height), Image.Resampling.LANCZOS, (30, 10, 430, 310))
    frame = to_rgb565(np.array(photo))
    frame.tofile(Path(__file__).parent / "camera/frame.bin")
    rgb = from_rgb565(frame)
    # A letterbox. Unlike `resize`, this filter reads only the four nearest pixels.
    square = (0, (height - width) // 2, width, (height + width) // 2)
    pixels = Image.fromarray(rgb).transform(
        (side, side), Image.Transform.EXTENT, square, Image.Resampling.BILINEAR
    )
    tensor = np.array(pixels, "i4") - 128
    boxes, scores = run_network("face", ((tensor + 0.5) / 127.5).astype("f4"))
    likely = boxes[scores[:, 0] > -2]
    means = tensor.reshape(side // block, block, side // block, block, 3).mean((1, 3))
    ((score, points),) = makers_detections("face", rgb)
    write(
        "camera/recording.inc",
        f"frame.bin is a part of {ASTRONAUT}, in RGB565. These are the outputs for it of"
        " face_detection_short_range (BlazeFace; Google, Apache-2.0) in LiteRT, rounded to int8,"
        " with the mean of each block of the input. The face is what MediaPipe finds in the frame.",
        [
            f"constexpr int kWidth = {width}, kHeight = {height}, kSide = {side};",
            f"constexpr int kAnchors = {len(boxes)}, kBlock = {block};",
            f"constexpr float kFaceScore = {score:.3f}F;",
            *array(f"const double kFacePoints[{points.size}]", points.round(1).ravel().tolist()),
            *array(
                f"const std::int8_t kInputMeans[{means.size}]",
                means.round().astype(int).ravel().tolist(),
            ),
            *quantized("Boxes", boxes, likely.min(), likely.max()),
            *quantized("Scores", scores, -8, 8),
        ],
    )


def wake_word() -> None:
    sentence, feature_scale = "Hello. Okay Nabu.", 1 / 25.6
    rate, samples = speak(sentence, 150)
    samples = np.interp(np.arange(0, len(samples), rate / 16000), np.arange(len(samples)), samples)
    audio = np.pad(samples, 4000).astype("i2").tobytes()
    model = MicroWakeWord.from_builtin(Model.OKAY_NABU)
    features = np.concatenate(list(MicroWakeWordFeatures().process_streaming(audio)))
    steps, bands = len(features) // model.stride, features.shape[-1]
    chunks = features[: steps * model.stride].reshape(steps, model.stride, 1, 1, -1)
    hashes, outputs, heard = [], [], []
    for chunk in chunks:
        heard.append([model.process_streaming(frame) for frame in chunk][-1])
        outputs.append(round(model._probabilities[-1] / model.output_scale))
        tensor = np.round(chunk / model.input_scale + model.input_zero_point).astype("i1")
        digits = tensor.view("u1").ravel()[::-1].tolist()
        hashes.append(sum(digit * 31**place for place, digit in enumerate(digits)) % 2**32)
    write(
        "wake_word/recording.inc",
        "what pymicro-wakeword 2.5.0 computes with its model okay_nabu (Kevin Ahrendt, Apache-2.0)"
        " for synthetic speech from espeak-ng: the features, a hash of each input of the network,"
        " each output, and the first step at which it reports the wake word.",
        [
            f"const char kSpeech[] = {json.dumps(sentence)};",
            f"constexpr int kSteps = {steps}, kStride = {model.stride}, kBands = {bands};",
            f"constexpr int kWindow = {model.sliding_window_size}, kHeardAt = {heard.index(True)};",
            f"constexpr float kFeatureScale = {feature_scale}F;",
            f"constexpr float kCutoff = {model.probability_cutoff}F;",
            f"constexpr float kInputScale = {model.input_scale:.9g}F;",
            f"constexpr int kInputZeroPoint = {model.input_zero_point};",
            f"constexpr float kOutputScale = {model.output_scale}F;",
            *array("const std::uint32_t kInputHashes[kSteps]", hashes),
            *array("const std::uint8_t kOutputs[kSteps]", outputs),
            *array(
                "const std::int16_t kFeatures[kSteps * kStride * kBands]",
                np.round(chunks / feature_scale).astype(int).ravel().tolist(),
            ),
        ],
    )
