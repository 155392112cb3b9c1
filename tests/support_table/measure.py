# SPDX-License-Identifier: Apache-2.0
"""Runs pluck_support_table, natively for the dtypes and under plugin.c for the instruction sets."""

import os
import re
import subprocess
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent

# A call below this size only shows dtypes: its instructions are mostly checks.
LEAST_ELEMENTS = 100
# The least shares that earn a mark. docs/support.md states them.
INSTRUCTION_SHARE = 0.05
WORD_SHARE = 0.25


@dataclass(frozen=True)
class Isa:
    name: str
    title: str
    preset: str
    qemu: tuple[str, ...]
    board: str = ""


# On these CPUs, glibc's memcpy uses vectors, rather than register pairs or string instructions.
ISAS = (
    Isa("swar", "SWAR", "cortex-m0", ("qemu-system-arm",), "microbit"),
    Isa("dsp", "Arm DSP", "cortex-m4", ("qemu-system-arm",), "mps2-an386"),
    Isa("helium", "Helium", "cortex-m55", ("qemu-system-arm",), "mps3-an547"),
    Isa("neon", "NEON", "aarch64", ("qemu-aarch64", "-cpu", "neoverse-n1")),
    Isa("sse2", "SSE2", "host", ("qemu-x86_64", "-cpu", "qemu64")),
    Isa("avx2", "AVX2", "host", ("qemu-x86_64", "-cpu", "max,-erms")),
)


@dataclass(frozen=True)
class Call:
    row: str
    dtype: str
    output: str
    elements: int
    error: str


def output_of(*command: str | Path, **variables: str) -> str:
    # The alignment plugin would only slow these calls down.
    environment = {**os.environ, "PLUCK_ALIGNMENT_PLUGIN": "", **variables}
    return subprocess.run(
        command, cwd=HERE, env=environment, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def parse(text: str) -> list[Call]:
    lines = (line.split() for line in text.splitlines())
    calls = [Call(row, dtype, out, int(count), error) for row, dtype, out, count, error in lines]
    # Any error but invalid_dtype leaves it open whether the kernel takes the dtype.
    accepted = {(call.row, call.dtype) for call in calls if call.error == "ok"}
    for call in calls:
        if (call.row, call.dtype) not in accepted:
            raise SystemExit(
                f"{call.row} gives {call.error} for {call.dtype}: see {HERE}/calls.txt"
            )
    return calls


def accepted_calls(program: Path) -> list[Call]:
    """With every dtype of the first output."""
    calls = parse(output_of(program, "calls.txt", "--all-outputs"))
    return [call for call in calls if call.error == "ok"]


def build_plugin(isa: Isa, library: Path) -> None:
    # QEMU 9 raised the oldest version of its plugin interface that it loads.
    major = int(re.findall(r"version (\d+)", output_of(isa.qemu[0], "--version"))[0])
    version = f"-DPLUGIN_VERSION={1 if major < 9 else 2}"
    output_of("cc", "-O2", "-shared", "-fPIC", version, "plugin.c", "-o", library)


def plugin_arguments(isa: Isa, program: Path) -> str:
    symbols = re.findall(r"^probe_(\w+) \w (\w+) (\w+)", output_of("nm", "-P", program), re.M)
    # A Thumb function's symbol is one more than its address.
    address = {name: f"{int(value, 16) & ~int(bool(isa.board)):x}" for name, value, _ in symbols}
    size = next(size for name, _, size in symbols if name == "memory")
    return (
        f"hook={address['begins_or_ends']},reported={address['reported']},"
        f"memory={address['memory']},size={size}"
    )


def score(call: Call, counts: str) -> float:
    if call.elements < LEAST_ELEMENTS:
        return 0
    special, instructions, in_words, moved = map(int, counts.split())
    # A short mask beside a large tensor is no part of the work that counts.
    word_share = in_words / max(moved, call.elements)
    return max(special / instructions / INSTRUCTION_SHARE, word_share / WORD_SHARE)


def scores(isa: Isa, program: Path) -> dict[str, dict[str, float]]:
    """For each row and accepted dtype, the best score of any call. A score of 1 earns a mark."""
    with tempfile.TemporaryDirectory() as folder:
        library, counts = Path(folder, "plugin.so"), Path(folder, "counts")
        build_plugin(isa, library)
        plugin = f"{library},isa={isa.name},out={counts},{plugin_arguments(isa, program)}"
        if isa.board:
            runner = HERE.parents[1] / "toolchains/board/run-qemu"
            text = output_of(runner, isa.board, program, "calls.txt", PLUCK_QEMU_PLUGIN=plugin)
        else:
            text = output_of(*isa.qemu, "-plugin", plugin, program, "calls.txt")
        lines = counts.read_text().splitlines()
    found: dict[str, dict[str, float]] = defaultdict(dict)
    for call, line in zip(parse(text), lines, strict=True):
        if call.error == "ok":
            each = found[call.row]
            each[call.dtype] = max(score(call, line), each.get(call.dtype, 0))
    return found
