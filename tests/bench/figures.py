"""Compares the rows of `./dev bench` or `./dev size` with their record in recorded/."""

import argparse
import sys
from pathlib import Path

ALLOWED_GROWTH = 1.03
# The project's goals, which small growths must not add up to pass, nor a new record move.
FLASH_BUDGETS = {"five_small": 14_000, "five_int8": 7_000, "five_fast": 38_948}
STACK_BUDGET = 768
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


def parse(lines: list[str], columns: tuple[str, ...]) -> dict[str, dict[str, str]]:
    rows = (line.split("\t") for line in lines)
    return {cells[0]: dict(zip(columns, cells, strict=True)) for cells in rows}


def over_budget(sizes: dict[str, dict[str, str]]) -> list[str]:
    return [
        f"{name}: {column} is {row[column]}, over its budget of {budget}"
        for name, row in sizes.items()
        for column, budget in (("flash", FLASH_BUDGETS.get(name)), ("stack", STACK_BUDGET))
        if budget is not None and int(row[column]) > budget
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true", help="replace the record")
    parser.add_argument("rows", type=Path)
    parser.add_argument("compiler", help="the first line of the compiler's --version")
    options = parser.parse_args()

    is_size = options.rows.stem == "size"
    columns = SIZE_COLUMNS if is_size else BENCH_COLUMNS
    lines = options.rows.read_text().splitlines()
    record = Path(__file__).with_name("recorded") / options.rows.name
    title = f"# {options.compiler}"
    if options.record:
        record.parent.mkdir(exist_ok=True)
        record.write_text("\n".join([title, "\t".join(columns), *lines, ""]))
        return 0

    if not record.exists():
        sys.exit(f"there is no record yet: run ./dev figures --record {options.rows.stem}")
    recorded_title, _, *recorded_lines = record.read_text().splitlines()
    if recorded_title != title:
        print(f"{record.name} is not compared: it was recorded with {recorded_title[2:]}")
        return 0
    recorded, measured = parse(recorded_lines, columns), parse(lines, columns)
    if changed := sorted(recorded.keys() ^ measured.keys()):
        print(f"not compared, as they were added or removed since the record: {' '.join(changed)}")
    faults = [
        f"{name}: {column} grew from {recorded[name][column]} to {row[column]}"
        for name, row in measured.items()
        for column in (("flash", "stack") if is_size else ("instructions",))
        if name in recorded and int(row[column]) > int(recorded[name][column]) * ALLOWED_GROWTH
    ]
    if faults:
        advice = f"If that is intended, run ./dev figures --record {options.rows.stem}"
        print(*faults, advice, sep="\n")
    excesses = over_budget(measured) if is_size else []
    for excess in excesses:
        print(excess)
    return 1 if faults or excesses else 0


if __name__ == "__main__":
    sys.exit(main())
