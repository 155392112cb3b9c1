# SPDX-License-Identifier: Apache-2.0
"""Serves wheels.py from a process of its own: the wheel needs another Python, and may abort.

Usage: wheel_worker.py RUNTIME_LIBRARY REGISTERERS_LIBRARY
"""

import ctypes
import importlib
import os
import pickle
import sys
from pathlib import Path

ARENA_BYTES = 1 << 22
RESOURCE_VARIABLES = 16


def main() -> None:
    requests, results = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    # The package around this module takes seconds to import TensorFlow.
    sys.path.insert(0, str(Path(sys.argv[1]).parent))
    runtime = importlib.import_module("_runtime")
    for library in sys.argv[1:]:
        ctypes.CDLL(library, ctypes.RTLD_GLOBAL)
    config = runtime.PythonInterpreterConfig.kAllocationRecording
    while requests.peek(1):
        model, registerers, runs, output_count = pickle.load(requests)
        stage, outputs = "prepare", []
        try:
            interpreter = runtime.InterpreterWrapper(
                model, registerers, ARENA_BYTES, RESOURCE_VARIABLES, config, 0
            )
            stage = "invoke"
            for inputs in runs:
                for number, array in enumerate(inputs):
                    interpreter.SetInputTensor(array, number)
                interpreter.Invoke()
                outputs += [interpreter.GetOutputTensor(n) for n in range(output_count)]
            stage = ""
        except RuntimeError:
            pass
        pickle.dump((stage, outputs), results)
        results.flush()


if __name__ == "__main__":
    main()
