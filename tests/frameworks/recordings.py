# SPDX-License-Identifier: Apache-2.0
"""Reads the outputs of real models that examples/record.py recorded."""

import json
import re
from pathlib import Path
from typing import Any

import numpy as np


def recording(example: str) -> dict[str, Any]:
    """The constants of an example's scores.inc, by name; kScores as an int8 array."""
    text = (Path(__file__).parents[2] / "examples" / example / "scores.inc").read_text()
    values: dict[str, Any] = {}
    for name, items in re.findall(r"(k\w+)\[.*\] = \{\n((?:.+\n)+?)\};", text):
        values[name] = json.loads(f"[{items.rstrip().rstrip(',')}]")
    for name, number in re.findall(r"(k\w+) = ([\d.]+)", text):
        values[name] = json.loads(number)
    values["kScores"] = np.array(values["kScores"], np.int8)
    return values
