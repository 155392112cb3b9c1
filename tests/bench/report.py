"""Rewrites the marked sections of docs/performance.md, and its chart, from the recorded figures."""

import csv
import re
from pathlib import Path
from statistics import geometric_mean

import matplotlib
from matplotlib.figure import Figure

RECORDED = Path(__file__).with_name("recorded")
PAGE = Path(__file__).parents[2] / "docs/performance.md"
CORES = ("cortex-m0", "cortex-m4", "cortex-m55")
PEERS = ("CMSIS", "TFLM", "ExecuTorch")
CLIFF = 2.5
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
    rivals = {"The best peer of each workload": PEERS, "ExecuTorch": ("ExecuTorch",)}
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


def growth() -> str:
    rows = by_workload("cortex-m4")

    def worst(kernel: str, size: int) -> str:
        return str(max(int(rows[f"growth_{kernel}_{size}{x}"]["instructions"]) for x in INPUTS))

    kernels = [match[1] for name in rows if (match := re.fullmatch(r"growth_(\w+)_400", name))]
    cells = [[f"`{kernel}`", worst(kernel, 400), worst(kernel, 4000)] for kernel in kernels]
    return table(["Kernel", "n = 400", "n = 4,000"], cells)


def cliffs() -> str:
    cells = []
    for core in CORES:
        rows = [row for name, row in by_workload(core).items() if re.match("(?!growth).*/", name)]
        ratios = [float(row["per_byte_ratio"]) for row in rows]
        over = sum(ratio > CLIFF for ratio in ratios)
        cells.append([core, str(len(ratios)), str(over), f"{max(ratios):.1f}"])
    return table(["Core", "Neighbours", f"Over {CLIFF} times", "Worst"], cells)


def sizes() -> str:
    rows = sorted(read("size"), key=lambda row: not row["name"].startswith("five_"))
    return table(["", "Flash", "Stack"], [[f"`{r['name']}`", r["flash"], r["stack"]] for r in rows])


def draw_chart() -> None:
    matplotlib.rcParams.update({"svg.hashsalt": "pluck", "svg.fonttype": "none"})
    figure = Figure(figsize=(8, 7), layout="constrained")
    axes = figure.subplots()
    for number, core in enumerate(CORES):
        gain = gains(core, PEERS)
        places = [row + 0.27 * (number - 1) for row in range(len(gain))]
        axes.barh(places, [value - 1 for value in gain.values()], 0.27, left=1, label=core)
        axes.set_yticks(range(len(gain)), list(gain))
    axes.set_xscale("log")
    axes.set_xticks([1, 2, 5, 10, 20, 50], ["1", "2", "5", "10", "20", "50"])
    axes.set_xlabel("Times fewer instructions than the best of ExecuTorch, TFLM and CMSIS")
    axes.invert_yaxis()
    axes.legend()
    figure.savefig(PAGE.with_suffix(".svg"), metadata={"Date": None})


def main() -> None:
    sections = {"summary": summary(), "growth": growth(), "cliffs": cliffs(), "sizes": sizes()}
    sections["counts"] = "\n\n".join(map(core_table, CORES))
    marked = re.compile(r"<!-- (\w+) -->\n.*?<!-- end -->", re.DOTALL)
    text = marked.sub(
        lambda m: f"<!-- {m[1]} -->\n{sections[m[1]]}\n<!-- end -->", PAGE.read_text()
    )
    PAGE.write_text(text)
    draw_chart()


if __name__ == "__main__":
    main()
