# SPDX-License-Identifier: Apache-2.0
"""Writes the tables of docs/arithmetic.md that are marked with a header's name."""

import re
from collections.abc import Iterator

from model import Header, Kernel, Struct, leaves

TABLE = re.compile(r"(<!-- `./dev generate` writes this table from (\S+) -->\n).*?\n\n", re.DOTALL)
HEADINGS = "| Kernel | Inputs → outputs | Attributes | Result |\n|---|---|---|---|\n"


def names(kernel: Kernel, role: str) -> Iterator[str]:
    for each in kernel.parameters_by_name:
        if each.role != role:
            continue
        if isinstance(each.type, Struct) and each.default is not None:
            yield from ("_".join(path) + "?" for path, _, _ in leaves(each.type))
        else:
            yield each.name + ("?" if each.may_be_absent else "")


def row(kernel: Kernel) -> str:
    """Its result is the first sentence of its comment."""
    inputs, outputs, attributes = (
        ", ".join(names(kernel, role)) for role in ("input", "output", "attribute")
    )
    result = " ".join(kernel.runs[0].doc.split()).split(". ")[0].removesuffix(".")
    return f"| `{kernel.name}` | {inputs} → {outputs} | {attributes} | {result} |\n"


def with_tables(page: str, headers: list[Header]) -> str:
    kernels = {header.path: header.kernels for header in headers}
    return TABLE.sub(lambda m: m[1] + HEADINGS + "".join(map(row, kernels[m[2]])) + "\n", page)
