# SPDX-License-Identifier: Apache-2.0
"""Writes the C functions. Each converts its arguments and calls its C++ namesake."""

from collections import Counter
from collections.abc import Iterator

from c_headers import c_functions, c_helper
from model import (
    BUILTINS,
    Builtin,
    Enum,
    Header,
    Helper,
    Kernel,
    Prepared,
    Struct,
    Variable,
    types_within,
)

SHARED_CONVERSIONS = "kernels/bindings/c/generated/shared_conversions.h"

# Kernels refuse a zeroed view by themselves. Queries and constructors would take it for an empty
# one, so theirs are checked first.
CHECKED = {
    BUILTINS["TensorView"]: "checked({})",
    BUILTINS["OptionalInput"]: "checked_optional({})",
}


def from_c(variable: Variable, value: str, check_views: bool = False) -> str:
    kind = variable.type
    if isinstance(kind, Builtin):
        return (CHECKED.get(kind, kind.from_c) if check_views else kind.from_c).format(value)
    if isinstance(kind, Enum):
        return f"static_cast<{kind.cpp}>({value})"
    if isinstance(kind, Prepared):
        return f"*held<{kind.cpp}>({value})"
    if variable.by_pointer:
        return f"{value} != nullptr ? from_c(*{value}) : {kind.cpp}()"
    return f"from_c({value})"


def is_nonzero(variable: Variable, value: str) -> str:
    kind = variable.type
    if isinstance(kind, Struct):
        return " || ".join(is_given(kind, member, value) for member in kind.fields)
    return kind.is_nonzero.format(value) if isinstance(kind, Builtin) else f"{value} != 0"


def is_given(struct: Struct, member: Variable, value: str) -> str:
    nonzero = is_nonzero(member, f"{value}.{member.name}")
    if not struct.has_flag(member):
        return nonzero
    flag = f"{value}.has_{member.name}"
    return flag if struct.is_plain(member) else f"{flag} || {nonzero}"


def conversion(struct: Struct, linkage: str) -> Iterator[str]:
    yield f"{linkage} {struct.cpp} from_c(const {struct.c}& given) {{"
    if struct.constructed:
        values = (from_c(each, f"given.{each.name}", check_views=True) for each in struct.fields)
        yield f"return {{{', '.join(values)}}};"
    else:
        yield f"{struct.cpp} result;"
        for member in struct.fields:
            assignment = f"result.{member.name} = {from_c(member, f'given.{member.name}')};"
            if struct.has_flag(member):
                assignment = f"if ({is_given(struct, member, 'given')}) {{ {assignment} }}"
            yield assignment
        yield "return result;"
    yield "}\n"


def definitions(kernel: Kernel) -> Iterator[str]:
    for function, declaration in c_functions(kernel):
        is_query = function not in kernel.runs + kernel.stages
        arguments = ", ".join(from_c(each, each.name, is_query) for each in function.parameters)
        call = f"pluck::{function.name}({arguments})"
        yield f"{declaration} {{"
        if not is_query:
            context = function.parameters[0].name
            yield f"if (PLUCK_UNLIKELY({context} == nullptr)) return PLUCK_ERROR_INVALID_ARGUMENT;"
            for each in function.parameters:
                if isinstance(each.type, Prepared):
                    refusal = f'refuse_null_prepared({context}, "{kernel.name}")'
                    yield f"if (PLUCK_UNLIKELY({each.name} == nullptr)) return {refusal};"
        if kernel.shape_for_each_output and function in kernel.shapes:
            each_shape = ", ".join(f"to_c(shapes[{i}])" for i in range(len(kernel.outputs)))
            yield f"const auto shapes = {call};\nreturn {{{each_shape}}};"
        else:
            yield f"return to_c({call});"
        yield "}\n"


def to_c(variable: Variable, value: str) -> str:
    kind = variable.type
    if isinstance(kind, Struct):
        # With its flag set, a field counts even if the program then makes it zero.
        values = (
            "true, " * kind.has_flag(each) + to_c(each, f"{value}.{each.name}")
            for each in kind.fields
        )
        return f"{{{', '.join(values)}}}"
    if isinstance(kind, Builtin):
        return kind.to_c.format(value)
    return f"static_cast<{kind.c}>({value})"


def conversion_to_c(struct: Struct) -> Iterator[str]:
    yield f"static {struct.c} to_c(const {struct.cpp}& given) {{"
    yield f"return {to_c(Variable('', struct), 'given')};"
    yield "}\n"


def helper_definition(helper: Helper) -> Iterator[str]:
    arguments = ", ".join(from_c(each, each.name) for each in helper.parameters)
    yield f"{c_helper(helper)} {{"
    yield f"return to_c(pluck::{helper.name}({arguments}));"
    yield "}\n"


def structs_taken(header: Header) -> list[Struct]:
    """Those that the header's functions take, each after the structs among its fields."""
    functions = [*(f for kernel in header.kernels for f in kernel.functions), *header.helpers]
    types = dict.fromkeys(types_within([p for f in functions for p in f.parameters]))
    return [each for each in types if isinstance(each, Struct)]


def shared_structs(headers: list[Header]) -> list[Struct]:
    """Those that more than one source has to convert."""
    users = Counter(struct for header in headers for struct in structs_taken(header))
    return [struct for struct, count in users.items() if count > 1]


def shared_conversions(shared: list[Struct]) -> Iterator[str]:
    yield "#pragma once\n"
    for path in dict.fromkeys(struct.header for struct in shared):
        yield f"#include <pluck/c/{path}>\n#include <pluck/{path}>"
    yield '\n#include "kernels/bindings/c/bridge.h"\n'
    yield "namespace pluck::detail {\n"
    for struct in shared:
        yield from conversion(struct, "inline")
    yield "}  // namespace pluck::detail"


def source(header: Header, shared: list[Struct]) -> Iterator[str]:
    structs = structs_taken(header)
    yield f"#include <pluck/c/{header.path}>\n#include <pluck/{header.path}>\n"
    yield '#include "kernels/bindings/c/bridge.h"'
    if any(struct in shared for struct in structs):
        yield f'#include "{SHARED_CONVERSIONS}"'
    if any(kernel.stages for kernel in header.kernels):
        yield '#include "kernels/bindings/c/null_prepared.h"'
    yield ""
    yield "using namespace pluck::detail;\n"
    for struct in structs:
        if struct not in shared:
            yield from conversion(struct, "static")
    for kernel in header.kernels:
        yield from definitions(kernel)
    for result in dict.fromkeys(helper.result for helper in header.helpers):
        yield from conversion_to_c(result)
    for helper in header.helpers:
        yield from helper_definition(helper)
