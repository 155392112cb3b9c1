# SPDX-License-Identifier: Apache-2.0
"""Compares each kernel's flash from the ordinary library and from the drop-in.

Usage: compare_flash.py BUILD_FOLDER DROP_IN_LIBRARY
"""

import math
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "size"))
from measure import find_kernels, link, named_parts  # noqa: E402

# In one file the compiler inlines across sources, so the two are never quite equal.
KERNEL_LIMIT = 1.10
MEAN_LIMIT = 1.02


def main() -> int:
    build, library = (Path(argument).resolve() for argument in sys.argv[1:])
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        twin, image = Path(folder, build.name), Path(folder, "image")
        twin.mkdir()
        (twin / "tests").symlink_to(build / "tests")
        (twin / "libpluck.a").symlink_to(library)
        baseline = link(build, "empty", [], image)
        for name, symbols in find_kernels(build / "libpluck.a").items():
            symbols += named_parts(build / "libpluck.a", name)
            ordinary, joined = (link(b, "caller", symbols, image) - baseline for b in (build, twin))
            ratios.append(joined / ordinary)
            print(name, ordinary, joined, f"{ratios[-1]:.3f}", sep="\t", flush=True)
    mean = math.prod(ratios) ** (1 / len(ratios))
    print(f"{len(ratios)} kernels: from {min(ratios):.3f} to {max(ratios):.3f}, mean {mean:.3f}")
    return 0 if max(ratios) <= KERNEL_LIMIT and mean <= MEAN_LIMIT else 1


if __name__ == "__main__":
    sys.exit(main())
