# SPDX-License-Identifier: Apache-2.0
"""Writes the public C headers."""

import re
import textwrap
from collections.abc import Iterator

import released
from model import (
    Builtin,
    DeclarationError,
    Enum,
    Function,
    Header,
    Helper,
    Kernel,
    Prepared,
    Struct,
    Type,
    Variable,
    all_kernels,
    snake_case,
    types_bound,
    types_used,
)

# As many as PLUCK_DETAIL_MARK_EACH takes, in <pluck/c/options.h>.
MAX_NAMED_FIELDS = 20
# A sign stays with the word before it, since at the start of a line it would begin a list.
UNBROKEN = re.compile(r"`[^`]*`|\[[^][]*[])]| [-+*](?= )")


def c_spellings(headers: list[Header], error_header: str) -> dict[str, str]:
    """What a contract's C++ names, in their backticks, become in C."""
    spellings = {"`none`": "NULL", "`all_axes`": "PLUCK_ALL_AXES"}
    spellings["`Tensor::room`"] = "`pluck_tensor_room`"
    for code in re.findall(r"PLUCK_ERROR_(\w+),?  ", error_header):
        spellings[f"`{code.lower()}`"] = f"PLUCK_ERROR_{code}"
    for kernel in all_kernels(headers):
        spellings |= {f"`{each.name}`": f"`pluck_{each.name}`" for each in kernel.functions}
    for header in headers:
        spellings |= {f"`{each.name}`": f"`{each.c_name}`" for each in header.helpers}
    for each in types_bound(headers):
        spellings[f"`{each.name}`"] = f"`{each.c}`"
        if isinstance(each, Enum):
            spellings |= {f"`{each.name}::{value}`": each.constant(value) for value in each.values}
    return spellings


def c_functions(kernel: Kernel) -> Iterator[tuple[Function, str]]:
    """Each function with its C declaration."""
    results = "pluck_error", kernel.c_shapes, "pluck_scratch_size", "pluck_error"
    groups = kernel.runs, kernel.shapes, kernel.scratches, kernel.stages
    for result, group in zip(results, groups, strict=True):
        for function in group:
            parameters = ", ".join(map(c_parameter, function.parameters))
            yield function, f"{result} {function.c_name}({parameters or 'void'})"


def c_helper(helper: Helper) -> str:
    parameters = ", ".join(map(c_parameter, helper.parameters))
    return f"{helper.result.c} {helper.c_name}({parameters or 'void'})"


def c_variable(variable: Variable) -> str:
    return f"{variable.type.c} {variable.name}"


def c_parameter(variable: Variable) -> str:
    if variable.by_pointer or isinstance(variable.type, Prepared):
        return f"{'' if variable.is_filled else 'const '}{variable.type.c}* {variable.name}"
    return c_variable(variable)


def c_zero(kind: Type) -> str:
    if isinstance(kind, Prepared):
        return "{{0}}"
    if isinstance(kind, Struct):
        flags = (["false"] * kind.has_flag(each) + [c_zero(each.type)] for each in kind.fields)
        return "{" + ", ".join(value for values in flags for value in values) + "}"
    return kind.constant(next(iter(kind.values))) if isinstance(kind, Enum) else kind.zero


def c_default(member: Variable) -> str:
    if isinstance(member.type, Struct):
        return f"{member.type.c.upper()}_INIT"
    if member.default is None or member.is_zero_in_c:
        return c_zero(member.type)
    if isinstance(member.type, Enum):
        return member.type.constant(member.default.rpartition(":")[2])
    return member.default


def listed(names: list[str], conjunction: str) -> str:
    *others, last = (f"`{name}`" for name in names)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def wrapped(paragraph: str, width: int) -> str:
    """Tables and code stay as they are. No line breaks within backticks or a shape."""
    if paragraph.startswith(("|", " ")):
        return paragraph
    items = []
    for item in re.split(r"\n(?=- )", paragraph):
        text = UNBROKEN.sub(lambda found: found[0].replace(" ", "\0"), " ".join(item.split()))
        indent = "  " if item.startswith("- ") else ""
        items.append(textwrap.fill(text, width, subsequent_indent=indent, break_on_hyphens=False))
    return "\n".join(items).replace("\0", " ")


class HeaderWriter:
    def __init__(self, header: Header, spellings: dict[str, str]) -> None:
        self.header = header
        self.spellings = spellings

    def comment(self, text: str, start: str = "///") -> list[str]:
        """`text` in C's names, wrapped again."""
        text = re.sub(r"`[\w:]+`", lambda name: self.spellings.get(name[0], name[0]), text)
        paragraphs = (wrapped(each, 99 - len(start)) for each in text.split("\n\n"))
        return [f"{start} {line}".rstrip() for line in "\n\n".join(paragraphs).splitlines()]

    def enum(self, enum: Enum) -> Iterator[str]:
        yield from self.comment(enum.doc)
        yield f"typedef uint8_t {enum.c};\nenum {{"
        for value, doc in enum.values.items():
            yield from self.comment(doc, "  ///")
            yield f"{enum.constant(value)},"
        yield "};\n"

    def field(self, struct: Struct, member: Variable) -> Iterator[str]:
        if struct.has_flag(member):
            if struct.is_plain(member):
                yield f"/// If false, `{member.name}` is ignored."
            else:
                yield f"/// If false, a `{member.name}` that is all zeros is treated as not set."
            yield f"bool has_{member.name};"
        doc = member.doc
        if member.default and not member.is_zero_in_c:
            doc = f"{doc} The default is {c_default(member)}.".strip()
        yield from self.comment(doc, "  ///")
        yield f"{c_variable(member)};"

    def struct(self, struct: Struct) -> Iterator[str]:
        macro = struct.c.upper()
        yield from self.comment(struct.doc)
        yield f"typedef struct {struct.c} {{"
        for member in struct.fields:
            yield from self.field(struct, member)
        yield f"}} {struct.c};"
        if struct.name in released.POSITIONAL_MACROS:
            names = [member.name for member in struct.fields]
            values = f"{{({'), ('.join(names)})}}"
            yield f"/// Creates a `{struct.c}` from all its fields."
            yield f"#define {macro}({', '.join(names)}) (PLUCK_DETAIL_LITERAL({struct.c}){values})"
        elif not struct.constructed:
            yield (
                "/// Sets the named fields, and gives the others their defaults."
                " See `<pluck/c/options.h>`."
            )
            name = snake_case(struct.name)
            yield f"#define {macro}(...) PLUCK_DETAIL_OPTIONS({name}, __VA_ARGS__)"
        if not struct.constructed:
            defaults = (
                f"false, {c_zero(member.type)}" if struct.has_flag(member) else c_default(member)
                for member in struct.fields
            )
            yield "/// An initializer that gives every field its default."
            yield f"#define {macro}_INIT {{{', '.join(defaults)}}}"
        yield ""

    def declared(self, kind: Enum | Struct | Prepared) -> Iterator[str]:
        if isinstance(kind, Prepared):
            yield from self.comment(kind.doc)
            yield f"typedef struct {kind.c} {{ uint32_t words[{kind.length}]; }} {kind.c};\n"
        else:
            yield from self.enum(kind) if isinstance(kind, Enum) else self.struct(kind)

    def shapes(self, kernel: Kernel) -> Iterator[str]:
        yield "/// The result of a shape query: the shape of each output, or an upper bound for it."
        yield f"typedef struct {kernel.c_shapes} {{"
        yield from (f"pluck_shape {output.name};" for output in kernel.outputs)
        yield f"}} {kernel.c_shapes};\n"

    def kernel(self, kernel: Kernel) -> Iterator[str]:
        for function, declaration in c_functions(kernel):
            doc = function.doc
            tensors = [each for each in function.parameters if each.role in ("input", "output")]
            nullable = [each.name for each in tensors if each.may_be_absent]
            if function is kernel.runs[0]:
                for output, inputs in kernel.in_place.items():
                    same = listed(inputs, "or")
                    doc += f"\n\nIn place: `{output}` may be the same tensor as {same}."
                if nullable:
                    doc += f"\n\nPass NULL to omit {listed(nullable, 'or')}."
            yield from self.comment(doc)
            yield f"{declaration};"
        yield ""

    def declarations(self) -> Iterator[str]:
        """Each type comes just before the first kernel that takes it."""
        pending = list(self.header.types)
        shapes = {"pluck_shape"}
        for kernel in [*self.header.kernels, None]:
            for each in types_used([kernel]) if kernel else list(pending):
                if each in pending:
                    pending.remove(each)
                    yield from self.declared(each)
            if kernel:
                if kernel.c_shapes not in shapes:
                    shapes.add(kernel.c_shapes)
                    yield from self.shapes(kernel)
                yield from self.kernel(kernel)
        for helper in self.header.helpers:
            yield from self.comment(helper.doc)
            yield f"{c_helper(helper)};" + "\n" * (helper is self.header.helpers[-1])

    def named_fields(self) -> Iterator[str]:
        for struct in self.header.types:
            if not isinstance(struct, Struct) or struct.constructed:
                continue
            if struct.name in released.POSITIONAL_MACROS:
                continue
            if len(struct.fields) > MAX_NAMED_FIELDS:
                raise DeclarationError(f"{struct.name} has over {MAX_NAMED_FIELDS} fields")
            name = snake_case(struct.name)
            fields = f"PLUCK_DETAIL_{name.upper()}_FIELDS"
            rows = (
                f"  {'FLAGGED' if struct.has_flag(each) else 'FIELD'}({each.type.c}, {each.name})"
                for each in struct.fields
            )
            yield " \\\n".join([f"#define {fields}(FIELD, FLAGGED)", *rows])
            yield f"PLUCK_DETAIL_DEFINE_OPTIONS({name}, {struct.c.upper()}_INIT,\n    {fields})"

    def includes(self) -> list[str]:
        header = self.header
        paths = {each.header for each in types_bound([header])} - {header.path}
        variables = [p for kernel in header.kernels for p in kernel.runs[-1].parameters]
        variables += [v for each in header.types if isinstance(each, Struct) for v in each.fields]
        paths |= {each.type.header for each in variables if isinstance(each.type, Builtin)}
        paths.discard("arguments.h")
        if header.has_functions:
            paths.add("arguments.h")
        if header.types:
            paths.add("options.h")
        return [f"#include <pluck/c/{path}>" for path in sorted(paths)]

    def lines(self) -> Iterator[str]:
        yield "/// @file"
        yield from self.comment(self.header.comment)
        yield "#pragma once\n"
        yield from self.includes()
        yield '\n#ifdef __cplusplus\nextern "C" {\n#endif\n'
        yield from self.declarations()
        if named := list(self.named_fields()):
            yield "// Internal: the field lists for the options macros."
            yield from ("// clang-format off", *named, "// clang-format on\n")
        yield "#ifdef __cplusplus\n}\n#endif"
