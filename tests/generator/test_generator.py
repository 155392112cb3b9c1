# SPDX-License-Identifier: Apache-2.0
"""Runs the generator on probe.h in a tree of its own, and then what it wrote."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
INCLUDE = Path("kernels/include/pluck")
PROBE = (HERE / "probe.h").read_text()

DEFAULTS = (
    "data=5 extra=0 scale=1 axis=3 spare=0 "
    "wrap=1 alpha=0.25 low=-1 edge=1 stride=2 axes=-1 table=1,0 count=0"
)
GIVEN = (
    "data=5 extra=1 scale=0.5 axis=3 spare=1 "
    "wrap=1 alpha=2 low=4 edge=1 stride=8 axes=2 table=1,6 count=9"
)
FLAGGED_ZEROS = (
    "data=5 extra=0 scale=1 axis=3 spare=0 "
    "wrap=0 alpha=0 low=0 edge=0 stride=2 axes=0 table=1,0 count=0"
)


class GeneratorTest(unittest.TestCase):
    def setUp(self) -> None:
        self.tree = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(ROOT / INCLUDE, self.tree / INCLUDE)
        shutil.copy(ROOT / ".clang-format", self.tree)
        (self.tree / INCLUDE / "pluck.h").write_text("#pragma once\n#include <pluck/probe.h>\n")
        (self.tree / "docs").mkdir()
        (self.tree / "docs/arithmetic.md").write_text(
            "<!-- `./dev generate` writes this table from probe.h -->\n| Old |\n\nThe rest.\n"
        )

    def run_in_tree(self, *command: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run(command, cwd=self.tree, capture_output=True, text=True, check=False)

    def generate(self, header: str, *options: str) -> subprocess.CompletedProcess[str]:
        (self.tree / INCLUDE / "probe.h").write_text(header)
        script = ROOT / "tools/lib/bindings/generate.py"
        return self.run_in_tree(sys.executable, "-B", script, *options)

    def assert_succeeded(self, result: subprocess.CompletedProcess[str]) -> None:
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_the_manual_gets_a_row_for_each_kernel(self) -> None:
        self.assert_succeeded(self.generate(PROBE))
        *_, probe, fill, _, rest = (self.tree / "docs/arithmetic.md").read_text().splitlines()
        self.assertRegex(probe, r"^\| `probe` \| data, extra\? → out, spare\? \| .*axis, alpha\?")
        self.assertTrue(fill.startswith("| `fill` |"))
        self.assertEqual(rest, "The rest.")

    def test_arguments_arrive(self) -> None:
        self.assert_succeeded(self.generate(PROBE))
        folders = ".", INCLUDE.parent, ROOT, ROOT / "platform/include", ROOT / "runtime/include"
        flags = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", *(f"-I{each}" for each in folders)]
        sources = [HERE / "probe_program.inc", *self.tree.glob("kernels/**/*.cpp")]
        library = os.environ["PLUCK_LIBRARY"]
        compile_cpp = "g++", "-std=c++17", *flags, "-xc++", *sources, "-xnone", library
        self.assert_succeeded(self.run_in_tree(*compile_cpp))
        (self.tree / "named.c").write_text(
            "#include <pluck/pluck_c.h>\n"
            "int f(void) { return PLUCK_PROBE_OPTIONS(.axes = PLUCK_LIST(1, 2)).has_axes; }\n"
        )
        self.assert_succeeded(self.run_in_tree("gcc", "-std=c99", *flags, "-c", "named.c"))
        self.assertEqual(
            self.run_in_tree("./a.out").stdout.splitlines(),
            [
                "probe: data extra? data_scale? data_zero_point? axis alpha? low? edge? stride? "
                "axes? table_scale? table_zero_point? count? wrap_negative? out_of_range? "
                "out=0 spare?=3",
                "fill: length# wrap_negative? out_of_range? out=0",
                *(DEFAULTS, GIVEN, FLAGGED_ZEROS, "shape 3", "fill 4", "fill 4 wrap=1"),
                *(DEFAULTS, GIVEN, "fill 4 wrap=0"),
            ],
        )
        contract = "gives PLUCK_ERROR_INVALID_ARGUMENT for PLUCK_EDGE_CONSTANT."
        in_c = (self.tree / INCLUDE / "c/probe.h").read_text()
        self.assertIn(contract, in_c)
        self.assertIn("Identifier: Apache-2.0\n/// @file\n/// Kernels made", in_c)
        self.assertIn("In place: `spare` may be the same tensor as `data` or `extra`.", in_c)

    def test_a_struct_of_two_headers_is_converted_once(self) -> None:
        (self.tree / INCLUDE / "pluck.h").write_text(
            "#pragma once\n#include <pluck/gather.h>\n#include <pluck/probe.h>\n"
        )
        self.assert_succeeded(self.generate(PROBE))
        files = (self.tree / "kernels/bindings/c/generated").iterdir()
        texts = {path.name: path.read_text() for path in files}
        for struct, place in (("index", "shared_conversions.h"), ("probe", "c_probe.cpp")):
            definition = f"from_c(const pluck_{struct}_options& given)"
            self.assertEqual([name for name in texts if definition in texts[name]], [place])

    def test_check_reports_and_writes_nothing(self) -> None:
        self.assertIn("c/gather.h is out of date", self.generate(PROBE, "--check").stderr)
        self.assertFalse((self.tree / INCLUDE / "c/probe.h").exists())
        self.assert_succeeded(self.generate(PROBE))
        self.assertFalse((self.tree / INCLUDE / "c/gather.h").exists())
        self.assert_succeeded(self.generate(PROBE, "--check"))
        changed = self.generate(PROBE.replace("0.25F", "0.5F"), "--check")
        self.assertEqual(changed.returncode, 1)
        self.assertIn("c/probe.h is out of date", changed.stderr)

    def test_refuses_what_it_cannot_bind(self) -> None:
        for old, new, message in (
            ("int count = 0;", "int count;", "the field count needs a default"),
            ("int count = 0;", "long count = 0;", "the type long is not among"),
            ("int count = 0;", "int axis = 0;", "two attributes are called axis"),
            ("constant, reflect", "constant = 1, reflect", "whose values count from 0"),
            ("@in_place spare", "@inplace spare", "cannot read the tag"),
            ("data, extra\n", "data, other\n", "a tag names other"),
            ("@size length", "`out` may be `data` itself.", "add a line like `@in_place"),
            ("Shape, 2", "Shape, 3", "one for each output"),
            ("data, int axis);", "data, int along);", "along must be a parameter of probe_out"),
            ("data, int axis);", "data, int axis = 0);", "belongs in an options struct"),
            ("fill_scratch", "other_scratch", "fill_scratch must be declared"),
            ("const IndexOptions& options)", "int more)", "must add an options struct"),
        ):
            with self.subTest(message):
                self.assertIn(old, PROBE)
                result = self.generate(PROBE.replace(old, new))
                self.assertEqual(result.returncode, 1)
                self.assertIn(message, result.stderr)


if __name__ == "__main__":
    unittest.main()
