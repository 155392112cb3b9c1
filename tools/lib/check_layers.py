"""Checks that includes point one way, and that public headers stand alone without intrinsics."""

import re
import sys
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
    ("kernels/heads",),
    ("kernels/bindings",),
)
HEIGHTS = {folder: height for height, row in enumerate(LAYERS) for folder in row}
TOP_FOLDERS = sorted({folder.split("/")[0] for folder in HEIGHTS})
INCLUDE = re.compile(r'\s*#\s*(?:include|define PLUCK_ISA_SOURCE)\s*([<"])([^>"]+)[>"]')
INTRINSIC = re.compile(
    r"\b(arm_(neon|mve|acle)\.h|\w*intrin\.h|_mm\d*_\w+|__m(128|256|512)\w*"
    r"|v\w+q_\w*[suf](8|16|32|64)|(u?int|float)\d+x\d+_t|__builtin_(arm|ia32|neon|mve)_\w+)\b"
)


def layer_of(path: Path) -> str | None:
    if ".." in path.parts:
        return None
    return next((folder for folder in HEIGHTS if path.is_relative_to(folder)), None)


def find_public(header: str) -> Path:
    found = (path for top in TOP_FOLDERS for path in Path(top).glob(f"**/include/{header}"))
    return next(found, Path(header))


def faults(path: Path, layer: str, line: str) -> Iterator[str]:
    public = "include" in path.parts
    if public and (intrinsic := INTRINSIC.search(line.split("//")[0])):
        yield f"a public header uses the intrinsic {intrinsic[0]}"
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


def check(path: Path) -> Iterator[str]:
    layer = layer_of(path)
    if layer is None:
        yield f"{path}: its folder is not among the layers in {Path(__file__).name}"
        return
    for number, line in enumerate(path.read_text().splitlines(), 1):
        yield from (f"{path}:{number}: {fault}" for fault in faults(path, layer, line))


def main() -> int:
    paths = (path for path in map(Path, sys.argv[1:]) if path.parts[0] in TOP_FOLDERS)
    reports = [report for path in paths for report in check(path)]
    for report in reports:
        print(report)
    return 1 if reports else 0


if __name__ == "__main__":
    sys.exit(main())
