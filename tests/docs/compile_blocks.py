# SPDX-License-Identifier: Apache-2.0
"""Compiles every ```cpp and ```c block of the given Markdown files.

A block is either declarations or the body of a function. It may use pluck's umbrella header and
the common standard ones without including them, and what the page's earlier blocks declared. What
else it needs goes in a comment on the lines before it: `<!-- given: pluck::TensorView scores; -->`.
A block that needs another project's headers is marked ```c++, and is not compiled.
A block after `<!-- file: NAME -->` is a whole file: it gets no help, but may include the others.
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

BLOCK = re.compile(
    r"(?:<!-- (?:given:(?P<given>(?:(?!-->).)*)|file: (?P<file>\S+) )-->\s*)?"
    r"^ *```(?P<language>cpp|c)\n(?P<code>.*?)^ *```",
    re.MULTILINE | re.DOTALL,
)
INCLUDE = re.compile(r"^ *#include.*$", re.MULTILINE)
FOLDERS = [".", "toolchains/board", *map(str, Path().glob("[!b.]*/**/include"))]
FLAGS = ["-fsyntax-only", "-Wall", "-Wextra", "-Werror", "-Wno-unused", "-Wno-unused-parameter"]
COMPILERS = {"cpp": ["g++", "-xc++", "-std=c++17"], "c": ["gcc", "-xc", "-std=c99"]}
PRELUDES = {
    "cpp": "#include <pluck/pluck.h>\n#include <cstdint>\n#include <cstdio>\n",
    "c": "#include <pluck/pluck_c.h>\n#include <stdint.h>\n#include <stdio.h>\n",
}


def compile_source(language: str, source: str, *flags: str) -> str:
    command = [*COMPILERS[language], *FLAGS, *(f"-I{folder}" for folder in FOLDERS), *flags, "-"]
    result = subprocess.run(command, input=source, capture_output=True, text=True, check=False)
    return "" if result.returncode == 0 else result.stderr


def diagnostics(language: str, declarations: str, statements: str) -> str:
    includes = "\n".join(INCLUDE.findall(statements))
    body = INCLUDE.sub("", statements)
    source = f"{PRELUDES[language]}{includes}\n{declarations}\nvoid block(void) {{\n{body}\n}}\n"
    return compile_source(language, source)


def check_page(page: Path, files: Path) -> Iterator[str]:
    """For each block, the errors of the reading that has the fewest; empty if one compiles."""
    text = page.read_text()
    earlier = dict.fromkeys(COMPILERS, ("", ""))
    for block in BLOCK.finditer(text):
        language = block["language"]
        line = text.count("\n", 0, block.start("code")) + 1
        code = f'{block["given"] or ""}\n#line {line} "{page}"\n{block["code"]}'
        if block["file"]:
            (files / block["file"]).write_text(code)
            yield compile_source(language, code, f"-I{files}")
            continue
        declarations, statements = earlier[language]
        readings = [
            (declarations, statements + code),
            (declarations + code, statements),
            ("", code),
            (code, ""),
        ]
        reports = []
        for reading in dict.fromkeys(readings):
            reports.append(diagnostics(language, *reading))
            if not reports[-1]:
                earlier[language] = reading
                break
        yield min(reports, key=lambda report: report.count("error"))


def main() -> int:
    with tempfile.TemporaryDirectory() as files:
        reports = [each for page in sys.argv[1:] for each in check_page(Path(page), Path(files))]
    failures = [report for report in reports if report]
    print(*failures, f"{len(reports) - len(failures)} passed, {len(failures)} failed", sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
