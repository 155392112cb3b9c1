"""Checks that includes point one way, and that public headers stand alone without intrinsics."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

LAYERS = ("platform", "runtime", "kernels")
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)[>"]')
INTRINSIC = re.compile(
    r"\b(arm_(neon|mve|acle)\.h|\w*intrin\.h|_mm\d*_\w+|__m(128|256|512)\w*"
    r"|v\w+q_\w*[suf](8|16|32|64)|(u?int|float)\d+x\d+_t|__builtin_(arm|ia32|neon|mve)_\w+)\b"
)


def layer_of(header: str, quoted: bool) -> str | None:
    """The top folder that holds an included header, or None for a system header."""
    if quoted:
        return header.split("/")[0]
    if not header.startswith("pluck/"):
        return None
    return next((layer for layer in LAYERS if any(Path(layer).glob(f"**/include/{header}"))), "?")


def faults(path: Path, line: str) -> Iterator[str]:
    layer = path.parts[0]
    public = "include" in path.parts
    if public and (intrinsic := INTRINSIC.search(line.split("//")[0])):
        yield f"a public header uses the intrinsic {intrinsic[0]}"
    if include := INCLUDE.match(line):
        quoted, header = include[1] == '"', include[2]
        if public and quoted:
            yield f"a public header includes {header}, which is not installed"
        elif ".." in header or layer_of(header, quoted) not in (
            None,
            *LAYERS[: LAYERS.index(layer) + 1],
        ):
            yield f"{header} is not in {layer}/ or a layer below it (give the path from the root)"


def main() -> int:
    reports = [
        f"{path}:{number}: {fault}"
        for path in map(Path, sys.argv[1:])
        if path.parts[0] in LAYERS
        for number, line in enumerate(path.read_text().splitlines(), 1)
        for fault in faults(path, line)
    ]
    for report in reports:
        print(report)
    return 1 if reports else 0


if __name__ == "__main__":
    sys.exit(main())
