# SPDX-License-Identifier: Apache-2.0
"""./dev and the shell functions behind it."""

import os
import pty
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PRELUDE = f"set -euo pipefail; for f in '{ROOT}'/tools/lib/*.sh; do source \"$f\"; done; "


class DevTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_here(
        self, *command: str | Path, stdin: int = subprocess.DEVNULL, **variables: str
    ) -> subprocess.CompletedProcess[str]:
        environment = {**os.environ, "root": str(self.folder), **variables}
        return subprocess.run(
            command, cwd=self.folder, env=environment, stdin=stdin, capture_output=True, text=True
        )

    def test_a_chain_of_symlinks_finds_the_checkout(self) -> None:
        (self.folder / "first").symlink_to(ROOT / "dev")
        (self.folder / "second").symlink_to("first")
        result = self.run_here("./second", "help")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("cortex-m55", result.stdout)

    def test_a_conformance_folder_without_cases_is_refused(self) -> None:
        result = self.run_here(ROOT / "dev", "test", "host", PLUCK_CONFORMANCE_DIRS="absent")
        self.assertEqual(result.returncode, 1)
        self.assertIn("no case files in", result.stderr)

    def install(self, answer: str | None) -> tuple[int, bool]:
        """With mock programs, as a user who is not root: the status, and whether sudo ran."""
        log = self.folder / "sudo.log"
        log.unlink(missing_ok=True)
        for name, body in {"id": "echo 1000", "sudo": f"touch '{log}'", "apt-get": "false"}.items():
            (self.folder / name).write_text(f"#!/bin/sh\n{body}\n")
            (self.folder / name).chmod(0o755)
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        self.addCleanup(os.close, terminal)
        os.write(keyboard, f"{answer}\n".encode())
        stdin = subprocess.DEVNULL if answer is None else terminal
        script = PRELUDE + "need absent-program:absent-package"
        path = f"{self.folder}:{os.environ['PATH']}"
        return self.run_here("bash", "-c", script, stdin=stdin, PATH=path).returncode, log.exists()

    def test_sudo_needs_a_yes_at_a_terminal(self) -> None:
        self.assertEqual(self.install("y"), (0, True))
        self.assertEqual(self.install("n"), (1, False))
        self.assertEqual(self.install(""), (1, False))
        self.assertEqual(self.install(None), (0, True))

    def test_lanes_lose_no_failure(self) -> None:
        script = """
            fails_midway() { false; true; }
            one() { step a true; step 'b c' labelled x fails_midway; step d true; }
            two() { step e true; }
            three() { false; step f true; }
            step first false
            side_by_side one two three
            finish_steps"""
        result = self.run_here("bash", "-c", PRELUDE + script)
        self.assertEqual(result.returncode, 1)
        self.assertEqual(
            result.stdout.splitlines(),
            ["failed: first", "failed: b c", "failed: three stopped early", "3 passed, 3 failed"],
        )
