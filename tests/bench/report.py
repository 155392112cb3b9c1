"""Rewrites the marked sections of docs/performance.md, and its chart, from the recorded figures."""

import csv
import re
from pathlib import Path
from statistics import geometric_mean

import matplotlib
from matplotlib.figure import Figure
from sweep import rows as swept

RECORDED = Path(__file__).with_name("recorded")
PAGE = Path(__file__).parents[2] / "docs/performance.md"
CORES = ("cortex-m0", "cortex-m4", "cortex-m55")
PEERS = ("CMSIS", "TFLM", "ExecuTorch")
SWEPT = {"cortex-m4": "M4", "cortex-m55": "M55", "cortex-m55-small": "M55, size-first"}
KINDS = {"tiny": "Tiny calls", "short": "Short axes", "odd": "Odd sizes", "large": "Large calls"}
INPUTS = ("", "/sorted", "/reversed", "/constant", "/organ_pipe")

Row = dict[str, str]


def read(name: str) -> list[Row]:
    lines = (RECORDED / f"{name}.tsv").read_text().splitlines()[1:]
    return list(csv.DictReader(lines, delimiter="\t"))


def by_workload(target: str) -> dict[str, Row]:
    return {row["workload"]: row for row in read(target)}


def table(headings: list[str], rows: list[list[str]]) -> str:
    def cell(text: str) -> str:
        return f"{int(text):,}" if text.isdigit() else ("" if text == "-" else text)

    lines = [headings, ["---"] + ["--:"] * (len(headings) - 1), *rows]
    return "\n".join("| " + " | ".join(map(cell, line)) + " |" for line in lines)


def counts(core: str) -> dict[str, Row]:
    """For each workload that has peers, everyone's instructions. CMSIS-DSP's are our own counts."""
    ours = by_workload(core)
    peers = {row.pop("peer"): row for row in read("peers") if row.pop("target") == core}
    rows = {}
    for name in peers["TFLM"]:
        row = {"pluck": ours[name]["instructions"], "Plain loop": ours[name]["plain_loop"]}
        rows[name] = row | {peer: peers[peer][name] for peer in PEERS}
        if ours[name]["cmsis"] != "-":
            rows[name]["CMSIS"] = ours[name]["cmsis"]
    return rows


def gains(core: str, peers: tuple[str, ...]) -> dict[str, float]:
    return {
        name: min(int(row[peer]) for peer in peers if row[peer] != "-") / int(row["pluck"])
        for name, row in counts(core).items()
    }


def summary() -> str:
    rivals = {
        "The plain loop": ("Plain loop",),
        "The best of ExecuTorch, TFLM and CMSIS": PEERS,
        "ExecuTorch": ("ExecuTorch",),
    }
    rows = [
        [title, *(f"{geometric_mean(gains(core, peers).values()):.1f}" for core in CORES)]
        for title, peers in rivals.items()
    ]
    return table(["Times fewer instructions than", *CORES], rows)


def core_table(core: str) -> str:
    rows = counts(core)
    if core == "cortex-m55":
        clang = by_workload("cortex-m55-clang")
        for name, row in rows.items():
            rows[name] = {"pluck": row["pluck"], "With Clang": clang[name]["instructions"]} | row
    headings = list(next(iter(rows.values())))
    return table([core, *headings], [[f"`{name}`", *row.values()] for name, row in rows.items()])


def arithmetic() -> str:
    cores = CORES[1:]
    ours = {core: by_workload(core) for core in cores}
    ratios: dict[str, list[float]] = {core: [] for core in cores}
    cells = []
    for name, tflm in by_workload("tflm-arithmetic").items():
        cells.append([f"`{name}`"])
        for core in cores:
            count = ours[core][name]["instructions"]
            ratios[core].append(int(tflm[core]) / int(count))
            cells[-1] += [count, f"{ratios[core][-1]:.1f}"]
    m4, m55 = (f"**{geometric_mean(ratios[core]):.1f}**" for core in cores)
    headings = ["Workload", "M4", "Times fewer than TFLM", "M55", "Times fewer than TFLM"]
    return table(headings, [["**Geometric mean**", "", m4, "", m55], *cells])


def growth() -> str:
    rows = by_workload("cortex-m4")

    def worst(kernel: str, size: int) -> str:
        return str(max(int(rows[f"growth_{kernel}_{size}{x}"]["instructions"]) for x in INPUTS))

    kernels = [match[1] for name in rows if (match := re.fullmatch(r"growth_(\w+)_400", name))]
    cells = [[f"`{kernel}`", worst(kernel, 400), worst(kernel, 4000)] for kernel in kernels]
    return table(["Kernel", "n = 400", "n = 4,000"], cells)


def sweeps() -> dict[str, list[swept.Row]]:
    return {target: swept.read_record(RECORDED / f"sweep-{target}.tsv")[1] for target in SWEPT}


def sweep_summary() -> str:
    def means(part: str, in_cycles: bool = False) -> list[str]:
        chosen = ([row for row in rows if part in row.name] for rows in sweeps().values())
        return [f"{swept.mean_gain(rows, in_cycles):.2f}" for rows in chosen]

    over = [swept.over_limit(target, rows) for target, rows in sweeps().items()]
    worst = [max(row.load(target) for row in rows) for target, rows in sweeps().items()]
    cells = [
        ["**All calls, in instructions**", *means("")],
        ["All calls, in estimated cycles", *means("", in_cycles=True)],
        *([title, *means(f"-{kind}")] for kind, title in KINDS.items()),
        ["Calls over the limit", *(str(len(rows)) for rows in over)],
        ["The worst call, as a multiple of the limit", *(f"{load:.1f}" for load in worst)],
    ]
    return table(["The plain loop's cost over pluck's", *SWEPT.values()], cells)


def kernel_gains(rows: list[swept.Row]) -> dict[str, float]:
    kernels: dict[str, list[swept.Row]] = {}
    for row in rows:
        kernels.setdefault(row.name.split("/")[0], []).append(row)
    return {kernel: swept.mean_gain(own) for kernel, own in kernels.items()}


def size_first() -> str:
    default, small = sweeps()["cortex-m55"], sweeps()["cortex-m55-small"]
    ratios = [b.instructions / a.instructions for a, b in zip(default, small, strict=True)]
    return (
        f"On M55 the size-first build takes {geometric_mean(ratios):.1f} times the instructions of"
        f" the default one,\nand for one call {max(ratios):.0f} times."
    )


def worst_cases() -> str:
    rows = by_workload("cortex-m55")
    cells = []
    for name in filter(re.compile(r"worst_\w+").fullmatch, rows):
        costs = {key: int(row["instructions"]) for key, row in rows.items() if f"{name}/" in key}
        worst, typical = max(costs, key=costs.__getitem__), int(rows[name]["instructions"])
        numbers = str(typical), str(costs[worst]), f"{costs[worst] / typical:.1f}"
        cells.append([f"`{name.removeprefix('worst_')}`", *numbers, worst.split("/")[1]])
    return table(["Head", "Typical", "Worst", "Ratio", "Its input"], cells)


def sizes() -> str:
    rows = sorted(read("size"), key=lambda row: not row["name"].startswith("five_"))
    return table(["", "Flash", "Stack"], [[f"`{r['name']}`", r["flash"], r["stack"]] for r in rows])


def draw_chart() -> None:
    matplotlib.rcParams.update({"svg.hashsalt": "pluck", "svg.fonttype": "none"})
    m4, m55 = (kernel_gains(sweeps()[target]) for target in ("cortex-m4", "cortex-m55"))
    kernels = sorted(m55, key=m55.__getitem__)
    figure = Figure(figsize=(8, 1 + len(kernels) / 6), layout="constrained")
    axes = figure.subplots()
    for shift, core, gain in ((-0.2, "Cortex-M4", m4), (0.2, "Cortex-M55", m55)):
        places = [row + shift for row in range(len(kernels))]
        axes.barh(places, [gain[kernel] - 1 for kernel in kernels], 0.4, left=1, label=core)
    axes.set_yticks(range(len(kernels)), kernels)
    axes.margins(y=0.01)
    axes.set_xscale("log")
    ticks = (0.5, 1, 2, 4, 8, 16)
    axes.set_xticks(ticks, map(str, ticks))
    axes.set_xticks([], minor=True)
    axes.set_xlabel("Times fewer instructions than a plain loop")
    axes.legend()
    figure.savefig(PAGE.with_suffix(".svg"), metadata={"Date": None})


def main() -> None:
    sections = {"summary": summary(), "growth": growth(), "sizes": sizes()}
    sections |= {"sweep": sweep_summary(), "size_first": size_first(), "worst": worst_cases()}
    sections["arithmetic"] = arithmetic()
    sections["counts"] = "\n\n".join(map(core_table, CORES))
    marked = re.compile(r"<!-- (\w+) -->\n.*?<!-- end -->", re.DOTALL)
    text = marked.sub(
        lambda m: f"<!-- {m[1]} -->\n{sections[m[1]]}\n<!-- end -->", PAGE.read_text()
    )
    PAGE.write_text(text)
    draw_chart()


if __name__ == "__main__":
    main()
