# SPDX-License-Identifier: Apache-2.0
"""Compares the rows of `./dev bench` or `./dev size` with their ceilings and with their record."""

import argparse
import csv
import sys
from collections.abc import Iterator
from pathlib import Path

Rows = dict[str, dict[str, str]]

HERE = Path(__file__).parent
ALLOWED_GROWTH = 1.03
# Small growths must not add up to pass these, and neither a record nor a compiler moves them.
# ceilings.tsv has those of the instruction counts, and its columns name the targets that have any.
FLASH_CEILINGS = {"five_small": 14_000, "five_int8": 10_000, "five_fast": 46_000}
FLASH_CEILINGS |= {"vision_m55_i8": 32 * 1024}
STACK_CEILING = 1024
BENCH_COLUMNS = (
    "workload",
    "instructions",
    "per_byte_ratio",
    "plain_loop",
    "cmsis",
    "stack",
    "kernel",
)
SIZE_COLUMNS = ("name", "flash", "stack")


def parse(lines: list[str], columns: tuple[str, ...]) -> Rows:
    rows = (line.split("\t") for line in lines)
    return {cells[0]: dict(zip(columns, cells, strict=True)) for cells in rows}


def instruction_ceilings(target: str) -> dict[str, int]:
    table = csv.DictReader((HERE / "ceilings.tsv").read_text().splitlines(), delimiter="\t")
    return {row["workload"]: int(row[target]) for row in table if row.get(target)}


def over(measured: Rows, column: str, ceilings: dict[str, int]) -> Iterator[str]:
    for name, ceiling in ceilings.items():
        if name not in measured:
            yield f"{name} has a ceiling, but was not measured"
        elif int(measured[name][column]) > ceiling:
            yield f"{name}: {column} is {measured[name][column]}, over its ceiling of {ceiling}"


def over_ceilings(target: str, measured: Rows) -> Iterator[str]:
    column = "flash" if target == "size" else "instructions"
    ceilings = FLASH_CEILINGS if target == "size" else instruction_ceilings(target)
    if ceilings:
        yield from over(measured, column, ceilings)
        yield from over(measured, "stack", dict.fromkeys(measured, STACK_CEILING))


def growths(record: Path, title: str, measured: Rows, columns: tuple[str, ...]) -> list[str]:
    if not record.exists():
        return [f"there is no record yet: run ./dev figures --record {record.stem}"]
    recorded_title, _, *lines = record.read_text().splitlines()
    if recorded_title != title:
        print(f"{record.name} is not compared: it was recorded with {recorded_title[2:]}")
        return []
    recorded = parse(lines, columns)
    if changed := sorted(recorded.keys() ^ measured.keys()):
        print(f"not compared, as they were added or removed since the record: {' '.join(changed)}")
    faults = [
        f"{name}: {column} grew from {recorded[name][column]} to {row[column]}"
        for name, row in measured.items()
        for column in (("flash", "stack") if columns == SIZE_COLUMNS else ("instructions",))
        if name in recorded and int(row[column]) > int(recorded[name][column]) * ALLOWED_GROWTH
    ]
    if faults:
        faults.append(f"If that is intended, run ./dev figures --record {record.stem}")
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true", help="replace the record")
    parser.add_argument("rows", type=Path)
    parser.add_argument("compiler", help="the first line of the compiler's --version")
    options = parser.parse_args()

    target = options.rows.stem
    columns = SIZE_COLUMNS if target == "size" else BENCH_COLUMNS
    lines = options.rows.read_text().splitlines()
    measured = parse(lines, columns)
    record = HERE / "recorded" / options.rows.name
    title = f"# {options.compiler}"
    if options.record:
        record.parent.mkdir(exist_ok=True)
        record.write_text("\n".join([title, "\t".join(columns), *lines, ""]))

    faults = [*growths(record, title, measured, columns), *over_ceilings(target, measured)]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
