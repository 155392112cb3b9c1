# SPDX-License-Identifier: Apache-2.0
"""Runs clang-tidy, in parallel, on those of the named files that a build folder compiles.

Usage: run_clang_tidy.py BUILD_FOLDER FILE...
Headers are checked through the sources that include them.

Most of clang-tidy's time goes on the system headers, again for each source. So sources with the
same flags are first checked as one text. Only if that has findings is each checked alone, for a
report with its own line numbers.
"""

import bisect
import itertools
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

BATCH_SIZE = 24
# readability-duplicate-include forgets the includes that it has seen at any #undef.
SEPARATOR = "\n#undef PLUCK_NEXT_SOURCE\n"


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, check=False)


def flags_of(command: str) -> tuple[str, ...]:
    """CMake ends a command with `-o OBJECT -c SOURCE`."""
    words = shlex.split(command)
    return tuple(words[1 : words.index("-o")])


def join(sources: list[Path], joined: Path) -> list[int]:
    """Writes the sources into one file, and returns the number of the last line of each."""
    texts = [source.read_text() + SEPARATOR for source in sources]
    joined.write_text("".join(texts))
    return list(itertools.accumulate(text.count("\n") for text in texts))


def join_compatible(sources: list[Path], flags: list[str], joined: Path) -> list[Path]:
    """Joins the first source with those whose private names do not clash, and returns them."""
    blamed = re.compile(
        rf"{re.escape(str(joined))}:(\d+):(?:\n|\d+: (?:error|fatal|note: in instantiation))"
    )
    while len(sources) > 1:
        ends = join(sources, joined)
        quiet = ("-w", "-ferror-limit=0", "-fno-caret-diagnostics")
        result = run("clang++", "-fsyntax-only", *quiet, *flags, joined)
        if result.returncode == 0:
            break
        lines = map(int, blamed.findall(result.stderr))
        clashing = {bisect.bisect_left(ends, line) for line in lines} - {0}
        kept = [source for number, source in enumerate(sources) if number not in clashing]
        sources = kept if len(kept) < len(sources) else sources[:1]
    return sources


def check_alone(build: str, source: Path) -> bool:
    result = run("clang-tidy", "--quiet", "-p", build, source)
    if result.returncode != 0:
        print(result.stdout or result.stderr, end="", flush=True)
    return result.returncode == 0


def check_batch(build: str, sources: list[Path], shared_flags: tuple[str, ...]) -> bool:
    # One source's locals may shadow another's private names.
    flags = [*shared_flags, "-Wno-shadow", *{f"-iquote{source.parent}" for source in sources}]
    suspects = []
    with tempfile.TemporaryDirectory() as folder:
        joined = Path(folder, "joined.cpp")
        command = ("clang-tidy", "--quiet", "--config-file=.clang-tidy", str(joined), "--", *flags)
        while sources:
            group = join_compatible(sources, flags, joined)
            if len(group) == 1 or run(*command).returncode != 0:
                suspects += group
            sources = [source for source in sources if source not in group]
    verdicts = [check_alone(build, source) for source in suspects]
    return all(verdicts)


def main() -> int:
    build, *files = sys.argv[1:]
    commands = json.loads(Path(build, "compile_commands.json").read_text())
    flags = {Path(entry["file"]).resolve(): flags_of(entry["command"]) for entry in commands}
    by_flags = defaultdict(list)
    batches = []
    for source in sorted({Path(file).resolve() for file in files} & flags.keys()):
        if source.suffix == ".cpp":
            by_flags[flags[source]].append(source)
        else:
            batches.append([source])
    for sources in by_flags.values():
        batches += [sources[i : i + BATCH_SIZE] for i in range(0, len(sources), BATCH_SIZE)]
    batches.sort(key=len, reverse=True)
    with ThreadPoolExecutor(int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", "1"))) as pool:
        clean = list(pool.map(lambda batch: check_batch(build, batch, flags[batch[0]]), batches))
    return 0 if all(clean) else 1


if __name__ == "__main__":
    sys.exit(main())
