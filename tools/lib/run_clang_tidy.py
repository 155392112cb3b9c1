"""Runs clang-tidy, in parallel, on those of the named files that a build folder compiles.

Usage: run_clang_tidy.py BUILD_FOLDER FILE...
Headers are checked through the sources that include them.
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def tidy(build: str, source: str) -> bool:
    command = ["clang-tidy", "--quiet", "-p", build, source]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, end="", flush=True)
    return result.returncode == 0


def main() -> int:
    build, *files = sys.argv[1:]
    commands = json.loads(Path(build, "compile_commands.json").read_text())
    compiled = {Path(command["file"]).resolve() for command in commands}
    sources = [file for file in files if Path(file).resolve() in compiled]
    with ThreadPoolExecutor(int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", "1"))) as pool:
        clean = list(pool.map(lambda source: tidy(build, source), sources))
    return 0 if all(clean) else 1


if __name__ == "__main__":
    sys.exit(main())
