# SPDX-License-Identifier: Apache-2.0
"""Joins the library's sources and private headers into one source file."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from declarations import TOKEN, declared_names

LAYERS = ("platform", "runtime", "kernels")
INCLUDE = re.compile(r'#include "(.+)"')
ISA_SOURCE = re.compile(r'#define PLUCK_ISA_SOURCE "(.+)"')
ANY_INCLUDE = re.compile(r'^#(?:include|define PLUCK_ISA_SOURCE) (?:"(.+)"|<(pluck/.+)>)', re.M)
MACRO = re.compile(r"#define (?!PLUCK_ISA_SOURCE|PLUCK_NOW_AVX2)(\w+)")
# The joined file has its own.
SPDX_LINE = re.compile(r"^// SPDX-.*\n", re.M)
NAMESPACES = ("pluck", "detail", "baseline", "avx2")
# The converters overload on types of their own, and no target has both versions of `Group`.
HARMLESS = {"from_c", "to_c", "Group"}


@dataclass
class Piece:
    """Some lines, and the source or header in whose scope they are."""

    owner: str
    lines: list[str] = field(default_factory=list)


class Expander:
    """Replaces each private #include with its text."""

    def __init__(self, root: Path, unshared: set[str]) -> None:
        self.root = root
        self.unshared = unshared
        self.pieces: list[Piece] = []
        # For each open #if branch, the headers that are sure to have been read in it.
        self.seen: list[set[str]] = [set()]
        self.isa_sources: list[str] = []

    def emit(self, owner: str, *lines: str) -> None:
        if not self.pieces or self.pieces[-1].owner != owner:
            self.pieces.append(Piece(owner))
        self.pieces[-1].lines += lines

    def include(self, name: str, owner: str) -> None:
        lines = SPDX_LINE.sub("", (self.root / name).read_text()).splitlines()
        if "#pragma once" not in lines:
            self.expand(name, lines, owner)
        elif not any(name in headers for headers in self.seen):
            # A header that was first included under an #if appears again, so it needs a guard.
            guard = "PLUCK_READ_" + re.sub(r"\W", "_", name).upper()
            self.seen[-1].add(name)
            lines.remove("#pragma once")
            # A header that only one source includes counts as a part of it.
            if name not in self.unshared:
                owner = name
            self.emit(owner, f"#ifndef {guard}", f"#define {guard}")
            self.expand(name, lines, owner)
            self.emit(owner, "#endif")

    def expand(self, name: str, lines: list[str], owner: str) -> None:
        self.emit(owner, f"// ---- {name}")
        for line in lines:
            if line.startswith(("#el", "#endif")):
                self.seen.pop()
            if line.startswith(("#el", "#if")):
                self.seen.append(set())
            if match := INCLUDE.match(line):
                self.include(match[1], owner)
            elif match := ISA_SOURCE.match(line):
                self.isa_sources.append(match[1])
                self.emit(owner, f"#define PLUCK_ISA_SOURCE {len(self.isa_sources)}")
            elif line == "#include PLUCK_ISA_SOURCE":
                for number, source in enumerate(self.isa_sources, 1):
                    choice = [f"#if PLUCK_ISA_SOURCE == {number}", f'#include "{source}"', "#endif"]
                    self.expand(source, choice, owner)
            else:
                if line == "#undef PLUCK_ISA_SOURCE":
                    self.isa_sources = []
                self.emit(owner, line)


@cache
def direct_includes(root: Path, name: str) -> list[str]:
    places = []
    for private, public in ANY_INCLUDE.findall((root / name).read_text()):
        places += [private] if private else [f"{layer}/include/{public}" for layer in LAYERS]
    return [place for place in places if (root / place).exists()]


def headers_of(root: Path, name: str, found: set[str]) -> set[str]:
    """Adds to `found` all that a file includes, on any target."""
    for header in direct_includes(root, name):
        if header not in found:
            found.add(header)
            headers_of(root, header, found)
    return found


def renamed(text: str, names: dict[str, str], foreign: set[str]) -> str:
    """Replaces the names, but not as members where those may be a header's: in `foreign`."""
    before = ["", ""]

    def replace(match: re.Match[str]) -> str:
        token = match[0]
        is_member = before[1] in (".", "->") or (before[1] == "::" and before[0] not in NAMESPACES)
        is_kept = before == ["std", "::"] or (is_member and token in foreign)
        before[:] = before[1], token
        return token if is_kept else names.get(token, token)

    return TOKEN.sub(replace, text)


def separate_local_names(root: Path, includes: dict[str, set[str]], pieces: list[Piece]) -> None:
    """Appends its file's name to each file-local name that another file declares too.

    Functions are renamed even if they could overload, since a call might then choose the wrong one.
    """
    texts: dict[str, str] = defaultdict(str)
    for piece in pieces:
        texts[piece.owner] += "\n".join(piece.lines) + "\n"
    for layer in LAYERS:
        for header in (root / layer / "include").rglob("*.h"):
            texts[header.relative_to(root).as_posix()] = header.read_text()
    names = {owner: declared_names(text) for owner, text in texts.items()}
    words = {owner: set(TOKEN.findall(text)) for owner, text in texts.items()}
    owners: dict[str, set[str]] = defaultdict(set)
    for owner, (local, shared) in names.items():
        for name in local | shared:
            owners[name].add(owner)

    clashes = []
    for source, included in includes.items():
        headers = included & texts.keys()
        new_names = {}
        for name in sorted(names[source][0] - HARMLESS):
            if own := owners[name] & headers:
                # It may overload the header's, so it has to stay, and no other file may use it.
                if any(name in words[other] for other in texts.keys() - own - {source}):
                    clashes.append(f"{source}: rename its local '{name}', which {min(own)} has too")
            elif len(owners[name]) > 1:
                new_names[name] = f"{name}_in_{Path(source).stem}"
        foreign = {name for name in new_names if any(name in words[h] for h in headers)}
        for piece in pieces:
            if new_names and piece.owner == source:
                piece.lines = renamed("\n".join(piece.lines), new_names, foreign).split("\n")
    if clashes:
        raise SystemExit("\n".join(clashes))


def ordered_sources(root: Path) -> list[str]:
    """A using-directive lasts to the end of the file, so those with the widest reach come last."""
    paths = [path for layer in LAYERS for path in (root / layer).rglob("*.cpp")]
    names = [path.relative_to(root).as_posix() for path in paths]

    def reach(name: str) -> tuple[int, int, str]:
        used = re.findall(r"^using namespace (\S+);", (root / name).read_text(), re.MULTILINE)
        order = ["detail", "pluck::detail", "pluck", "baseline"]
        widest = max((order.index(namespace) for namespace in used), default=-1)
        return widest, LAYERS.index(name.partition("/")[0]), name

    return sorted((name for name in names if not name.startswith("platform/posix/")), key=reach)


def amalgamate(root: Path) -> str:
    """The whole library but the thread pool, as text that includes only public headers."""
    sources = ordered_sources(root)
    includes = {source: headers_of(root, source, set()) for source in sources}
    users = Counter(header for headers in includes.values() for header in headers)
    expander = Expander(root, {header for header, count in users.items() if count == 1})
    for source in sources:
        start = len(expander.pieces)
        expander.include(source, source)
        own = [piece for piece in expander.pieces[start:] if piece.owner == source]
        macros = {match[1] for piece in own for line in piece.lines if (match := MACRO.match(line))}
        expander.emit(source, *(f"#undef {macro}" for macro in sorted(macros)))
    separate_local_names(root, includes, expander.pieces)
    lines = [line for piece in expander.pieces for line in piece.lines]
    return "\n".join(lines) + "\n"
