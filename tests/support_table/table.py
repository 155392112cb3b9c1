# SPDX-License-Identifier: Apache-2.0
"""Writes or checks the part of the table in docs/support.md that one build can measure."""

import argparse
import difflib
import re
import shutil
import sys
from collections import defaultdict
from itertools import groupby
from pathlib import Path

import measure
from measure import ISAS, Isa

ROOT = measure.HERE.parents[1]
PAGE = ROOT / "docs/support.md"
INCLUDE = ROOT / "kernels/include/pluck"
MARK = "<!-- `./dev support` writes the rest of this page. -->\n"
# The status that CMakeLists.txt tells ctest to report as a skip.
SKIPPED = 77
# Another compiler vectorizes other loops, so only this one's marks are compared.
COMPILER = "GNU-12"
# A share that is within this factor of its threshold passes --check either way, so that a few more
# instructions in a kernel do not make the page stale.
TOLERANCE = 1.25

DTYPES = [
    "bool",
    "i8",
    "u8",
    "i16",
    "u16",
    "i32",
    "u32",
    "i64",
    "u64",
    "f16",
    "bf16",
    "f32",
    "f64",
    "none",
]
COLUMNS = ["Kernel", "Input", "Output", *(isa.title for isa in ISAS)]
# The public headers of each family.
FAMILIES = {
    "Gathers and scatters": "gather scatter encode",
    "Copies": "copy layout",
    "Selection": "nonzero masked unique nms",
    "Extremes and sorting": "extremes ordering searchsorted",
    "Conversions": "cast compare quantize",
    "Operators": "arithmetic",
    "Float functions": "elementary activations",
    "Quantized arithmetic": "lookup quantized_arithmetic",
    "Reductions": "reductions cumsum",
    "Softmax and norms": "softmax softmax_quantized norms",
    "Images": "pooling resize camera",
    "Post-processing": "heads/*",
}

# The cells of each row, by the row's name in calls.txt and the column's title.
Table = dict[str, dict[str, str]]


def spell(dtypes: set[str]) -> str:
    """Three or more that follow each other in DTYPES become a range."""
    if len(dtypes) == DTYPES.index("none"):
        return "any"
    runs = [list(run) for present, run in groupby(DTYPES, dtypes.__contains__) if present]
    return ", ".join(f"{run[0]}..{run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs)


def dtype_cells(program: Path) -> Table:
    pairs: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for call in measure.accepted_calls(program):
        pairs[call.row].add((call.dtype, call.output))
    return {
        row: {
            "Input": spell({dtype for dtype, _ in each}),
            "Output": "same" if all(a == b for a, b in each) else spell({out for _, out in each}),
        }
        for row, each in pairs.items()
    }


def isa_cell(scores: dict[str, float], recorded: str) -> str:
    """`recorded` stays if a threshold within the tolerance would give it."""

    def cell(threshold: float) -> str:
        marked = {dtype for dtype, score in scores.items() if score >= threshold}
        return "all" if marked == set(scores) else spell(marked) or "-"

    near = (score for score in scores.values() if 1 / TOLERANCE < score < TOLERANCE)
    return recorded if recorded in map(cell, (TOLERANCE, *near)) else cell(1)


def isa_cells(isa: Isa, program: Path, recorded: Table, explain: bool) -> Table:
    cells = {}
    for row, scores in measure.scores(isa, program).items():
        cells[row] = {isa.title: isa_cell(scores, recorded.get(row, {}).get(isa.title, ""))}
        if explain:
            print(isa.name, row, *(f"{dtype}={score:.1f}" for dtype, score in scores.items()))
    return cells


def read_table(text: str) -> Table:
    rows = re.findall(r"^\| `(\w+)`(?: \((\w+)\))? \| (.*) \|$", text, re.MULTILINE)
    return {
        f"{name}:{variant}".rstrip(":"): dict(zip(COLUMNS[1:], cells.split(" | "), strict=True))
        for name, variant, cells in rows
    }


def kernels_of(headers: str) -> list[str]:
    paths = (path for header in headers.split() for path in sorted(INCLUDE.glob(f"{header}.h")))
    names = (re.findall(r"^Error (\w+)_out\(", path.read_text(), re.MULTILINE) for path in paths)
    return list(dict.fromkeys(name for each in names for name in each))


def write_table(table: Table) -> str:
    left = dict(table)
    lines = ["", f"| {' | '.join(COLUMNS)} |", "|---" * len(COLUMNS) + "|"]
    for family, headers in FAMILIES.items():
        lines.append(f"| **{family}** |" + " |" * (len(COLUMNS) - 1))
        for kernel in kernels_of(headers):
            rows = sorted(row for row in table if row.partition(":")[0] == kernel)
            if not rows:
                raise SystemExit(f"{kernel} takes no dtype: see {measure.HERE}/calls.txt")
            for row in rows:
                variant = row.partition(":")[2]
                name = f"`{kernel}` ({variant})" if variant else f"`{kernel}`"
                cells = left.pop(row)
                lines.append(f"| {name} | {' | '.join(cells.get(c, '?') for c in COLUMNS[1:])} |")
    if left:
        raise SystemExit(f"add the header of {', '.join(left)} to FAMILIES in {__file__}")
    return "\n".join(lines) + "\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only report what is out of date")
    parser.add_argument("--explain", action="store_true", help="print scores, where 1 earns a mark")
    parser.add_argument("settings", type=Path, help="support_table.txt in the build folder")
    arguments = parser.parse_args()
    preset, compiler, processor = arguments.settings.read_text().split()
    program = arguments.settings.resolve().with_name("pluck_support_table")

    introduction, _, old = PAGE.read_text().partition(MARK)
    recorded = read_table(old)
    tolerated = recorded if arguments.check else {}

    parts = [dtype_cells(program)] if preset == "host" else []
    for isa in (isa for isa in ISAS if isa.preset == preset):
        is_native = preset != "host" or processor == "x86_64"
        has_tools = shutil.which(isa.qemu[0]) and shutil.which("cc")
        if compiler == COMPILER and is_native and has_tools:
            parts.append(isa_cells(isa, program, tolerated, arguments.explain))
        else:
            print(f"{isa.title} is not measured: it needs {COMPILER} for it, {isa.qemu[0]} and cc")
    if not parts:
        return SKIPPED

    table = {row: recorded.get(row, {}) for row in parts[0]}
    for part in parts:
        for row, cells in part.items():
            table[row].update(cells)
    new = write_table(table)
    if not arguments.check:
        PAGE.write_text(introduction + MARK + new)
    elif new != old:
        print(*difflib.unified_diff(old.splitlines(), new.splitlines(), n=0, lineterm=""), sep="\n")
        print(f"docs/support.md is out of date: run ./dev support {preset}")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
