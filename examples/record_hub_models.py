# SPDX-License-Identifier: Apache-2.0
"""The recorders of models from Hugging Face."""

import json
from collections.abc import Iterable

import scipy.signal
import skimage.data
import timm
import torch
import transformers
from record_tools import array, speak, write
from timm.data import ImageNetInfo

RESNET = "timm/resnet18.a1_in1k (Ross Wightman, Apache-2.0)"
PHOTO = "the photo `coffee` of scikit-image (Rachel Michetti, CC0)"

torch.set_grad_enabled(False)


def quantize(logits: torch.Tensor) -> tuple[torch.Tensor, str]:
    """Spreads the logits over int8, less their midpoint, which no softmax or argmax notices."""
    low, high = logits.aminmax()
    scale = float(f"{(high - low) / 254:.3g}")
    scores = ((logits - (low + high) / 2) / scale).round().clamp(-128, 127).to(torch.int8)
    return scores.flatten(), f"constexpr float kScale = {scale}F;"


def photo_features(height: int, width: int, stride: int) -> tuple[torch.Tensor, torch.nn.Module]:
    """ResNet's last feature map, as [rows, columns, 512], and its classifier."""
    model = timm.create_model("resnet18.a1_in1k", pretrained=True, output_stride=stride)
    model.eval()
    photo = torch.from_numpy(skimage.data.coffee()).permute(2, 0, 1)[None] / 255
    photo = torch.nn.functional.interpolate(photo, (height, width), mode="bilinear", antialias=True)
    mean, std = (torch.tensor(model.pretrained_cfg[key])[:, None, None] for key in ("mean", "std"))
    return model.forward_features((photo - mean) / std)[0].permute(1, 2, 0), model.fc


def class_names(labels: Iterable[int]) -> list[str]:
    info = ImageNetInfo()
    return [info.index_to_description(label).split(",")[0] for label in labels]


def label_map() -> None:
    rows, columns, classes, pixels = 16, 24, 21, 16
    # Dilation in place of the last stride gives a finer map of the same features.
    features, classifier = photo_features(rows * pixels, columns * pixels, pixels)
    logits = classifier(features)
    kept = logits.mean((0, 1)).topk(classes).indices
    scale = logits[..., kept].abs().max() / 127
    scores = (logits[..., kept] / scale).round().to(torch.int8)
    write(
        "label_map/scores.inc",
        f"int8 class scores from {RESNET} for each cell of {PHOTO}. These are the {classes} classes"
        " with the best mean score.",
        [
            f"constexpr int kRows = {rows}, kColumns = {columns}, kClasses = {classes};",
            f"constexpr float kScale = {scale:.4f}F;",
            *array("const char* const kClassNames[kClasses]", class_names(kept.tolist())),
            *array(
                "const std::int8_t kScores[kRows * kColumns * kClasses]", scores.flatten().tolist()
            ),
        ],
    )


def classify() -> None:
    features, classifier = photo_features(224, 336, 32)
    scores, scale = quantize(classifier(features.mean((0, 1))))
    write(
        "classify/scores.inc",
        f"int8 logits from {RESNET} for {PHOTO}.",
        [
            f"constexpr int kClasses = {len(scores)};",
            scale,
            *array("const char* const kClassNames[kClasses]", class_names(range(len(scores)))),
            *array("const std::int8_t kScores[kClasses]", scores.tolist()),
        ],
    )


def synthesize(sentence: str, rate: int) -> torch.Tensor:
    own_rate, samples = speak(sentence, 140)
    return torch.from_numpy(scipy.signal.resample_poly(samples / 1.0, rate, own_rate)).float()


def ctc() -> None:
    name, sentence = "facebook/wav2vec2-base-960h", "Please turn off all the lights."
    speech = synthesize(sentence, 16000)
    model = transformers.Wav2Vec2ForCTC.from_pretrained(name)
    logits = model(((speech - speech.mean()) / speech.std())[None]).logits[0]
    tokenizer = transformers.Wav2Vec2CTCTokenizer.from_pretrained(name)
    frames, tokens = logits.shape
    scores, scale = quantize(logits)
    transcript = tokenizer.decode(scores.view(frames, tokens).argmax(1))
    write(
        "ctc/scores.inc",
        f'int8 logits from {name} (Meta, Apache-2.0) for synthetic speech: "{sentence}" as'
        " espeak-ng says it. The transcript is what transformers decodes from them.",
        [
            f"constexpr int kFrames = {frames}, kTokens = {tokens};",
            scale,
            f"const char kTranscript[] = {json.dumps(transcript)};",
            *array(
                "const char* const kTokenNames[kTokens]",
                tokenizer.convert_ids_to_tokens(list(range(tokens))),
            ),
            *array("const std::int8_t kScores[kFrames * kTokens]", scores.tolist()),
        ],
    )


def sample() -> None:
    name, prompt, named = "distilbert/distilgpt2", "In the morning I like to drink a cup of", 64
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModelForCausalLM.from_pretrained(name)
    scores, scale = quantize(model(**tokenizer(prompt, return_tensors="pt")).logits[0, -1])
    best = scores.argsort(descending=True, stable=True)[:named].tolist()
    write(
        "sample/scores.inc",
        f"int8 logits from {name} (Hugging Face, Apache-2.0) for the token after the prompt, and"
        f" the text of the {named} best tokens.",
        [
            f"constexpr int kTokens = {len(scores)}, kNamed = {named};",
            scale,
            f"const char kPrompt[] = {json.dumps(prompt)};",
            *array("const std::int32_t kNamedTokens[kNamed]", best),
            *array("const char* const kTokenNames[kNamed]", [tokenizer.decode(i) for i in best]),
            *array("const std::int8_t kScores[kTokens]", scores.tolist()),
        ],
    )
