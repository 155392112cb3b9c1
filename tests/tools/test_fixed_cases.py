# SPDX-License-Identifier: Apache-2.0
"""Size-first builds run only the case files, so every kernel needs a case there."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[2]


def find(pattern, files):
    return {name for path in files for name in re.findall(pattern, path.read_text(), re.MULTILINE)}


class FixedCases(unittest.TestCase):
    def test_every_kernel_has_one(self):
        kernels = find(r"^Error (\w+)_out\(", (ROOT / "kernels/include/pluck").rglob("*.h"))
        self.assertIn("gather", kernels)
        covered = find(r"^op (\w+)", (ROOT / "tests/kernels").rglob("*.cases"))
        self.assertEqual(kernels - covered, set())
