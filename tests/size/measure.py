# SPDX-License-Identifier: Apache-2.0
"""Prints `name<TAB>flash bytes<TAB>stack bytes` for kernels of a Cortex-M4F or M55 library.

Flash is the code and constants of an image that makes a context and views and holds the kernels,
after --gc-sections, less an empty image. It includes the C library's mem* functions and libgcc.
"""

import argparse
import re
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from call_graph import CallGraph, Chain, binutil, depth
from pointer_types import PointerTypes

LINK = "-mthumb -mfloat-abi=hard -nostartfiles --specs=nano.specs"
LINK += " -Wl,--gc-sections,--emit-relocs,--entry=entry,--undefined=entry"
KERNEL = re.compile(
    r"pluck::(?:max_rank_\d+::)?(?!call_kernel)(\w+?)(?:_out|_prepare|_run)?\(pluck::KernelContext&"
)
# These kernels link only the parts that a program names, whose symbols end so.
PARTS = {"frame_to_tensor": "reader", "planes_to_tensor": "reader", "detect_objects": "decoder"}


def find_kernels(library: Path) -> dict[str, list[str]]:
    """The symbols of each public function that takes a context, by kernel name."""
    listing = binutil("nm", "--portability", "--extern-only", "--defined-only", library)
    symbols = re.findall(r"^(\S+) T ", listing, re.MULTILINE)
    kernels = defaultdict(list)
    for symbol, name in zip(symbols, binutil("c++filt", *symbols).splitlines(), strict=True):
        if match := KERNEL.match(name):
            kernels[match[1]].append(symbol)
    return dict(sorted(kernels.items()))


def named_parts(library: Path, name: str) -> list[str]:
    """The pixel formats or box codings to link: one for `frame_to_tensor:rgb565`, or else all."""
    kernel, _, chosen = name.partition(":")
    if kernel not in PARTS and not chosen:
        return []
    listing = binutil("nm", "--portability", "--extern-only", "--defined-only", library)
    found = re.findall(rf"^(pluck_detail_(\w+)_{PARTS.get(kernel)}) ", listing, re.MULTILINE)
    symbols = {part: symbol for symbol, part in found}
    if chosen and chosen not in symbols:
        sys.exit(f"{kernel} has no '{chosen}'. Choose from: {' '.join(symbols)}")
    return [symbols[chosen]] if chosen else list(symbols.values())


def link(build: Path, caller: str, symbols: list[str], image: Path) -> int:
    """Links `image` and returns its flash bytes."""
    libraries = [build / f"tests/size/libpluck_size_{caller}.a", build / "libpluck.a"]
    required = [f"-Wl,--require-defined={symbol}" for symbol in symbols]
    core = "-mcpu=cortex-m55" if "m55" in build.name else "-mcpu=cortex-m4"
    binutil("gcc", core, *LINK.split(), *required, *libraries, "-o", image)
    text, data = binutil("size", image).splitlines()[1].split()[:2]
    return int(text) + int(data)


def explain(image: Path, deepest: Chain) -> None:
    """Lists the image's symbols by size, and the deepest chain of calls."""
    listing = binutil("nm", "--demangle", "--size-sort", "--reverse-sort", "--radix=d", image)
    for line in listing.splitlines():
        size, _, name = line.split(maxsplit=2)
        print(f"  flash {int(size):6}  {name[:160]}", file=sys.stderr)
    for function in deepest:
        print(f"  stack {function.frame:6}  {function.name[:160]}", file=sys.stderr)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the preset's build folder")
    parser.add_argument("kernels", nargs="*", help="by default, all")
    parser.add_argument("--together", metavar="ROW", help="measure the kernels as one row")
    parser.add_argument("--suffix", default="", help="for the names of the rows")
    parser.add_argument("--explain", action="store_true", help="say where the bytes go")
    options = parser.parse_intermixed_args()

    library = options.build / "libpluck.a"
    kernels = find_kernels(library)
    names = options.kernels or list(kernels)
    if missing := [name for name in names if name.partition(":")[0] not in kernels]:
        sys.exit(f"no such kernel: {' '.join(missing)}. Choose from: {' '.join(kernels)}")
    rows = {options.together: names} if options.together else {name: [name] for name in names}

    functions = {name: kernels[name.partition(":")[0]] for name in names}
    linked = {name: functions[name] + named_parts(library, name) for name in names}

    types = PointerTypes(options.build)
    with tempfile.TemporaryDirectory() as folder:
        image = Path(folder, "image")
        baseline = link(options.build, "empty", [], image)
        for row, members in rows.items():
            # Each kernel's stack is bounded alone: it calls through no other kernel's pointers.
            chains = []
            for name in members:
                flash = link(options.build, "caller", linked[name], image)
                chains.append(CallGraph(image, types).deepest_chain(functions[name]))
            if len(members) > 1:
                symbols = [symbol for name in members for symbol in linked[name]]
                flash = link(options.build, "caller", symbols, image)
            deepest = max(chains, key=depth)
            print(row + options.suffix, flash - baseline, depth(deepest), sep="\t", flush=True)
            if options.explain:
                explain(image, deepest)
    return 0


if __name__ == "__main__":
    sys.exit(main())
