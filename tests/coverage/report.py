# SPDX-License-Identifier: Apache-2.0
"""Usage: report.py BUILD_FOLDER...

Prints the lines of the library that x86 builds do not compile and the recorded tests did not run.
missed.txt in each folder lists the same for all lines of the library.
"""

import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from line_table import Place, places_run

ROOT = Path(__file__).resolve().parents[2]
LAYERS = ("platform", "runtime", "kernels")
# The two builds of tools/coverage.sh.
X86_BUILDS: tuple[list[str], ...] = (
    [],
    ["-U__SSE2__", "-DPLUCK_SUPERSCALAR=0", "-DPLUCK_MEMORY_PROFILE=PLUCK_MEMORY_SMALL"],
)

# A file and a line.
Line = tuple[str, int]
# For each line, whether the code at each of its columns ran.
Coverage = dict[Line, dict[int, bool]]


def compiled_lines(preprocessed: str) -> set[Line]:
    lines: set[Line] = set()
    file, number = "", 0
    for text in preprocessed.split("\n"):
        if marker := re.match(r'# (\d+) "(?:\./)?(.*)"', text):
            file, number = marker[2], int(marker[1])
            continue
        if text.strip():
            lines.add((file, number))
        number += 1
    return lines


def x86_lines() -> set[Line]:
    sources = [path for layer in LAYERS for path in sorted((ROOT / layer).rglob("*.cpp"))]
    everything = "".join(f'#include "{path.relative_to(ROOT)}"\n' for path in sources)
    command = ["x86_64-linux-gnu-g++", "-std=c++17", "-E", "-fdirectives-only", "-xc++", "-", "-I."]
    command += [f"-I{layer}/include" for layer in (*LAYERS, "platform/posix")]
    lines: set[Line] = set()
    for flags in X86_BUILDS:
        output = subprocess.check_output(command + flags, cwd=ROOT, input=everything, text=True)
        lines |= compiled_lines(output)
    return lines


def library_coverage(places: dict[Place, bool]) -> Coverage:
    coverage: Coverage = defaultdict(dict)
    for (path, number, column), ran in places.items():
        file = path.removeprefix(f"{ROOT}/")
        if file.startswith(LAYERS):
            coverage[file, number][column] = ran
    return coverage


def misses(coverage: Coverage) -> Iterable[str]:
    for (file, number), columns in sorted(coverage.items()):
        if missed := [column for column, ran in columns.items() if not ran]:
            text = (ROOT / file).read_text().split("\n")[number - 1].strip()
            kind = "partly run" if any(columns.values()) else "never run"
            yield f"{file}:{number}:{min(missed)}: {kind}: {text}"


def summary(coverage: Coverage) -> str:
    run = sum(any(columns.values()) for columns in coverage.values())
    whole = sum(all(columns.values()) for columns in coverage.values())
    total = len(coverage)
    return f"{run} of {total} run ({run / total:.2%}), {whole} in full ({whole / total:.2%})"


def main() -> None:
    on_x86 = x86_lines()
    summaries = []
    for folder in map(Path, sys.argv[1:]):
        target = folder.name.removeprefix("coverage-")
        coverage = library_coverage(places_run(folder.resolve()))
        arm_only = {line: columns for line, columns in coverage.items() if line not in on_x86}
        if not any(any(columns.values()) for columns in coverage.values()):
            sys.exit(f"error: no line of the library ran on {target}")
        (folder / "missed.txt").write_text("".join(f"{miss}\n" for miss in misses(coverage)))
        for miss in misses(arm_only):
            print(f"{target}: {miss}")
        summaries.append(f"{target}: Arm-only lines: {summary(arm_only)}")
        summaries.append(f"{target}: all lines: {summary(coverage)}")
    print(*summaries, sep="\n")


if __name__ == "__main__":
    main()
