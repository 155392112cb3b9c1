# SPDX-License-Identifier: Apache-2.0
"""Serves tflm.py from a process of its own: the wheel needs another Python, and may abort."""

import os
import pickle

from tflite_micro.python.tflite_micro.runtime import Interpreter

ARENA_BYTES = 1 << 22


def main() -> None:
    # TFLM prints its messages to stdout, so the results get that pipe to themselves.
    requests, results = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    while requests.peek(1):
        model, inputs = pickle.load(requests)
        interpreter = Interpreter.from_bytes(model, arena_size=ARENA_BYTES)
        for number, array in enumerate(inputs):
            interpreter.set_input(array, number)
        interpreter.invoke()
        pickle.dump(interpreter.get_output(0), results)
        results.flush()


if __name__ == "__main__":
    main()
