# SPDX-License-Identifier: Apache-2.0
"""Writes the lists through which tests/support/c_harness.cpp makes a by-name call in C."""

from collections.abc import Iterator

from model import Header, Struct, all_kernels, leaves


def visitor(struct: Struct) -> Iterator[str]:
    yield f"template <class Visit> void visit_fields({struct.c}& options, Visit& visit) {{"
    yield f"options = {struct.c.upper()}_INIT;"
    for path, owner, leaf in leaves(struct):
        flag = ".".join([*path[:-1], f"has_{leaf.name}"])
        flags = f", options.{flag}" if owner.has_flag(leaf) else ""
        yield f'visit("{"_".join(path)}", options.{".".join(path)}{flags});'
    yield "}\n"


def header(headers: list[Header]) -> Iterator[str]:
    kernels = all_kernels(headers)
    yield "#pragma once\n\n#include <pluck/pluck_c.h>\n\nnamespace pluck::test {\n"
    yield "// `visit_fields` sets `options` to its defaults. It then calls `visit(name, field)` for"
    yield "// each attribute, or `visit(name, field, flag)` for one that has a flag.\n"
    parameters = (each for kernel in kernels for each in kernel.runs[-1].parameters)
    for struct in dict.fromkeys(each.type for each in parameters if each.by_pointer):
        assert isinstance(struct, Struct)
        yield from visitor(struct)
    yield "// Calls `visit(name, out, shape, scratch)` with each kernel's C functions."
    yield "template <class Visit> void visit_c_kernels(Visit visit) {"
    for kernel in kernels:
        names = (group[-1].c_name for group in (kernel.runs, kernel.shapes, kernel.scratches))
        yield f'visit("{kernel.name}", {", ".join(names)});'
    yield "}\n\n}  // namespace pluck::test"
