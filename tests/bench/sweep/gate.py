# SPDX-License-Identifier: Apache-2.0
"""Fails if the rows of `./dev sweep` are worse than their record: in the mean, or at worst."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from rows import Row, mean_gain, read_record

STACK_CEILING = 1024
# Both sides of a ratio change with the compiler, so another one is held to the record more loosely.
SLACK, SLACK_OF_ANOTHER_COMPILER = 1.03, 1.2


def faults(target: str, rows: list[Row], recorded: list[Row], slack: float) -> Iterator[str]:
    for in_cycles, unit in ((False, "instructions"), (True, "estimated cycles")):
        now, before = mean_gain(rows, in_cycles), mean_gain(recorded, in_cycles)
        if now * slack < before:
            yield f"the mean gain in {unit} fell from {before:.2f} to {now:.2f}"
    # A row may not pass the limit, unless its record does. Then it may not get worse.
    allowed = {row.name: row.load(target) for row in recorded}
    for row in rows:
        if row.load(target) > max(allowed.get(row.name, 1), 1) * slack:
            yield f"{row.name} takes {row.load(target):.2f} times the limit for its plain loop"
        if row.stack > STACK_CEILING:
            yield f"{row.name}: stack is {row.stack}, over its ceiling of {STACK_CEILING}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true", help="replace the record")
    parser.add_argument("rows", type=Path, help="sweep-TARGET.tsv")
    parser.add_argument("compiler", help="the first line of the compiler's --version")
    options = parser.parse_args()

    text = options.rows.read_text()
    record = Path(__file__).parents[1] / "recorded" / options.rows.name
    if options.record:
        record.write_text(f"# {options.compiler}\n{Row.HEADINGS}\n{text}")
    compiler, recorded = read_record(record)
    slack = SLACK if compiler == options.compiler else SLACK_OF_ANOTHER_COMPILER
    rows = list(map(Row.parse, text.splitlines()))
    found = list(faults(options.rows.stem, rows, recorded, slack))
    print(*found, sep="\n", end="\n" if found else "")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
