# SPDX-License-Identifier: Apache-2.0
"""The project's own checks in `./dev lint`, on small trees that break their rules."""

import json
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def run_on_tree(files: dict[str, str], script: str, *arguments: str) -> tuple[int, str]:
    with tempfile.TemporaryDirectory() as folder:
        commands = []
        for name, text in files.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
            command = f"c++ -std=c++17 -o out.o -c {path}"
            commands.append({"directory": folder, "file": str(path), "command": command})
        Path(folder, "compile_commands.json").write_text(json.dumps(commands))
        shutil.copy(ROOT / ".clang-tidy", folder)
        words = [sys.executable, ROOT / "tools/lib" / script, *arguments]
        result = subprocess.run(words, cwd=folder, capture_output=True, text=True)
        return result.returncode, result.stdout + result.stderr


class SpdxTest(unittest.TestCase):
    def test_each_kind_of_source_needs_the_line(self) -> None:
        tag = "SPDX-License-Identifier: Apache-2.0"
        sources = {
            "a.cpp": ("", f"// {tag}\n"),
            "a.h.in": ("", f"// {tag}\n"),
            "CMakeLists.txt": ("", f"# {tag}\n"),
            "script": ("#!/bin/sh\n", f"# {tag}\n"),
        }
        for name, (start, line) in sources.items():
            self.assertEqual(run_on_tree({name: start + line}, "check_spdx.py", name), (0, ""))
            status, output = run_on_tree({name: start}, "check_spdx.py", name)
            self.assertEqual(status, 1)
            self.assertIn(tag, output)

    def test_other_files_and_the_first_release_need_none(self) -> None:
        files = dict.fromkeys(("a.md", "LICENSE", "tests/compatibility/main.cpp"), "text\n")
        self.assertEqual(run_on_tree(files, "check_spdx.py", *files), (0, ""))


class LayoutTest(unittest.TestCase):
    def check(self, files: dict[str, str], report: str = "") -> None:
        status, output = run_on_tree(files, "check_layers.py", *files)
        self.assertEqual(status, 1 if report else 0, output)
        self.assertIn(report, output)

    def test_includes_point_one_way(self) -> None:
        self.check({"kernels/heads/a.cpp": '#include "kernels/layout/b.h"'})
        self.check({"kernels/layout/a.cpp": '#include "kernels/heads/b.h"'}, "a layer below")

    def test_base_names_are_unique(self) -> None:
        self.check({"runtime/a.cpp": "", "kernels/heads/a.h": ""})
        self.check({"runtime/a.cpp": "", "kernels/heads/A.cpp": ""}, "the same base name")

    def test_folders_are_not_crowded(self) -> None:
        self.check({f"runtime/{number}.h": "" for number in range(24)})
        self.check({f"runtime/{number}.h": "" for number in range(25)}, "runtime has 25 files")
        self.check({f"runtime/include/pluck/{number}.h": "" for number in range(25)})

    def test_code_for_one_instruction_set_has_its_own_file(self) -> None:
        for code in ("vaddq_s8(a, b)", "__m256i a", "__usub8(a, b)", '__asm__ volatile(\n"nop")'):
            with self.subTest(code):
                for name in ("runtime/a.isa.h", "runtime/include/pluck/a_neon.h"):
                    self.check({name: code}, "belongs in")
                self.check({"runtime/a_neon.h": code, "platform/vector/a.h": code})
        self.check({"runtime/a.h": '__asm__("" : "+r"(a));  // As vaddq_s8 would.'})

    def test_only_portable_headers_are_read_together(self) -> None:
        files = dict.fromkeys(("runtime/a.h", "runtime/a_dsp.h"), "#pragma once")
        listing = run_on_tree(files, "check_layers.py", "--portable-headers")
        self.assertEqual(listing, (0, "runtime/a.h\n"))


class ClangTidyTest(unittest.TestCase):
    def test_joining_sources_hides_no_finding_and_adds_none(self) -> None:
        clean = "#include <stddef.h>\nnamespace {\nint %s;\n}\n"
        files = {"a.cpp": clean % "same", "b.cpp": clean % "same", "c.cpp": clean % "other"}
        self.assertEqual(run_on_tree(files, "run_clang_tidy.py", ".", *files), (0, ""))
        for name in files:
            for fault in ("int* pointer = 0;", "does not compile;"):
                faulty = {**files, name: files[name] + fault}
                status, output = run_on_tree(faulty, "run_clang_tidy.py", ".", *files)
                self.assertEqual(status, 1)
                self.assertIn(f"{name}:5:", output)
