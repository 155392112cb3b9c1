# SPDX-License-Identifier: Apache-2.0
"""What the recorders share."""

import json
import subprocess
import tempfile
import textwrap
import wave
from collections.abc import Iterable
from pathlib import Path

import numpy as np


def write(path: str, credit: str, lines: Iterable[str]) -> None:
    heading = textwrap.wrap(f"Written by examples/record.py: {credit}", 97)
    text = "\n".join([*(f"// {line}" for line in heading), *lines])
    (Path(__file__).parent / path).write_text(text + "\n")


def array(declaration: str, items: Iterable[object]) -> list[str]:
    rows = [""]
    for item in items:
        text = json.dumps(item) + ","
        if len(rows[-1]) + len(text) > 100:
            rows.append("")
        rows[-1] += text
    return [f"{declaration} = {{", *rows, "};"]


def speak(sentence: str, words_per_minute: int) -> tuple[int, np.ndarray]:
    """The sampling rate and the samples of synthetic speech."""
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        voice = ["espeak-ng", "-v", "en-us", "-s", str(words_per_minute)]
        subprocess.run([*voice, "-w", file.name, sentence], check=True)
        with wave.open(file.name) as sound:
            return sound.getframerate(), np.frombuffer(sound.readframes(sound.getnframes()), "i2")
