# SPDX-License-Identifier: Apache-2.0
"""The gates of tests/bench/figures.py, on a copy that has its own record."""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BENCH = Path(__file__).resolve().parents[1] / "bench"


def bench_row(instructions: int, stack: int = 1024, name: str = "tiny") -> str:
    return f"{name}\t{instructions}\t-\t-\t-\t{stack}\tgather\n"


def size_rows(fast: int, stack: int = 1024, vision: int = 32_768) -> str:
    five = f"five_small\t14000\t8\nfive_int8\t10000\t8\nfive_fast\t{fast}\t{stack}\n"
    return f"{five}vision_m55_i8\t{vision}\t8\n"


class FiguresTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copy(BENCH / "figures.py", self.folder)
        (self.folder / "ceilings.tsv").write_text("workload\tcortex-m0\ntiny\t500\n")

    def faults(self, target: str, rows: str, *arguments: str) -> str:
        """What it printed, or nothing if it passed."""
        path = self.folder / f"{target}.tsv"
        path.write_text(rows)
        command = [sys.executable, self.folder / "figures.py", path, *arguments]
        result = subprocess.run(command, capture_output=True, text=True)
        return result.stdout + result.stderr if result.returncode != 0 else ""

    def test_ceilings_hold_for_any_compiler_and_when_recording(self) -> None:
        cases = (
            ("size", size_rows(46_000), size_rows(46_001), "flash is 46001"),
            ("size", size_rows(46_000), size_rows(46_000, vision=32_769), "flash is 32769"),
            ("size", size_rows(46_000), size_rows(46_000, stack=1028), "stack is 1028"),
            ("cortex-m0", bench_row(500), bench_row(501), "instructions is 501"),
            ("cortex-m0", bench_row(500), bench_row(500, stack=1028), "stack is 1028"),
            ("cortex-m0", bench_row(500), bench_row(500, name="other"), "was not measured"),
        )
        for target, within, beyond, report in cases:
            for arguments in (["gcc 12"], ["gcc 14"], ["gcc 12", "--record"]):
                with self.subTest(report=report, arguments=arguments):
                    self.assertEqual(self.faults(target, within, "gcc 12", "--record"), "")
                    self.assertIn(report, self.faults(target, beyond, *arguments))

    def test_growth_counts_only_with_the_same_compiler(self) -> None:
        self.assertIn("no record", self.faults("cortex-m0", bench_row(100), "gcc 12"))
        self.faults("cortex-m0", bench_row(100), "gcc 12", "--record")
        self.assertEqual(self.faults("cortex-m0", bench_row(103), "gcc 12"), "")
        self.assertIn("grew from 100 to 104", self.faults("cortex-m0", bench_row(104), "gcc 12"))
        self.assertEqual(self.faults("cortex-m0", bench_row(104), "gcc 14"), "")
