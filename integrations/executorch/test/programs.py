# SPDX-License-Identifier: Apache-2.0
"""Exports functions to .pte files, and runs them with the programs built from runner.cpp."""

import os
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
import torch.ao.quantization.fx._decomposed
import yaml
from executorch.exir import EdgeCompileConfig, ExecutorchBackendConfig, to_edge
from executorch.exir.passes import MemoryPlanningPass
from executorch.exir.tensor import get_scalar_type

aten = torch.ops.aten
quantized = torch.ops.quantized_decomposed

FUNCTIONS_YAML = Path(__file__).parents[1] / "functions.yaml"
ARITHMETIC_YAML = Path(__file__).parents[1] / "arithmetic.yaml"

# The exporter would otherwise break these up, or refuse them as outside the core operator set.
PRESERVED = [
    aten.bucketize.Scalar,
    aten.bucketize.Tensor,
    aten.masked_fill.Scalar,
    aten.masked_scatter.default,
    aten.masked_select.default,
    aten.searchsorted.Scalar,
    aten.searchsorted.Tensor,
    aten.sort.stable,
]

# Values of executorch::runtime::Error.
OK, NOT_SUPPORTED, INVALID_ARGUMENT = 0, 0x10, 0x12
OPERATOR_MISSING, MEMORY_ALLOCATION_FAILED = 0x14, 0x21

# The program, and where it takes its kernels from.
BUILDS = {
    "stock": ("table_runner", "global"),
    "table": ("table_runner", "table"),
    "all": ("table_runner", "all"),
    "yaml": ("yaml_runner", "global"),
}


@dataclass
class Run:
    error: int
    microseconds: float
    kernels: list[str]
    outputs: list[torch.Tensor]
    log: str
    # The best time of each instruction, if that was asked for.
    steps: list[float]


# The exporter needs the schemas of the quantizers' out variants, and no kernels.
SCHEMAS = torch.library.Library("quantized_decomposed", "FRAGMENT")
for entry in yaml.safe_load(ARITHMETIC_YAML.read_text()):
    if "func" in entry:
        SCHEMAS.define(entry["func"].split("::")[1])


def names_in(path: Path) -> set[str]:
    """The operators of a yaml file."""
    entries = yaml.safe_load(path.read_text())
    return {entry.get("op") or entry["func"].split("(")[0] for entry in entries}


def as_list(result: Any) -> list[torch.Tensor]:
    return [result] if isinstance(result, torch.Tensor) else list(result)


def combine(
    calls: Sequence[tuple[Callable[..., Any], Sequence[torch.Tensor]]],
) -> tuple[Callable[..., Any], list[torch.Tensor]]:
    """One function that makes all the calls, and its inputs."""

    def function(*inputs: torch.Tensor) -> list[torch.Tensor]:
        rest, outputs = iter(inputs), []
        for call, own in calls:
            outputs += as_list(call(*(next(rest) for _ in own)))
        return outputs

    return function, [tensor.clone() for _, own in calls for tensor in own]


def op(
    function: Callable[..., Any], *inputs: torch.Tensor
) -> tuple[Callable[..., Any], Sequence[torch.Tensor]]:
    return function, inputs


def channels_last(tensor: torch.Tensor) -> torch.Tensor:
    return tensor.contiguous(memory_format=torch.channels_last)


def wrap(function: Callable[..., Any]) -> torch.nn.Module:
    if isinstance(function, torch.nn.Module):
        return function
    module = torch.nn.Module()
    module.forward = lambda *inputs: as_list(function(*inputs))
    return module


def write_tensor(path: Path, tensor: torch.Tensor) -> None:
    in_memory_order = tensor.permute(tensor.dim_order()).contiguous().flatten()
    header = " ".join(map(str, [tensor.dim(), *tensor.shape]))
    data = in_memory_order.view(torch.uint8).numpy().tobytes() if tensor.numel() else b""
    path.write_bytes(f"{header}\n".encode() + data)


def read_tensor(path: Path) -> torch.Tensor:
    header, data = path.read_bytes().split(b"\n", 1)
    *numbers, code = map(int, header.split())
    sizes, order = numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]
    dtype = get_scalar_type(code)
    if not data:
        return torch.empty(sizes, dtype=dtype)
    stored = torch.frombuffer(bytearray(data), dtype=dtype).reshape([sizes[a] for a in order])
    return stored.permute([order.index(axis) for axis in range(len(order))])


class Program:
    """`function`, exported for inputs like `example` to a file in `folder`."""

    def __init__(
        self,
        folder: Path,
        function: Callable[..., Any],
        example: Sequence[torch.Tensor],
        dynamic_shapes: Any = None,
        in_place: bool = False,
        preserved: Sequence[Any] = (),
    ) -> None:
        exported = torch.export.export(
            wrap(function), tuple(example), dynamic_shapes=dynamic_shapes
        )
        # The exporter extends the list that it is given.
        config = EdgeCompileConfig(preserve_ops=[*PRESERVED, *preserved], _check_ir_validity=False)
        program = to_edge(exported, compile_config=config).to_executorch(
            ExecutorchBackendConfig(
                # Inputs stay where they are, so that timed runs copy nothing.
                memory_planning_pass=MemoryPlanningPass(alloc_graph_input=False),
                run_reinplace_pass=in_place,
            )
        )
        plan = program.executorch_program.execution_plan[0]
        names = [
            f"{operator.name}.{operator.overload}".removeprefix("aten::").rstrip(".")
            for operator in plan.operators
        ]
        self.operators = set(names)
        # The operator of each instruction, or "" if it calls none.
        self.steps = [
            names[step.instr_args.op_index] if hasattr(step.instr_args, "op_index") else ""
            for step in plan.chains[0].instructions
        ]
        self.path = folder / "model.pte"
        self.path.write_bytes(program.buffer)

    def run(
        self,
        build: str,
        *calls: Sequence[torch.Tensor],
        temp_bytes: int = 1 << 24,
        timed_milliseconds: int = 0,
        by_step: bool = False,
    ) -> list[Run]:
        """Loads the method once, and executes it on each list of inputs."""
        folders = [self.path.parent / f"call{number}" for number in range(len(calls))]
        for folder, inputs in zip(folders, calls, strict=True):
            folder.mkdir(exist_ok=True)
            for stale in folder.iterdir():
                stale.unlink()
            if by_step:
                (folder / "steps").touch()
            for number, tensor in enumerate(inputs):
                write_tensor(folder / f"in{number}", tensor)
        runner, kernels = BUILDS[build]
        command = [Path(os.environ["PLUCK_EXECUTORCH_BUILD"], runner), self.path, kernels]
        command += [temp_bytes, timed_milliseconds, *folders]
        done = subprocess.run(
            list(map(str, command)), capture_output=True, text=True, timeout=120, check=False
        )
        if done.returncode != 0:
            raise RuntimeError(f"{runner} ended with {done.returncode}:\n{done.stderr}")
        runs = []
        for folder, line in zip(folders, done.stdout.splitlines(), strict=True):
            error, microseconds, *called = line.split()
            count = len(list(folder.glob("out*")))
            outputs = [read_tensor(folder / f"out{number}") for number in range(count)]
            steps = list(map(float, (folder / "steps").read_text().split())) if by_step else []
            runs.append(Run(int(error), float(microseconds), called, outputs, done.stderr, steps))
        return runs


def check(run: Run, expected: Any, tolerance: float = 0) -> None:
    """Raises unless the run gave the tensor or tensors that PyTorch did, by default exactly."""
    if run.error != OK:
        raise AssertionError(f"error {run.error:#x}:\n{run.log}")
    torch.testing.assert_close(
        run.outputs, as_list(expected), rtol=tolerance, atol=tolerance, equal_nan=True
    )
