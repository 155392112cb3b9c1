# SPDX-License-Identifier: Apache-2.0
import importlib
from pathlib import Path

import pluck
from choices import COMPARED


def test_every_kernel_is_compared_with_a_framework():
    for path in Path(__file__).parent.glob("test_*.py"):
        importlib.import_module(path.stem)
    assert set(pluck.kernel_names()) - COMPARED == set()
