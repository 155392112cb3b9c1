# SPDX-License-Identifier: Apache-2.0
"""The gate of the swept benchmark, on a copy that has its own record, and its cycle estimate."""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SWEEP = Path(__file__).resolve().parents[1] / "bench/sweep"
sys.path.insert(0, str(SWEEP))
from cycles import Image  # noqa: E402


def rows(*instructions: int, stack: int = 1024, cycles: int = 1000) -> str:
    """Each beside a plain loop of 1,000 instructions, which allows 1,600."""
    return "".join(
        f"row{i}\t1.00\t{count}\t1000\t{cycles}\t1000\t{stack}\tcall\n"
        for i, count in enumerate(instructions)
    )


class GateTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(SWEEP, self.folder / "sweep")
        (self.folder / "recorded").mkdir()
        self.assertEqual(self.faults(rows(1000, 1000, 3000), "gcc 12", "--record"), "")

    def faults(self, text: str, *arguments: str) -> str:
        path = self.folder / "sweep-cortex-m4.tsv"
        path.write_text(text)
        command = [sys.executable, self.folder / "sweep/gate.py", path, *arguments]
        result = subprocess.run(command, capture_output=True, text=True)
        return result.stdout + result.stderr if result.returncode != 0 else ""

    def test_the_mean_may_not_fall(self) -> None:
        self.assertIn("instructions fell", self.faults(rows(1100, 1100, 3000), "gcc 12"))
        self.assertEqual(self.faults(rows(1100, 1100, 3000), "gcc 14"), "")
        self.assertIn("cycles fell", self.faults(rows(1000, 1000, 3000, cycles=1100), "gcc 12"))

    def test_a_better_mean_does_not_excuse_a_row(self) -> None:
        self.assertEqual(self.faults(rows(100, 1600, 3000), "gcc 12"), "")
        self.assertIn("row1 takes 1.06", self.faults(rows(100, 1700, 3000), "gcc 12"))
        self.assertIn("row2 takes 2.00", self.faults(rows(100, 1000, 3200), "gcc 12"))
        self.assertIn("stack is 1028", self.faults(rows(1000, 1000, 3000, stack=1028), "gcc 12"))


class CyclesTest(unittest.TestCase):
    def test_costly_instructions(self) -> None:
        cycles = {
            "adds\tr0, #1": 1,
            "vmul.f32\ts0, s0, s1": 1,
            "vdiv.f32\ts0, s0, s1": 14,
            "ldmia\tr1!, {r2, r3, r4, r5}": 4,
            "vpush\t{d8-d9}": 4,
            "vldrb.u8\tq0, [r0], #16": 2,
            "vldrb.u8\tq0, [r0, q1]": 16,
            "vstrb.32\tq0, [r0, q1]": 4,
            "vldrwt.u32\tq0, [r0, q1, uxtw #2]": 4,
        }
        self.assertEqual({text: Image.cycles_of(text) for text in cycles}, cycles)
