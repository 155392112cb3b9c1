# SPDX-License-Identifier: Apache-2.0
"""The types of functions, and of the pointers that they call, from GCC's -fdump-tree-optimized.

Machine code has no types, so without these any call through a pointer could reach any function.
A type is known by its number of parameters and by the first of them that is a class.
"""

import re
from collections import defaultdict
from pathlib import Path

Signature = tuple[int, str]

FUNCTION = re.compile(r"^;; Function .* \((_Z[\w.]+), funcdef_no.*$", re.MULTILINE)
POINTER = re.compile(r"\(\*[^()]*\) \(([^()]*)\)")


def signature_of(parameters: str) -> Signature:
    first_class = re.search(r"\bstruct (\w+)", parameters)
    return parameters.count(",") + 1, first_class[1] if first_class else ""


class PointerTypes:
    def __init__(self, build: Path) -> None:
        # By symbol. Private functions of different sources may share one.
        self.own: dict[str, set[Signature]] = defaultdict(set)
        self.held: dict[str, set[Signature]] = defaultdict(set)
        for dump in build.rglob("*.optimized"):
            _, *parts = FUNCTION.split(dump.read_text())
            for symbol, text in zip(parts[::2], parts[1::2], strict=True):
                heading = text[: text.index("\n{\n")].rsplit("\n", 1)[-1]
                self.own[symbol].add(signature_of(POINTER.sub("", heading).rsplit(" (", 1)[-1]))
                self.held[symbol].update(map(signature_of, POINTER.findall(text)))

    def may_call(self, caller: str, callee: str) -> bool:
        """Whether the caller holds a pointer of the callee's type. True if either is unknown."""
        if caller not in self.own or callee not in self.own:
            return True
        return not self.held[caller].isdisjoint(self.own[callee])
