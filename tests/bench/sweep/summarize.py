# SPDX-License-Identifier: Apache-2.0
"""Adds estimated cycles to the rows of pluck_sweep, and sums them up.

The rows go to the standard output, and the summary to the standard error.
"""

import argparse
import sys
from pathlib import Path

from cycles import Image, read_intervals
from rows import Row, mean_gain, over_limit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a preset's build folder, after a sweep")
    parser.add_argument("--profile", action="store_true", help="list the functions of each row")
    parser.add_argument("--annotate", action="store_true", help="and their instructions")
    options = parser.parse_args()

    target = options.folder.name
    image = Image(options.folder / "pluck_sweep", target)
    intervals = read_intervals(options.folder / "sweep_blocks.txt")
    print(Row.HEADINGS, file=sys.stderr)
    rows = []
    for line in (options.folder / "sweep_counts.tsv").read_text().splitlines():
        name, call, ours, plain, stack = line.split("\t")
        # Each cost is the difference between two intervals: with the call, and without.
        blocks = [next(intervals) for _ in range(4)]
        cycles = [image.cycles(blocks[i]) - image.cycles(blocks[i + 1]) for i in (0, 2)]
        rows.append(Row(name, int(ours), int(plain), cycles[0], cycles[1], int(stack), call))
        print(rows[-1].text())
        if options.profile or options.annotate:
            print(*image.profile(blocks[0], options.annotate), sep="\n")

    over = over_limit(target, rows)
    print(
        f"{len(rows)} rows: {mean_gain(rows):.2f} times fewer instructions than the plain loops,",
        f"and {mean_gain(rows, in_cycles=True):.2f} times fewer estimated cycles.",
        f"{len(over)} are over the limit: {' '.join(row.name for row in over[:40])}",
        file=sys.stderr,
    )


if __name__ == "__main__":
    main()
