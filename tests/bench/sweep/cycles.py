# SPDX-License-Identifier: Apache-2.0
"""Estimates cycles, and makes profiles, from the blocks that tests/count/blocks.c saw run.

An instruction takes one cycle, but for those that `Image.cycles_of` lists. Stalls, caches, wait
states and dual issue are left out, so the estimate only shows where instruction counts mislead.
"""

import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

HEADING = re.compile(r"[0-9a-f]+ <(.+)>:")
REGISTER_LIST = re.compile(r"v?(?:ldm|stm|push|pop)\S*\t[^{]*\{(.+)\}")
GATHER = re.compile(r"v(?:ldr|str)[bhwd]t?e?\.\D*(\d+)\tq\d, \[(?:\w+, )?q\d")
VECTOR = re.compile(r"v\S+\t.*\bq\d")
FIXED_CYCLES = {"vdiv": 14, "vsqrt": 14, "udiv": 6, "sdiv": 6, "ldrd": 2, "strd": 2}
# RISC-V is given the weights of Cortex-M4.
FIXED_CYCLES |= {"div": 6, "rem": 6}


@dataclass(frozen=True)
class Block:
    first: int
    end: int
    runs: int
    jumps: int


def read_intervals(path: Path) -> Iterator[list[Block]]:
    for line in path.read_text().splitlines():
        yield [Block(*map(int, block.split(","))) for block in line.split()]


def words_in(registers: str) -> int:
    total = 0
    for item in registers.split(", "):
        span = re.fullmatch(r"[rsd](\d+)-[rsd](\d+)", item)
        total += (2 if item[0] == "d" else 1) * (int(span[2]) - int(span[1]) + 1 if span else 1)
    return total


class Image:
    def __init__(self, path: Path, target: str) -> None:
        has_helium = "m55" in target
        self.jump_cycles = 1 if has_helium else 2
        self.code: dict[int, tuple[str, str]] = {}
        objdump = ["arm-none-eabi-objdump", "-m", "armv8.1-m.main" if has_helium else "arm"]
        if target.startswith("rv32"):
            objdump = ["riscv64-unknown-elf-objdump"]
        command = [*objdump, "-dC", "--no-show-raw-insn", str(path)]
        function = ""
        for line in subprocess.check_output(command, text=True).splitlines():
            if heading := HEADING.fullmatch(line):
                function = heading[1]
            elif ":\t" in line:
                address, text = line.split(":\t", 1)
                self.code[int(address, 16)] = (function, text)

    @staticmethod
    def cycles_of(text: str) -> int:
        if gather := GATHER.match(text):
            return 128 // int(gather[1])
        if VECTOR.match(text):
            return 2
        if registers := REGISTER_LIST.match(text):
            return words_in(registers[1])
        return next((cycles for name, cycles in FIXED_CYCLES.items() if text.startswith(name)), 1)

    def addresses(self, block: Block) -> list[int]:
        return [address for address in range(block.first, block.end, 2) if address in self.code]

    def cycles(self, blocks: list[Block]) -> int:
        total = 0
        for block in blocks:
            texts = [self.code[address][1] for address in self.addresses(block)]
            total += block.runs * sum(map(self.cycles_of, texts))
            # The end of a low-overhead loop costs nothing more.
            if not texts[-1].startswith(("le\t", "letp\t")):
                total += block.jumps * self.jump_cycles
        return total

    def profile(self, blocks: list[Block], with_code: bool) -> Iterator[str]:
        """The instructions run in each function, and perhaps each instruction's runs."""
        runs: Counter[int] = Counter()
        functions: Counter[str] = Counter()
        for block in blocks:
            for address in self.addresses(block):
                runs[address] += block.runs
                functions[self.code[address][0]] += block.runs
        for function, count in functions.most_common():
            if "board_timer" in function or "time_calls" in function:
                continue
            name = re.sub(
                r"pluck::|detail::|max_rank_\d+::|\(anonymous namespace\)::", "", function
            )
            yield f"{count:10}  {name[:150]}"
            for address in sorted(runs) if with_code else ():
                owner, text = self.code[address]
                if owner == function:
                    yield f"{runs[address]:20} {address:x} {text.split('<')[0]}"
