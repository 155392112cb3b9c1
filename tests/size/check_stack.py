# SPDX-License-Identifier: Apache-2.0
"""Fails if a benchmark overwrote more of a painted stack than its kernel's computed bound.

Usage: check_stack.py SIZE_ROWS BENCH_ROWS
"""

import sys
from pathlib import Path

# The painted figure includes the frame of the benchmark's own function, with its options struct.
CALLER_BYTES = 64
# These also build lists there, or optional inputs, which have room for a view.
LIST_BYTES = {"index": 112, "index_put": 112, "nms": 192, "ctc": 192}
LIST_BYTES |= {"quantize_per_axis": 224, "dequantize_per_axis": 224}
LIST_BYTES |= {"pad": 112, "rms_norm": 112, "layer_norm": 224}
LIST_BYTES |= {"pose": 160, "movenet": 48}
# These build a model, a geometry and a list of tensors.
LIST_BYTES |= {"detect_objects": 176, "instance_masks": 176}


def main() -> int:
    size, bench = (
        [row.split("\t") for row in Path(path).read_text().splitlines()] for path in sys.argv[1:]
    )
    if not bench:
        sys.exit("there are no benchmark rows to check")
    bounds = {name: int(stack) for name, _, stack in size}
    faults = [
        f"{workload} used {stack} bytes of stack, but the bound of {kernel} is {bounds[kernel]}"
        for workload, *_, stack, kernel in bench
        if int(stack) > bounds[kernel] + CALLER_BYTES + LIST_BYTES.get(kernel, 0)
    ]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
