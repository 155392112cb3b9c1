# SPDX-License-Identifier: Apache-2.0
"""Which places in the source ran, from the records of tests/count/executed.c and DWARF."""

import os
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

# A file, a line and a column.
Place = tuple[str, int, int]

INTRINSICS = ("/arm_acle.h", "/arm_mve.h", "/arm_neon.h")
ENTRY = re.compile(
    r' *(include_directories|file_names|name|dir_index)(?:\[ *(\d+)\])?[ :=]*"?([^"\n]*)'
)


def executed_addresses(folder: Path) -> dict[Path, set[int]]:
    """For each program of a build, the halfwords of code that any of its runs reached."""
    executed: dict[Path, set[int]] = defaultdict(set)
    for record in (folder / "blocks").iterdir():
        command, *blocks = record.read_text().splitlines()
        words = [Path(word).resolve() for word in command.split("\t") if word.startswith("/")]
        addresses = executed[next(word for word in words if word.parent == folder)]
        for block in blocks:
            first, end = block.split()
            addresses.update(range(int(first), int(end), 2))
    return executed


def parse_rows(dump: Iterable[str], folder: Path) -> Iterator[tuple[Place, int | None]]:
    """The place and address of each piece of code in the output of llvm-dwarfdump --debug-line.

    Code that the linker dropped has no address.
    """
    directories: dict[str, str] = {}
    files: dict[str, str] = {}
    number = name = ""
    place: Place | None = None
    start, linked = 0, False
    for text in dump:
        if text.startswith("0x"):
            fields = text.split()
            address = int(fields[0], 16)
            if place is None:
                # The linker moves the functions that it drops to address 0.
                linked = address != 0
            elif address > start:
                yield place, start if linked else None
            start = address
            ends = fields[-1] == "end_sequence"
            place = None if ends else (files[fields[3]], int(fields[1]), int(fields[2]))
        elif entry := ENTRY.match(text):
            key, index, value = entry.groups()
            if key == "include_directories":
                directories[index] = value
            elif key == "file_names":
                number = index
            elif key == "name":
                name = value
            else:
                # With ccache, paths are relative to the build folder.
                files[number] = os.path.normpath(folder / directories.get(value, "") / name)


def callers(program: Path, addresses: list[int]) -> Iterator[Place]:
    """For each address in an inlined intrinsic, the place that calls it."""
    command = ["llvm-symbolizer", f"--obj={program}", "--functions=none", "--relativenames"]
    request = "".join(f"{address:#x}\n" for address in addresses)
    for frames in subprocess.check_output(command, input=request, text=True).split("\n\n")[:-1]:
        places = (frame.rsplit(":", 2) for frame in frames.split("\n"))
        file, line, column = next(place for place in places if not place[0].endswith(INTRINSICS))
        yield os.path.normpath(program.parent / file), int(line), int(column)


def places_run(folder: Path) -> dict[Place, bool]:
    """For each place that has code in a build's programs, whether any copy of that code ran."""
    ran: dict[Place, bool] = defaultdict(bool)
    for program, executed in executed_addresses(folder).items():
        dump = subprocess.check_output(["llvm-dwarfdump", "--debug-line", program], text=True)
        inlined = []
        for place, address in parse_rows(dump.splitlines(), folder):
            if not place[0].endswith(INTRINSICS):
                ran[place] |= address in executed
            elif address is not None:
                inlined.append(address)
        # A line that only calls an intrinsic has no row of its own.
        for place, address in zip(callers(program, inlined), inlined, strict=True):
            ran[place] |= address in executed
    return ran
