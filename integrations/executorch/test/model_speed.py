# SPDX-License-Identifier: Apache-2.0
"""Times whole models on ExecuTorch, with the wheel's kernels and with pluck's.

Usage: model_speed.py [FILTER...]
Prints the best of many executions on one thread, in milliseconds of CPU time: of the model, and
summed over the instructions of the operators that pluck serves, of the rest, and of each operator.
The weights are random, and the results are checked.
"""

import sys
import tempfile
from pathlib import Path

import torch
import torchvision
from programs import ARITHMETIC_YAML, FUNCTIONS_YAML, Program, aten, check, names_in

ROUNDS = 3
MILLISECONDS = 700


class Transformer(torch.nn.Module):
    """A causal language model of 4 layers, 4 heads and width 128, over 64 tokens."""

    def __init__(self) -> None:
        super().__init__()
        self.tokens = torch.nn.Embedding(1000, 128)
        self.positions = torch.nn.Parameter(torch.randn(64, 128))
        self.layers = torch.nn.ModuleList(
            torch.nn.TransformerEncoderLayer(
                128, 4, 512, 0, "gelu", batch_first=True, norm_first=True
            )
            for _ in range(4)
        )
        self.head = torch.nn.Sequential(torch.nn.LayerNorm(128), torch.nn.Linear(128, 1000))
        self.register_buffer("mask", torch.nn.Transformer.generate_square_subsequent_mask(64))

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        x = self.tokens(tokens) + self.positions
        for layer in self.layers:
            x = layer(x, self.mask)
        return self.head(x)


def transformer() -> tuple[torch.nn.Module, torch.Tensor]:
    return Transformer(), torch.randint(1000, (1, 64))


def mobilenet_v3_small() -> tuple[torch.nn.Module, torch.Tensor]:
    model = torchvision.models.mobilenet_v3_small()
    # With the initial statistics, the activations would fade to nothing.
    torch.optim.swa_utils.update_bn([torch.randn(4, 3, 224, 224)], model)
    return model, torch.randn(1, 3, 224, 224)


def measure(name: str, model: torch.nn.Module, data: torch.Tensor) -> None:
    served = names_in(FUNCTIONS_YAML) | names_in(ARITHMETIC_YAML)
    with tempfile.TemporaryDirectory() as folder:
        # Otherwise `linear` becomes a slow product, and a transpose of its weights in each run.
        program = Program(Path(folder), model, [data], preserved=[aten.linear.default])
        rounds = [
            (build, program.run(build, [data], timed_milliseconds=MILLISECONDS, by_step=True)[0])
            for build in ("stock", "all") * ROUNDS
        ]
    times: dict[str, dict[str, float]] = {}
    for build in ("stock", "all"):
        runs = [run for used, run in rounds if used == build]
        check(runs[0], model(data), 1e-4)
        parts = times[build] = {"whole": min(run.microseconds for run in runs)}
        for operator, *samples in zip(program.steps, *(run.steps for run in runs), strict=True):
            for part in ("served" if operator in served else "rest", operator):
                parts[part] = parts.get(part, 0) + min(samples)
    for part, stock in sorted(times["stock"].items(), key=lambda item: -item[1]):
        ours = times["all"][part]
        print(
            f"{name}\t{part}\t{stock / 1000:.3f}\t{ours / 1000:.3f}\t{stock / ours:.2f}", flush=True
        )


def main(filters: list[str]) -> None:
    print("model\tpart\texecutorch_ms\tpluck_ms\tspeed-up")
    for make in (transformer, mobilenet_v3_small):
        if not filters or any(part in make.__name__ for part in filters):
            torch.manual_seed(0)
            model, data = make()
            measure(make.__name__, model.eval(), data)


if __name__ == "__main__":
    main(sys.argv[1:])
