# SPDX-License-Identifier: Apache-2.0
"""Checks that the source files among those named have an SPDX licence line at the top."""

import argparse
import sys
from pathlib import Path

TAG = "SPDX-License-Identifier: Apache-2.0"
LINES = {
    **dict.fromkeys((".h", ".c", ".cpp", ".ino"), f"// {TAG}\n"),
    **dict.fromkeys((".py", ".sh", ".cmake"), f"# {TAG}\n"),
    ".ld": f"/* {TAG} */\n",
}
# The program of release 0.1 has no such lines, and is never edited.
FROZEN = Path("tests/compatibility")


def line_for(path: Path) -> str | None:
    if path.parent == FROZEN:
        return None
    if path.name == "CMakeLists.txt" or (not path.suffix and path.read_bytes().startswith(b"#!")):
        return LINES[".sh"]
    return LINES.get(Path(path.name.removesuffix(".in")).suffix)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fix", action="store_true", help="add the line where it is missing")
    parser.add_argument("files", nargs="*", type=Path)
    arguments = parser.parse_args()
    status = 0
    for path in arguments.files:
        wanted = line_for(path)
        if wanted is None:
            continue
        lines = path.read_text().splitlines(keepends=True)
        if wanted in lines[:2]:
            continue
        if arguments.fix:
            has_shebang = bool(lines) and lines[0].startswith("#!")
            lines.insert(1 if has_shebang else 0, wanted)
            path.write_text("".join(lines))
        else:
            print(f"{path}:1: start it with {wanted.strip()}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
