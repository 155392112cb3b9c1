# SPDX-License-Identifier: Apache-2.0
"""classify, segment, ctc and sample against PyTorch and transformers, on recorded outputs of real
models and on synthetic ones."""

import json

import numpy as np
import pluck
import pytest
import torch
import transformers
from choices import COMPARED
from recordings import recording

COMPARED.update(["classify", "segment", "ctc", "sample"])
COMPARED.update(["segment_resized", "ctc_confidence", "sample_penalized"])


def synthetic(shape, dtype, seed=0):
    values = np.random.default_rng(seed).normal(0, 3, shape)
    return (values if dtype == "f4" else values * np.iinfo(dtype).max / 16).astype(dtype)


@pytest.mark.parametrize("k", [1, 5, 100])
@pytest.mark.parametrize("activation", ["softmax", "sigmoid"])
def test_classify_matches_pytorch_on_resnet(k, activation):
    resnet = recording("classify")
    scores, scale = resnet["kScores"], resnet["kScale"]
    labels, probabilities = pluck.run(
        "classify", scores[None], out=("i2", "f4"), scale=scale, k=k, activation=activation
    )
    logits = torch.from_numpy(scores) * scale
    best = logits.argsort(descending=True, stable=True)[:k]
    expected = logits.softmax(0) if activation == "softmax" else logits.sigmoid()
    np.testing.assert_array_equal(labels, best)
    np.testing.assert_allclose(probabilities, expected[best], rtol=1e-5)
    assert resnet["kClassNames"][labels[0]] == "espresso"


def segment_inputs():
    resnet = recording("label_map")
    yield resnet["kScores"].reshape(1, resnet["kRows"], resnet["kColumns"], -1), "u1"
    yield synthetic((2, 9, 31, 300), "i2"), "u2"
    yield synthetic((1, 17, 5, 256), "f4"), "u1"


@pytest.mark.parametrize(("nhwc", "dtype"), list(segment_inputs()))
def test_segment_matches_pytorch(nhwc, dtype):
    expected = torch.from_numpy(nhwc).argmax(3)
    for scores, axis in ((nhwc, -1), (nhwc.transpose(0, 3, 1, 2).copy(), 1)):
        labels, counts = pluck.run("segment", scores, out=(dtype, "i4"), axis=axis)
        np.testing.assert_array_equal(labels, expected)
        np.testing.assert_array_equal(counts, expected.flatten().bincount(minlength=nhwc.shape[3]))


@pytest.mark.parametrize(("nhwc", "dtype"), list(segment_inputs()))
@pytest.mark.parametrize("size", [(64, 96), (37, 101), (5, 3)])
@pytest.mark.parametrize("align_corners", [False, True])
def test_segment_resized_matches_pytorch(nhwc, dtype, size, align_corners):
    planes = torch.from_numpy(nhwc[:1]).permute(0, 3, 1, 2).contiguous()
    resized = torch.nn.functional.interpolate(
        planes.double(), size, mode="bilinear", align_corners=align_corners
    )[0]
    # Positions are rounded to 1/1024 of a cell, so a class may win that is all but the best.
    slack = float(planes.max().double() - planes.min()) / 512
    for scores in (nhwc[:1], planes[0].numpy().transpose(1, 2, 0)):
        options = {"height": size[0], "width": size[1], "align_corners": align_corners}
        labels, counts = pluck.run("segment_resized", scores, out=(dtype, "i4"), **options)
        chosen = resized.gather(0, torch.from_numpy(labels.astype("i8"))[None])[0]
        assert (resized.amax(0) - chosen).max() <= slack
        assert np.count_nonzero(labels != resized.argmax(0).numpy()) <= 1 + labels.size // 100
        np.testing.assert_array_equal(counts, np.bincount(labels.ravel(), minlength=len(resized)))


def test_ctc_confidence_matches_pytorch_on_wav2vec2():
    speech = recording("ctc")
    scores, scale = speech["kScores"].reshape(speech["kFrames"], -1), speech["kScale"]
    tokens, frames = pluck.run("ctc", scores, out=("i4", None, "i4"))
    confidences = pluck.run("ctc_confidence", scores, frames, out="f4", scale=scale)
    expected = (torch.from_numpy(scores) * scale).softmax(1).numpy()[frames, tokens]
    np.testing.assert_allclose(confidences, expected, rtol=1e-5)


def check_ctc(scores, names, blank, chunk, folder):
    state = np.array(blank, "i4")
    tokens, frames = [], []
    for start in range(0, len(scores), chunk):
        part = scores[start : start + chunk]
        found, _, at = pluck.run("ctc", part, state, out=("i2", state, "i4"), blank=blank)
        tokens += found.tolist()
        frames += (at + start).tolist()

    (folder / "vocab.json").write_text(json.dumps({name: i for i, name in enumerate(names)}))
    tokenizer = transformers.Wav2Vec2CTCTokenizer(folder / "vocab.json", pad_token=names[blank])
    expected = tokenizer.decode(scores.argmax(1), output_char_offsets=True)
    assert [names[token].replace("|", " ") for token in tokens] == [
        c["char"] for c in expected.char_offsets
    ]
    assert frames == [c["start_offset"] for c in expected.char_offsets]
    return expected.text


@pytest.mark.parametrize("chunk", [1, 7, 1000])
def test_ctc_matches_transformers_on_wav2vec2(chunk, tmp_path):
    speech = recording("ctc")
    scores = speech["kScores"].reshape(speech["kFrames"], -1)
    assert check_ctc(scores, speech["kTokenNames"], 0, chunk, tmp_path).endswith(
        "OFF ALL THE LIGHTS"
    )


@pytest.mark.parametrize("chunk", [3, 64])
def test_ctc_with_many_tokens_and_the_blank_last(chunk, tmp_path):
    scores = synthetic((90, 500), "f4").repeat(np.arange(90) % 4, axis=0)
    scores[::3, -1] = 100
    check_ctc(scores, [f"t{i}" for i in range(500)], 499, chunk, tmp_path)


def warp(logits, temperature=1.0, top_k=None, top_p=1.0, min_p=0.0):
    """The probabilities that `generate` samples from."""
    steps = [transformers.TemperatureLogitsWarper(temperature)]
    steps += [transformers.TopKLogitsWarper(top_k)] if top_k else []
    steps += [transformers.TopPLogitsWarper(top_p)] if top_p < 1 else []
    steps += [transformers.MinPLogitsWarper(min_p)]
    return transformers.LogitsProcessorList(steps)(None, logits[None])[0].softmax(0)


def check_draws(distribution, kernel, *inputs, **options):
    probabilities, tokens = distribution.sort(descending=True)
    allowed = int((probabilities > 0).sum())
    kept = allowed if "top_k" in options else min(allowed, 64)
    shares = probabilities[:kept] / probabilities[:kept].sum()
    ends = shares.cumsum(0)

    def draw(random):
        token, cut = pluck.run(kernel, *inputs, out=("i4", "u1"), random=random, **options)
        assert cut == (allowed > kept)
        return token

    for token, end, share in zip(tokens, ends.tolist(), shares.tolist(), strict=False):
        margin = min(1e-5, share / 2)
        assert draw(end - share + margin) == draw(end - margin) == token
    assert draw(1.0) == tokens[kept - 1]


def language_logits(source):
    if source == "synthetic":
        return synthetic(128256, "f4"), 1.0
    gpt2 = recording("sample")
    return gpt2["kScores"], gpt2["kScale"]


@pytest.mark.parametrize("source", ["distilgpt2", "synthetic"])
@pytest.mark.parametrize(
    "options",
    [
        {"top_k": 40},
        {"top_k": 50, "temperature": 1.6, "top_p": 0.9},
        {"top_p": 0.6, "temperature": 0.7},
        {"top_p": 0.95},
        {"min_p": 0.02},
        {"top_k": 200, "temperature": 2.0, "top_p": 0.97, "min_p": 0.03},
        {"temperature": 1.2},
    ],
    ids=str,
)
def test_sample_draws_from_what_transformers_keeps(source, options):
    scores, scale = language_logits(source)
    # transformers keeps all tokens tied at a limit, or any of them. A slope puts them in order.
    logits = torch.from_numpy(scores).double() * scale - torch.arange(len(scores)).double() * 1e-13
    check_draws(warp(logits, **options), "sample", scores, scale=scale, **options)


@pytest.mark.parametrize("source", ["distilgpt2", "synthetic"])
@pytest.mark.parametrize("temperature_last", [False, True])
@pytest.mark.parametrize(
    "options", [{"top_k": 40, "top_p": 0.9}, {"top_p": 0.5}, {"min_p": 0.03}], ids=str
)
def test_sample_penalized_draws_from_what_transformers_keeps(source, temperature_last, options):
    scores, scale = language_logits(source)
    history = np.random.default_rng(0).choice(np.argsort(scores)[-60:], 30)
    logits = torch.from_numpy(scores).double() * scale - torch.arange(len(scores)).double() * 1e-13
    past = torch.from_numpy(history)
    logits = transformers.RepetitionPenaltyLogitsProcessor(1.13)(past[None], logits[None])[0]
    # transformers lacks these two, which are as in OpenAI's API.
    counts = past.bincount(minlength=len(scores)).double()
    logits -= 0.21 * counts + 0.37 * counts.sign()
    if temperature_last:
        probabilities = (warp(logits, **options).log() / 1.5).softmax(0)
    else:
        probabilities = warp(logits, 1.5, **options)
    options = options | {"scale": scale, "temperature": 1.5, "temperature_last": temperature_last}
    penalties = {"repetition_penalty": 1.13, "frequency_penalty": 0.21, "presence_penalty": 0.37}
    check_draws(probabilities, "sample_penalized", scores, history, **options, **penalties)


def test_greedy_sample_is_argmax():
    scores, scale = language_logits("distilgpt2")
    assert (
        pluck.run("sample", scores, out="u2", scale=scale, random=0.99, temperature=0.0)
        == scores.argmax()
    )
