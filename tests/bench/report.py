# SPDX-License-Identifier: Apache-2.0
"""Rewrites the marked sections and the charts of docs/performance.md from the recorded figures."""

import csv
import re
from pathlib import Path
from statistics import geometric_mean, median

from charts import draw_overview, draw_ranking
from sweep import rows as swept

RECORDED = Path(__file__).with_name("recorded")
PAGE = Path(__file__).parents[2] / "docs/performance.md"
CORES = {"cortex-m4": "Cortex-M4", "cortex-m55": "Cortex-M55"}
CHARTED = CORES | {"cortex-m55-small": "Cortex-M55, size-optimized"}
SWEPT = CHARTED | {"rv32": "RISC-V"}
KINDS = {"large": "Large calls", "odd": "Odd sizes", "short": "A short axis", "tiny": "Tiny calls"}
RUNTIMES = ("CMSIS", "TFLM", "ExecuTorch")
INPUTS = ("", "/sorted", "/reversed", "/constant", "/organ_pipe")
IMAGES = {
    "five_fast": "Five common kernels, Cortex-M4",
    "five_small": "The same, size-optimized (`PLUCK_PREFER_SIZE`)",
    "five_int8": "The same, with only i8 data and i32 indices",
    "vision_m55_i8": "Camera frame to detections, Cortex-M55, only i8 data",
}
# Every other family of the scaling benchmark is named after its kernel.
FAMILIES = {
    "arithmetic": "Float arithmetic",
    "quantized": "Quantized arithmetic",
    "activations": "Activations",
    "reductions": "Reductions",
    "norms": "Norms",
    "softmax": "Softmax",
    "layout": "Layout",
    "pooling": "Pooling",
    "resize": "Resizing",
    "camera": "Camera frames",
}

Row = dict[str, str]


def read(name: str) -> list[Row]:
    lines = (RECORDED / f"{name}.tsv").read_text().splitlines()[1:]
    return list(csv.DictReader(lines, delimiter="\t"))


def instructions(target: str) -> dict[str, int]:
    return {row["workload"]: int(row["instructions"]) for row in read(target)}


def sweep(target: str) -> list[swept.Row]:
    return swept.read_record(RECORDED / f"sweep-{target}.tsv")[1]


def table(headings: list[str], rows: list[list[str]], text_columns: int = 1) -> str:
    rule = ["---"] * text_columns + ["--:"] * (len(headings) - text_columns)
    return "\n".join(f"| {' | '.join(line)} |" for line in (headings, rule, *rows))


def indexing_gains(core: str, runtimes: tuple[str, ...] = RUNTIMES) -> dict[str, float]:
    """Over the best of the runtimes that have the operator. CMSIS-DSP's counts are our own."""
    ours = {row["workload"]: row for row in read(core)}
    theirs = {row.pop("peer"): row for row in read("peers") if row.pop("target") == core}
    gains = {}
    for name in theirs["TFLM"]:
        counts = {runtime: theirs[runtime][name] for runtime in runtimes}
        if "CMSIS" in counts and ours[name]["cmsis"] != "-":
            counts["CMSIS"] = ours[name]["cmsis"]
        best = min(int(count) for count in counts.values() if count != "-")
        gains[name] = best / int(ours[name]["instructions"])
    return gains


def arithmetic_gains(core: str) -> dict[str, float]:
    ours = instructions(core)
    return {
        row["workload"].removeprefix("op_"): int(row[core]) / ours[row["workload"]]
        for row in read("tflm-arithmetic")
    }


def kernel_gains(core: str) -> dict[str, float]:
    kernels: dict[str, list[swept.Row]] = {}
    for row in sweep(core):
        kernels.setdefault(row.name.split("/")[0], []).append(row)
    return {kernel: swept.mean_gain(rows) for kernel, rows in kernels.items()}


def summary() -> str:
    def mean(gains: dict[str, float]) -> str:
        return f"{geometric_mean(gains.values()):.1f}"

    cores = {"cortex-m0": "M0", "cortex-m4": "M4", "cortex-m55": "M55"}
    loops = [f"**{swept.mean_gain(sweep(core)):.1f}**" for core in CORES]
    arithmetic = [mean(arithmetic_gains(core)) for core in CORES]
    best = [mean(indexing_gains(core)) for core in cores]
    executorch = [mean(indexing_gains(core, ("ExecuTorch",))) for core in cores]
    calls = f"{len(sweep('cortex-m4'))} random calls, not used for tuning"
    operators = f"{len(read('tflm-arithmetic'))} arithmetic operators, used for tuning"
    indexing = f"{len(indexing_gains('cortex-m4'))} indexing operators, used for tuning"
    rows = [
        ["[A hand-written loop](#against-a-plain-loop)", calls, "", *loops],
        ["[TensorFlow Lite Micro (TFLM)](#against-other-runtimes)", operators, "", *arithmetic],
        ["The best of ExecuTorch, TFLM and CMSIS", indexing, *best],
        ["ExecuTorch", "The same", *executorch],
    ]
    return table(["Times fewer instructions than", "Measured on", *cores.values()], rows, 2)


def sweep_summary() -> str:
    columns = []
    for target in SWEPT:
        rows = sweep(target)
        columns.append(
            [
                f"{swept.mean_gain(rows):.2f}",
                f"{swept.mean_gain(rows, in_cycles=True):.2f}" if target in CHARTED else "",
                str(len(swept.over_limit(target, rows))),
                f"{max(row.load(target) for row in rows):.1f}",
            ]
        )
    titles = [
        "Times fewer instructions",
        "Times fewer estimated cycles",
        "Calls over the limit",
        "The worst call, as a multiple of its limit",
    ]
    return table(["", *SWEPT.values()], [list(row) for row in zip(titles, *columns, strict=True)])


def size_optimized() -> str:
    pairs = zip(sweep("cortex-m55"), sweep("cortex-m55-small"), strict=True)
    ratios = [small.instructions / default.instructions for default, small in pairs]
    return (
        f"On Cortex-M55 the size-optimized build takes {geometric_mean(ratios):.1f} times the"
        f" instructions of the default build\non average, and {max(ratios):.0f} times for the"
        " worst call."
    )


def scaling() -> str:
    families: dict[str, list[Row]] = {family: [] for family in FAMILIES}
    for row in read("scale"):
        families.setdefault(row["workload"].split(":")[0], []).append(row)
    cells = []
    for family, rows in families.items():
        usual = [row for row in rows if "/" not in row["workload"]]
        grown = [row for row in rows if "/" in row["workload"]]
        ratios = sorted(float(row["ratio"]) for row in grown)
        memory = [
            " → ".join(f"{max(int(row[column]) for row in some):,}" for some in (usual, grown))
            for column in ("best_scratch", "stack")
        ]
        title = FAMILIES.get(family, f"`{family}`")
        cells.append([title, f"{ratios[0]:.1f} to {ratios[-1]:.1f}", *memory])
    return table(["Family", "Times the instructions", "Scratch bytes", "Stack bytes"], cells)


def worst_cases() -> str:
    counts = instructions("cortex-m55")
    cells = []
    for name in filter(re.compile(r"worst_\w+").fullmatch, counts):
        worst = max(count for key, count in counts.items() if key.split("/")[0] == name)
        numbers = f"{counts[name]:,}", f"{worst:,}", f"{worst / counts[name]:.1f}"
        title = f"`{name.removeprefix('worst_')}`".replace("_dropped`", "`, with `dropped`")
        cells.append([title, *numbers])
    return table(["Decoder", "Typical input", "Worst input", "Ratio"], cells)


def growth() -> str:
    counts = instructions("cortex-m4")

    def worst(kernel: str, size: int) -> str:
        return f"{max(counts[f'growth_{kernel}_{size}{order}'] for order in INPUTS):,}"

    def title(kernel: str) -> str:
        return re.sub(r"_(no|least)_scratch`", r"`, \1 scratch", f"`{kernel}`")

    kernels = [match[1] for name in counts if (match := re.fullmatch(r"growth_(\w+)_400", name))]
    cells = [[title(kernel), worst(kernel, 400), worst(kernel, 4000)] for kernel in kernels]
    return table(["Kernel", "400 elements", "4,000 elements"], cells)


def sizes() -> str:
    rows = {row["name"]: (int(row["flash"]), int(row["stack"])) for row in read("size")}
    kernels = {name: rows[name] for name in kernel_gains("cortex-m4")}
    by_flash = sorted(kernels, key=kernels.__getitem__)
    typical = tuple(int(median(column)) for column in zip(*kernels.values(), strict=True))
    images = {
        f"The smallest kernel, `{by_flash[0]}`, Cortex-M4": kernels[by_flash[0]],
        "The median kernel": typical,
        f"The largest kernel, `{by_flash[-1]}`": kernels[by_flash[-1]],
    } | {title: rows[name] for name, title in IMAGES.items()}
    cells = [[title, *(f"{size:,}" for size in image)] for title, image in images.items()]
    return table(["Firmware with", "Flash bytes", "Stack bytes"], cells)


def framework_gains() -> dict[str, float]:
    return {row["workload"]: float(row["ratio"]) for row in read("frameworks")}


def frameworks() -> str:
    gains = framework_gains()
    worst = min(gains, key=gains.__getitem__)
    return (
        f"On {len(gains)} workloads, pluck is {geometric_mean(gains.values()):.1f} times as fast as"
        f" the fastest framework, as a geometric mean.\nIt is slower on"
        f" {sum(gain < 1 for gain in gains.values())}, and at worst has {gains[worst]:.2f} of the"
        f" speed, on `{worst}`."
    )


def draw_charts() -> None:
    caption = "Times fewer instructions than a hand-written loop (below 1, the loop wins)"
    by_kind = {
        build: {
            title: swept.mean_gain([row for row in sweep(target) if row.name.endswith(kind)])
            for kind, title in KINDS.items()
        }
        for target, build in CHARTED.items()
    }
    draw_overview(by_kind, caption, PAGE.with_name("performance.svg"))

    by_kernel = {build: kernel_gains(core) for core, build in CORES.items()}
    draw_ranking(
        by_kernel, (0.5, 1, 2, 4, 8, 16), caption, PAGE.with_name("performance-kernels.svg")
    )

    by_operator = {
        build: arithmetic_gains(core) | indexing_gains(core) for core, build in CORES.items()
    }
    caption = "Times fewer instructions than the best other runtime"
    draw_ranking(
        by_operator, (1, 10, 100, 1000), caption, PAGE.with_name("performance-runtimes.svg")
    )

    caption = "Times as fast as the fastest of PyTorch, NumPy and ONNX Runtime"
    path = PAGE.with_name("performance-frameworks.svg")
    draw_ranking({"x86 with AVX2, one thread": framework_gains()}, (1, 2, 4, 8, 16), caption, path)


def main() -> None:
    writers = (summary, sweep_summary, size_optimized, scaling, worst_cases, growth, sizes)
    sections = {writer.__name__: writer() for writer in (*writers, frameworks)}
    marked = re.compile(r"<!-- (\w+) -->\n.*?<!-- end -->", re.DOTALL)
    text = marked.sub(
        lambda m: f"<!-- {m[1]} -->\n\n{sections[m[1]]}\n\n<!-- end -->", PAGE.read_text()
    )
    PAGE.write_text(text)
    draw_charts()


if __name__ == "__main__":
    main()
