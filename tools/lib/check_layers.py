# SPDX-License-Identifier: Apache-2.0
"""Checks the layout of the library, in those of the named files that belong to it.

Includes point one way, public headers stand alone, and code for one instruction set has its own
file. No two sources share a base name, and no folder is crowded.

With --portable-headers, it instead lists the headers that any compiler can read together.
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

# A file may include from its own folder, and from those of earlier rows.
LAYERS = (
    ("platform",),
    ("runtime",),
    ("kernels/include",),
    ("kernels/common",),
    ("kernels/layout",),
    ("kernels/elementwise",),
    ("kernels/indexing",),
    ("kernels/masking",),
    ("kernels/reduction",),
    ("kernels/sorting",),
    ("kernels/spatial",),
    ("kernels/heads",),
    ("kernels/bindings",),
)
HEIGHTS = {folder: height for height, row in enumerate(LAYERS) for folder in row}
TOP_FOLDERS = sorted({folder.split("/")[0] for folder in HEIGHTS})
INCLUDE = re.compile(r'\s*#\s*(?:include|define PLUCK_ISA_SOURCE)\s*([<"])([^>"]+)[>"]')
INTRINSIC = re.compile(
    r"\b(arm_(neon|mve|acle)\.h|\w*intrin\.h|_mm\d*_\w+|__m(128|256|512)\w*"
    r"|v\w+q_\w*[suf](8|16|32|64)|(u?int|float)\d+x\d+(x\d)?_t|mve_pred16_t|vctp\d+q|vpselq"
    r"|__builtin_(arm|ia32|neon|mve|aarch64)_\w+"
    r"|__(sel|[su]sat(16)?|[su]xta?b16|[a-z]+(add|sub)(8|16)))\b"
)
# An empty statement only informs the optimiser, on any instruction set.
ASSEMBLY = re.compile(r'\b(?:__asm__|__asm|asm)\b[\w\s]*\((?!\s*""\s*[:)])')
COMMENT = re.compile(r"//.*")
ISA_NAME = re.compile(
    r".+_(helium|neon|dsp|swar|thumb1|thumb2|vfp|arm|aarch64|sse2|avx2|x86)(\.isa)?\.(h|cpp)"
)
# These give the instruction sets one vocabulary.
ISA_LAYER = ("platform/vector", "platform/posix/spin_pause.h")
# The aim is about 20. Public headers are exempt, since none may move.
MOST_FILES_IN_A_FOLDER = 24


def layer_of(path: Path) -> str | None:
    if ".." in path.parts:
        return None
    return next((folder for folder in HEIGHTS if path.is_relative_to(folder)), None)


def find_public(header: str) -> Path:
    found = (path for top in TOP_FOLDERS for path in Path(top).glob(f"**/include/{header}"))
    return next(found, Path(header))


def faults(path: Path, layer: str, line: str) -> Iterator[str]:
    public = "include" in path.parts
    include = INCLUDE.match(line)
    if not include:
        return
    quoted, header = include[1] == '"', include[2]
    if public and quoted:
        yield f"a public header includes {header}, which is not installed"
    elif quoted or header.startswith("pluck/"):
        used = layer_of(Path(header) if quoted else find_public(header))
        if used != layer and (used is None or HEIGHTS[used] >= HEIGHTS[layer]):
            yield f"{header} is not in {layer}/ or a layer below it (give the path from the root)"


def isa_faults(path: Path) -> Iterator[str]:
    may_have_them = ISA_NAME.fullmatch(path.name) or any(map(path.is_relative_to, ISA_LAYER))
    if may_have_them and "include" not in path.parts:
        return
    code = COMMENT.sub("", path.read_text())
    for kind, pattern in (("an intrinsic", INTRINSIC), ("assembly", ASSEMBLY)):
        if found := pattern.search(code):
            number = code.count("\n", 0, found.start()) + 1
            yield (
                f"{path}:{number}: {kind} ({found[0]}) belongs in platform/vector, or in a private"
                " file named for its instruction set, such as *_neon.h"
            )


def check(path: Path) -> Iterator[str]:
    layer = layer_of(path)
    if layer is None:
        yield f"{path}: its folder is not among the layers in {Path(__file__).name}"
        return
    for number, line in enumerate(path.read_text().splitlines(), 1):
        yield from (f"{path}:{number}: {fault}" for fault in faults(path, layer, line))
    yield from isa_faults(path)


def library_files() -> list[Path]:
    return sorted(path for top in TOP_FOLDERS for path in Path(top).rglob("*") if path.is_file())


def tree_faults() -> Iterator[str]:
    files = [path for path in library_files() if "include" not in path.parts]
    # Many IDEs put all objects in one folder, on a file system that ignores case.
    sources = defaultdict(list)
    for path in files:
        if path.suffix in (".c", ".cpp"):
            sources[path.stem.lower()].append(str(path))
    for paths in sources.values():
        if len(paths) > 1:
            yield f"{' and '.join(paths)} have the same base name"
    written = (path for path in files if "generated" not in path.parts)
    for folder, count in Counter(path.parent for path in written).items():
        if count > MOST_FILES_IN_A_FOLDER:
            yield f"{folder} has {count} files, over the limit of {MOST_FILES_IN_A_FOLDER}"


def portable_headers() -> Iterator[Path]:
    for path in library_files():
        is_portable = path.parts[0] != "platform" and not ISA_NAME.fullmatch(path.name)
        if is_portable and path.suffix == ".h" and "#pragma once" in path.read_text():
            yield path


def main() -> int:
    if sys.argv[1:] == ["--portable-headers"]:
        print(*portable_headers(), sep="\n")
        return 0
    paths = (path for path in map(Path, sys.argv[1:]) if path.parts[0] in TOP_FOLDERS)
    reports = [*(report for path in paths for report in check(path)), *tree_faults()]
    for report in reports:
        print(report)
    return 1 if reports else 0


if __name__ == "__main__":
    sys.exit(main())
