# SPDX-License-Identifier: Apache-2.0
"""The rows of the swept benchmark, and what is asked of them."""

from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from typing import ClassVar

# A call's checks may cost this many instructions, which no plain loop has.
ALLOWANCE = 500


@dataclass(frozen=True)
class Row:
    HEADINGS: ClassVar = "row\tgain\tinstructions\tplain\tcycles\tplain\tstack\tcall"

    name: str
    instructions: int
    plain_instructions: int
    cycles: int
    plain_cycles: int
    stack: int
    call: str

    @staticmethod
    def parse(line: str) -> "Row":
        name, _, *numbers, call = line.split("\t")
        instructions, plain_instructions, cycles, plain_cycles, stack = map(int, numbers)
        return Row(name, instructions, plain_instructions, cycles, plain_cycles, stack, call)

    def text(self) -> str:
        numbers = (self.instructions, self.plain_instructions, self.cycles, self.plain_cycles)
        cells = (self.name, f"{self.gain():.2f}", *numbers, self.stack, self.call)
        return "\t".join(map(str, cells))

    def gain(self, in_cycles: bool = False) -> float:
        if in_cycles:
            return self.plain_cycles / self.cycles
        return self.plain_instructions / self.instructions

    def load(self, target: str) -> float:
        """The instructions as a share of the limit for one call."""
        factor = 4 if target.endswith("-small") else 1.1
        return self.instructions / (factor * self.plain_instructions + ALLOWANCE)


def read_record(path: Path) -> tuple[str, list[Row]]:
    """The compiler that a record was made with, and its rows."""
    title, _, *lines = path.read_text().splitlines()
    return title.removeprefix("# "), list(map(Row.parse, lines))


def mean_gain(rows: list[Row], in_cycles: bool = False) -> float:
    return geometric_mean(row.gain(in_cycles) for row in rows)


def over_limit(target: str, rows: list[Row]) -> list[Row]:
    """The worst first."""
    return sorted((row for row in rows if row.load(target) > 1), key=lambda row: -row.load(target))
