# SPDX-License-Identifier: Apache-2.0
"""Records what real models say, as arrays for the examples and tests/frameworks.

Usage: record.py [label_map] [classify] [ctc] [sample] [camera] [wake_word]

The first four need torch, timm, transformers, scikit-image and SciPy, and download their models
from Hugging Face. The last two run in build/python/pipelines, which `./dev test pipelines` makes.
Speech needs espeak-ng. Each recording starts with the credit for its model and input.
"""

import importlib
import sys

# Imported only on demand, since each needs other packages.
MODULES = dict.fromkeys(["label_map", "classify", "ctc", "sample"], "record_hub_models")
MODULES |= dict.fromkeys(["camera", "wake_word"], "record_pipelines")

if __name__ == "__main__":
    for wanted in sys.argv[1:] or MODULES:
        getattr(importlib.import_module(MODULES[wanted]), wanted)()
