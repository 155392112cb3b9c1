# SPDX-License-Identifier: Apache-2.0
"""Bounds the stack of a Thumb image from its machine code, so libc and libgcc count too.

A function's frame is the sum of all that it takes from the stack. A call through a pointer may
reach any function whose address the image holds, if its type fits and PRIVATE_CALLBACKS allows it,
but not one that is already being called: the library does not recurse. The frames of a user's own
hooks and executor come on top.
"""

import re
import subprocess
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from pointer_types import PointerTypes

THUMB_BIT = 1
HEADING = re.compile(r"([0-9a-f]+) <(.+)>:")
CONDITION = "(?:eq|ne|cs|cc|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)?"
BRANCH = re.compile(rf"(bl|b){CONDITION}(?:\.[nw])?\t([0-9a-f]+) <")
INDIRECT = re.compile(rf"(blx|bx){CONDITION}\t(?!lr)")
PUSH = re.compile(r"(?:v?push\S*\t|v?stmdb\S*\tsp!, )\{(.+)\}")
RESERVE = re.compile(r"sub\S*\tsp, (?:sp, )?#(\d+)|v?str\S*\t.*\[sp, #-(\d+)\]!")
RELOCATION = re.compile(r"^(\w+) +\w+ R_ARM_(?:ABS32|THM_MOVW_ABS_NC) +(\w+) ", re.MULTILINE)
UNBOUNDED = re.compile(r"(?:sub|mov|and|bic)\S*\tsp, ")

# These pointers are handed to one function, which alone calls them, and saying so removes chains
# that their types allow but that cannot happen. Each entry is two patterns for demangled names: the
# functions pointed to, and their callers.
EXECUTE = r"pluck::KernelContext::bulk_execute\("
RUN_CHUNK = r"pluck::\(anonymous namespace\)::run_chunk\("
CHUNK_BODY = r"pluck::(KernelContext::bulk_execute|detail::parallel_for)<.*::_FUN"
PRIVATE_CALLBACKS = (
    (RUN_CHUNK, EXECUTE),
    (CHUNK_BODY, f"{EXECUTE}|{RUN_CHUNK}"),
)


def binutil(tool: str, *arguments: str | Path) -> str:
    command = [f"arm-none-eabi-{tool}", *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def pushed_bytes(registers: str) -> int:
    total = 0
    for item in registers.split(", "):
        span = re.fullmatch(r"[rsd](\d+)-[rsd](\d+)", item)
        total += (8 if item[0] == "d" else 4) * (int(span[2]) - int(span[1]) + 1 if span else 1)
    return total


@dataclass(eq=False)
class Function:
    name: str
    symbol: str
    start: int
    code: list[str] = field(default_factory=list)
    frame: int = 0
    # Each callee, or None for a pointer, and whether the frame is gone by then.
    calls: set[tuple["Function | None", bool]] = field(default_factory=set)
    # The functions whose addresses its own code holds.
    mentions: set["Function"] = field(default_factory=set)


Chain = tuple[Function, ...]


def depth(chain: Chain) -> int:
    return sum(function.frame for function in chain)


class CallGraph:
    def __init__(self, image: Path, types: PointerTypes) -> None:
        self.types = types
        self.functions: list[Function] = []
        for line in binutil("objdump", "-d", "--no-show-raw-insn", image).splitlines():
            if heading := HEADING.fullmatch(line):
                name = heading[2]
                self.functions.append(Function(name, name, int(heading[1], 16)))
            elif ":\t" in line and self.functions:
                self.functions[-1].code.append(line.split(":\t", 1)[1])
        names = binutil("c++filt", *(function.name for function in self.functions)).splitlines()
        for function, name in zip(self.functions, names, strict=True):
            function.name = name
            self.read(function)

        symbols = re.findall(r"^(\S+) [TtWw] (\w+)", binutil("nm", "--portability", image), re.M)
        self.by_name = {name: self.at(int(address, 16)) for name, address in symbols}
        relocations = binutil("readelf", "--relocs", "--wide", image)
        by_address = {f.start | THUMB_BIT: f for f in self.functions}
        self.pointed_to: set[Function] = set()
        for place, value in RELOCATION.findall(relocations):
            if target := by_address.get(int(value, 16)):
                self.pointed_to.add(target)
                # A lower place is an offset into debug information.
                if int(place, 16) >= self.functions[0].start:
                    self.at(int(place, 16)).mentions.add(target)
        self.check_callbacks()

    def pointers_from(self, caller: Function) -> set[Function]:
        barred = [called for called, by in PRIVATE_CALLBACKS if not re.match(by, caller.name)]
        fitting = (f for f in self.pointed_to if self.types.may_call(caller.symbol, f.symbol))
        return {f for f in fitting if not any(re.match(name, f.name) for name in barred)}

    def check_callbacks(self) -> None:
        """Fails if the types, or PRIVATE_CALLBACKS, would hide a function."""
        sites = [f for f in self.functions if any(callee is None for callee, _ in f.calls)]
        for function in self.pointed_to.difference(*map(self.pointers_from, sites)):
            raise SystemExit(f"no caller is known for {function.name}: see PRIVATE_CALLBACKS")

    def at(self, address: int) -> Function:
        return next(f for f in reversed(self.functions) if f.start <= address)

    def read(self, function: Function) -> None:
        # A compiler pops its frame before it jumps to another function; assembly need not.
        is_compiled = function.symbol.startswith("_Z")
        for instruction in function.code:
            if push := PUSH.match(instruction):
                function.frame += pushed_bytes(push[1])
            elif reserve := RESERVE.match(instruction):
                function.frame += int(reserve[1] or reserve[2])
            elif UNBOUNDED.match(instruction):
                raise SystemExit(f"the frame of {function.name} has no bound: {instruction}")
            elif branch := BRANCH.match(instruction):
                callee = self.at(int(branch[2], 16))
                if callee is not function:
                    function.calls.add((callee, is_compiled and branch[1] == "b"))
                elif branch[1] == "bl" and int(branch[2], 16) == function.start:
                    raise SystemExit(f"{function.name} calls itself")
            elif indirect := INDIRECT.match(instruction):
                function.calls.add((None, is_compiled and indirect[1] == "bx"))

    def deepest_chain(self, symbols: list[str]) -> Chain:
        """The frames on the stack at its deepest, during a call of any of `symbols`."""

        bodies = frozenset(f for f in self.pointed_to if re.match(CHUNK_BODY, f.name))

        @cache
        def descend(function: Function, excluded: frozenset[Function]) -> Chain:
            chains: list[Chain] = [(function,)]
            excluded |= {function}
            for callee, is_tail in function.calls:
                for target in ({callee} if callee else self.pointers_from(function)) - excluded:
                    barred = excluded if target.calls else frozenset()
                    # The wrapper that makes a chunk's body is inlined into bulk_execute's caller.
                    if function.mentions & bodies and re.match(EXECUTE, target.name):
                        barred |= bodies - function.mentions
                    below = descend(target, barred)
                    chains.append(below if is_tail else (function, *below))
            return max(chains, key=depth)

        return max((descend(self.by_name[name], frozenset()) for name in symbols), key=depth)
