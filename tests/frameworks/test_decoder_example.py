# SPDX-License-Identifier: Apache-2.0
"""examples/decoder against the Llama of `transformers`, with the same weights."""

import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
import torch
from transformers import LlamaConfig, LlamaForCausalLM

PROGRAM = Path(__file__).parents[2] / "build/host/example_decoder"


def llama():
    config = LlamaConfig(
        vocab_size=64,
        hidden_size=32,
        intermediate_size=64,
        num_hidden_layers=2,
        num_attention_heads=4,
        tie_word_embeddings=True,
    )
    model = LlamaForCausalLM(config).double().eval()
    state = 1

    def fill(module, centre, spread):
        nonlocal state
        values = [
            (state := (state * 1664525 + 1013904223) % 2**32) >> 16
            for _ in range(module.weight.numel())
        ]
        weights = centre + spread * (torch.tensor(values) / 32768 - 1)
        module.weight.data.copy_(weights.view_as(module.weight))

    fill(model.model.embed_tokens, 0, 0.5)
    for layer in model.model.layers:
        fill(layer.input_layernorm, 1, 0.25)
        for name in "qkvo":
            fill(getattr(layer.self_attn, f"{name}_proj"), 0, 0.5)
        fill(layer.post_attention_layernorm, 1, 0.25)
        for name in ("gate", "up", "down"):
            fill(getattr(layer.mlp, f"{name}_proj"), 0, 0.25)
    fill(model.model.norm, 1, 0.25)
    return model


@torch.no_grad()
def test_the_decoder_example_draws_the_tokens_of_pytorch():
    run = subprocess.run([PROGRAM], capture_output=True, text=True, check=False)
    steps = np.array(re.findall(r"random (\d+)%, token (\d+), logit (-?\d+)", run.stdout), int)
    assert len(steps) == 12

    model, tokens = llama(), [1]
    for percent, token, millionths in steps:
        logits, best = model(torch.tensor([tokens])).logits[0, -1].topk(8)
        drawn = torch.searchsorted(logits.softmax(0).cumsum(0), percent / 100)
        assert token == best[drawn]
        assert millionths / 1e6 == pytest.approx(float(logits[drawn]), abs=1e-4)
        tokens.append(int(token))
    # So the tokens that it holds, to check itself on other targets, are PyTorch's too.
    assert run.returncode == 0
