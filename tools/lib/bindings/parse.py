# SPDX-License-Identifier: Apache-2.0
"""Reads the kernels that <pluck/pluck.h> declares.

A kernel is the functions `name_out`, `name_shape` and `name_scratch`. Each may have one overload
that adds an options struct. The types of the parameters say what is an input, an attribute or an
output. What types cannot say goes in lines of their own in the comment of `name_out`:

    @in_place out: a, b   The output `out` may be exactly the input `a` or `b`.
    @size depth           The attribute `depth` is one of the result's sizes.
    @options_before name  By name, the options come before the quantization `name`, and not last.

A kernel may also have `name_prepare` and `name_run`, which share a struct whose name begins with
`Prepared` and whose only member is an array `std::uint32_t words[n]`.

Any other function gets a C twin if its comment has the line `@in_c`. It takes attributes, and
returns a struct without optional fields.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import released
from cxxheaderparser import simple
from cxxheaderparser import types as cxx
from model import (
    BUILTINS,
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
    leaves,
    types_bound,
)


def require(condition: object, message: str) -> None:
    if not condition:
        raise DeclarationError(message)


def comment_text(comment: str | None) -> str:
    return re.sub(r"^//[/<]* ?", "", comment or "", flags=re.MULTILINE).strip()


def file_comment(text: str) -> str:
    """What follows a header's `/// @file` line."""
    return comment_text(text.partition("#pragma once")[0].partition("/// @file\n")[2])


def scopes(scope: simple.NamespaceScope) -> Iterator[simple.NamespaceScope]:
    """A namespace and the inline namespaces in it."""
    yield scope
    for inner in scope.namespaces.values():
        if inner.inline:
            yield from scopes(inner)


class Reader:
    """Indexes every type, but binds only those that a kernel takes."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.comments: dict[str, str] = {}
        self.functions: dict[str, list[cxx.Function]] = {}
        self.declarations: dict[str, tuple[str, cxx.EnumDecl | simple.ClassScope]] = {}
        self.types: dict[str, Type] = dict(BUILTINS)

    def index(self, path: str) -> None:
        # The runtime's headers are in another folder, and their C layer is written by hand.
        if path in self.comments or not (self.folder / path).exists() or path.startswith("c/"):
            return
        text = (self.folder / path).read_text()
        self.comments[path] = file_comment(text)
        parsed = simple.parse_string(text.replace(" PLUCK_LIFETIME_BOUND", ""), filename=path)
        for include in parsed.includes:
            if re.match("<pluck/(?!c/)", include.filename):
                self.index(include.filename.removeprefix("<pluck/").removesuffix(">"))
        self.functions[path] = []
        for scope in scopes(parsed.namespace.namespaces.get("pluck", simple.NamespaceScope())):
            # C and the registry have no way to name a template.
            self.functions[path] += [each for each in scope.functions if not each.template]
            for enum in scope.enums:
                self.declarations[enum.typename.segments[-1].format()] = path, enum
            for struct in scope.classes:
                self.declarations[struct.class_decl.typename.segments[-1].format()] = path, struct

    def type_named(self, name: str) -> Type:
        if name not in self.types:
            require(name in self.declarations, f"the type {name} is not among model.BUILTINS")
            header, declaration = self.declarations[name]
            if isinstance(declaration, cxx.EnumDecl):
                self.types[name] = read_enum(name, header, declaration)
            elif name.startswith("Prepared"):
                self.types[name] = read_prepared(name, header, declaration)
            else:
                self.types[name] = self.read_struct(name, header, declaration)
        return self.types[name]

    def read_struct(self, name: str, header: str, scope: simple.ClassScope) -> Struct:
        if name in released.CONSTRUCTORS:
            doc, arguments = released.CONSTRUCTORS[name]
            fields = [Variable(argument, BUILTINS[kind]) for argument, kind in arguments.items()]
            return Struct(name, header, doc, fields, constructed=True)
        return Struct(name, header, comment_text(scope.class_decl.doxygen), self.read_fields(scope))

    def read_fields(self, scope: simple.ClassScope) -> list[Variable]:
        fields = []
        for base in scope.class_decl.bases:
            _, base_scope = self.declarations[base.typename.format().partition("<")[0]]
            fields += [replace(member, inherited=True) for member in self.read_fields(base_scope)]
        for declared in (each for each in scope.fields if not each.static):
            member = self.read_variable(declared.name, declared.type, declared.value)
            member.doc = comment_text(declared.doxygen)
            where = f"the field {member.name}"
            require(declared.access == "public", f"{where} must be public")
            require(member.role == "attribute", f"{where} is a tensor: make it a parameter")
            require(member.type is not BUILTINS["OptionalAxis"], f"{where} must be std::optional")
            if isinstance(member.type, Struct):
                require(not member.optional, f"{where} is a struct, so it cannot be optional")
            if member.optional or isinstance(member.type, Struct):
                require(member.default in (None, "{}"), f"{where} must keep its type's default")
            else:
                require(member.default, f"{where} needs a default")
            fields.append(member)
        return fields

    def read_variable(
        self, name: str, kind: cxx.DecoratedType, value: cxx.Value | None
    ) -> Variable:
        require(name, f"a parameter of type {kind.format()} needs a name")
        spelling = kind.format().removeprefix("const ").removesuffix("&")
        optional = re.fullmatch(r"std::optional<(.*)>", spelling)
        found = self.type_named(optional[1] if optional else spelling)
        mirrored = isinstance(found, Struct) and not found.constructed
        return Variable(
            name,
            found,
            default=value.format() if value else None,
            optional=bool(optional),
            by_pointer=mirrored and isinstance(kind, cxx.Reference),
            is_filled=isinstance(found, Prepared) and not kind.format().startswith("const "),
        )

    def read_overloads(self, path: str, kernel: str, suffix: str) -> list[Function]:
        name = f"{kernel}_{suffix}"
        declared = [each for each in self.functions[path] if each.name.format() == name]
        require(1 <= len(declared) <= 2, f"{name} must be declared, with at most one overload")
        c_names = f"pluck_{name}", f"pluck_{kernel}_with_options_{suffix}"
        functions = []
        for each, c_name in zip(declared, c_names, strict=False):
            parameters = [self.read_variable(p.name, p.type, p.default) for p in each.parameters]
            for parameter in parameters:
                scalar = parameter.role == "attribute" and not isinstance(parameter.type, Struct)
                require(
                    not (parameter.optional or (scalar and parameter.default)),
                    f"{parameter.name} may be left out, so it belongs in an options struct",
                )
            functions.append(Function(name, c_name, parameters, comment_text(each.doxygen)))
        for overload in functions[1:]:
            first, (*shared, last) = functions[0].parameters, overload.parameters
            require(
                last.by_pointer and [p.name for p in shared] == [p.name for p in first],
                f"the second {name} must add an options struct to the first",
            )
        return functions

    def read_kernel(self, path: str, name: str) -> Kernel:
        runs, shapes, scratches = (
            self.read_overloads(path, name, suffix) for suffix in ("out", "shape", "scratch")
        )
        query = next(f for f in self.functions[path] if f.name.format() == f"{name}_shape")
        kernel = Kernel(name, runs, shapes, scratches, query.return_type.format() != "Shape")
        require(
            query.return_type.format() in ("Shape", f"std::array<Shape, {len(kernel.outputs)}>"),
            "the shape query must give one Shape, or an array with one for each output",
        )
        known = {parameter.name: parameter.type for parameter in runs[-1].parameters}
        for parameter in shapes[-1].parameters + scratches[-1].parameters:
            require(
                parameter.role == "want" or known.get(parameter.name) is parameter.type,
                f"a query's {parameter.name} must be a parameter of {name}_out too",
            )
        if any(each.name.format() == f"{name}_prepare" for each in self.functions[path]):
            for suffix in ("prepare", "run"):
                kernel.stages += self.read_overloads(path, name, suffix)
        require(runs[0].doc, "it needs a contract, in a /// comment")
        for run in runs:
            run.doc = read_tags(run.doc, kernel)
        require(
            kernel.in_place or not re.search(r"may\s+be\s+`\w+`\s+itself", runs[0].doc),
            "its comment says that it works in place, so add a line like `@in_place out: data`",
        )
        return kernel

    def read_helpers(self, path: str) -> Iterator[Helper]:
        for each in self.functions[path]:
            doc, tag, _ = comment_text(each.doxygen).partition("@in_c")
            if not tag:
                continue
            name, result = each.name.format(), self.type_named(each.return_type.format())
            if not isinstance(result, Struct) or any(f.optional for _, _, f in leaves(result)):
                raise DeclarationError(f"{name} must return a struct without optional fields")
            parameters = [self.read_variable(p.name, p.type, p.default) for p in each.parameters]
            yield Helper(name, f"pluck_{name}", parameters, doc.strip(), result)

    def read_header(self, path: str) -> Header:
        names = (function.name.format() for function in self.functions[path])
        kernels = []
        for name in dict.fromkeys(n.removesuffix("_out") for n in names if n.endswith("_out")):
            try:
                kernels.append(self.read_kernel(path, name))
            except DeclarationError as error:
                raise DeclarationError(f"pluck/{path}: {name}: {error}") from None
        return Header(path, self.comments[path], kernels, list(self.read_helpers(path)))


def read_enum(name: str, header: str, enum: cxx.EnumDecl) -> Enum:
    require(
        enum.base
        and enum.base.format() == "std::uint8_t"
        and not any(v.value for v in enum.values),
        f"{name} must be a std::uint8_t whose values count from 0",
    )
    values = {value.name: comment_text(value.doxygen) for value in enum.values}
    return Enum(name, header, comment_text(enum.doxygen), values)


def read_prepared(name: str, header: str, scope: simple.ClassScope) -> Prepared:
    members = "; ".join(each.type.format_decl(each.name or "") for each in scope.fields)
    words = re.fullmatch(r"std::uint32_t words\[(\d+)\]", members)
    if not words:
        raise DeclarationError(f"{name} must hold only std::uint32_t words[n]")
    return Prepared(name, header, comment_text(scope.class_decl.doxygen), words[1])


def read_tags(doc: str, kernel: Kernel) -> str:
    """Records the comment's tags in `kernel`, and returns the rest of it."""
    prose = []
    for line in doc.splitlines():
        if tag := re.fullmatch(r"@in_place (\w+): (.+)", line):
            kernel.in_place[tag[1]] = tag[2].split(", ")
        elif tag := re.fullmatch(r"@size (.+)", line):
            kernel.sizes += tag[1].split(", ")
        elif tag := re.fullmatch(r"@options_before (\w+)", line):
            names = [each.name for each in kernel.runs[-1].parameters]
            require(tag[1] in names, f"a tag names {tag[1]}, which is no parameter")
            kernel.options_place = names.index(tag[1])
        else:
            require(not re.search(r"(^| )@\w", line), f"cannot read the tag in: {line}")
            prose.append(line)
    return "\n".join(prose).strip()


def read_headers(folder: Path) -> list[Header]:
    """The headers in `folder` that pluck.h reaches and that have something to bind."""
    reader = Reader(folder)
    reader.index("pluck.h")
    headers = [reader.read_header(path) for path in sorted(reader.comments)]
    used = types_bound(headers)
    for header in headers:
        header.types = [each for each in used if each.header == header.path]
    return [header for header in headers if header.has_functions or header.types]
