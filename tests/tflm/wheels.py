# SPDX-License-Identifier: Apache-2.0
"""Runs models in the interpreter of a TensorFlow Lite Micro wheel, with or without pluck."""

import pickle
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

HERE = Path(__file__).parent
BUILD = HERE.parents[1] / "build"
# The later wheel and the model, without their dependencies.
EXTRAS = BUILD / "tflm-packages"
PACKAGES = {"pinned": BUILD / "python/tflm/lib/python3.13/site-packages", "moved": EXTRAS}


@dataclass
class Outcome:
    # "prepare", "invoke", "crash", or empty.
    failure: str
    outputs: list[np.ndarray]
    log: str

    @property
    def kernels(self) -> list[str]:
        """Those of pluck that ran."""
        return re.findall(r"^kernel (\w+)", self.log, re.MULTILINE)


class Wheel:
    def __init__(self, version: str, build: str = "") -> None:
        self.version = version
        self.build = build or version
        self.log = tempfile.TemporaryFile("w+", errors="replace")  # noqa: SIM115
        self.start()

    def start(self) -> None:
        command: list[str | Path] = [
            BUILD / "python/tflm/bin/python",
            "-BP",
            HERE / "wheel_worker.py",
            PACKAGES[self.version] / "tflite_micro/python/tflite_micro/_runtime.so",
            BUILD / f"host/pluck_tflm_{self.build}.so",
        ]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=self.log)

    def close(self) -> None:
        self.process.communicate()
        self.log.close()

    def run(
        self, model: bytes, runs: list[list[np.ndarray]], outputs: int, registerer: str | None
    ) -> Outcome:
        """Invokes the model once for each list of inputs. A registerer is of registerers.cpp."""
        assert self.process.stdin and self.process.stdout
        self.log.seek(0)
        self.log.truncate()
        pickle.dump((model, [registerer] if registerer else [], runs, outputs), self.process.stdin)
        self.process.stdin.flush()
        try:
            failure, arrays = pickle.load(self.process.stdout)
        except EOFError:
            failure, arrays = "crash", []
            self.process.communicate()
            self.start()
        self.log.seek(0)
        return Outcome(failure, [np.asarray(each) for each in arrays], self.log.read())
