# SPDX-License-Identifier: Apache-2.0
"""Writes the by-name interface's entries: each kernel's signature, and its three adapters."""

from collections.abc import Iterator

from model import (
    BUILTINS,
    Builtin,
    DeclarationError,
    Enum,
    Function,
    Header,
    Kernel,
    Struct,
    Variable,
    all_kernels,
    leaves,
    snake_case,
    types_used,
)


def boolean(value: bool) -> str:
    return "true" if value else "false"


def is_variadic(variable: Variable) -> bool:
    return isinstance(variable.type, Builtin) and variable.type.variadic


class Entry:
    """Numbers a kernel's inputs, attributes and outputs, in the order of its parameters."""

    def __init__(self, kernel: Kernel) -> None:
        self.kernel = kernel
        self.inputs: list[Variable] = []
        self.attributes: dict[str, str] = {}
        self.sizes: list[str] = []
        self.arguments = {each.name: self.bind(each) for each in kernel.parameters_by_name}

        names = {each.name for each in self.inputs + kernel.outputs} | set(self.sizes)
        tagged = {*kernel.sizes, *kernel.in_place}.union(*kernel.in_place.values())
        if unknown := sorted(tagged - names):
            self.refuse(f"a tag names {unknown[0]}, which is no tensor or std::ptrdiff_t")
        if any(map(is_variadic, self.inputs[:-1])):
            self.refuse("a list of tensors must be the last input")

    def refuse(self, message: str) -> None:
        raise DeclarationError(f"{self.kernel.name}: {message}")

    def declare(self, name: str, variable: Variable, info: str) -> None:
        if name in self.attributes:
            self.refuse(f"two attributes are called {name}")
        if name in self.kernel.sizes and variable.type.cpp == "std::ptrdiff_t":
            self.sizes.append(name)
            info = f"as_size({info})"
        self.attributes[name] = info

    def bind(self, variable: Variable) -> str:
        """Declares `variable`, and returns the expression that reads it from a call."""
        kind, first = variable.type, len(self.attributes)
        if variable.role == "context":
            return "ctx"
        if variable.role == "output":
            number = self.kernel.outputs.index(variable)
            if variable.may_be_absent:
                return f"entry_or_null(given.outputs, {number})"
            return f"*given.outputs[{number}]"
        if variable.role == "input":
            if kind is BUILTINS["ModelOutputs"]:
                names = "scales", "zero_points"
                lists = [self.bind(Variable(name, BUILTINS["TensorView"])) for name in names]
                views = f"given.inputs.begin() + {len(self.inputs)}"
                length = f"given.inputs.size() - {len(self.inputs)}"
                self.inputs.append(variable)
                return f"{kind.cpp}::of({', '.join(lists)}, {views}, {length})"
            number = len(self.inputs)
            self.inputs.append(variable)
            if kind.cpp == "pluck::TensorSpan":
                rest = f"given.inputs.begin() + {number}, given.inputs.size() - {number}"
                return f"{kind.cpp}::of({rest})"
            if is_variadic(variable):
                return f"inputs_from(given, {number})"
            if variable.may_be_absent:
                return f"entry_or_null(given.inputs, {number})"
            return f"*given.inputs[{number}]"
        if not isinstance(kind, Struct):
            self.declare(variable.name, variable, f'parameter<{kind.cpp}>("{variable.name}")')
            return f"decode<{kind.cpp}>(values[{first}])"
        if kind.constructed:
            return f"{kind.cpp}({', '.join(map(self.bind, kind.fields))})"
        # A `Quantization a_quantization` gives `a_scale` and `a_zero_point`.
        stem = snake_case(kind.name)
        prefix = variable.name.removesuffix(stem) if variable.name.endswith(stem) else ""
        for path, _, leaf in leaves(kind):
            name = prefix + "_".join(path)
            self.declare(name, leaf, f'option("{name}", kDefault{kind.name}.{".".join(path)})')
        return f"decode_{stem}(values + {first})"

    def call(self, function: Function) -> str:
        arguments = (
            "wanted(given)" if each.role == "want" else self.arguments[each.name]
            for each in function.parameters
        )
        return f"pluck::{function.name}({', '.join(arguments)})"

    def aliases(self, output: Variable) -> str:
        allowed = self.kernel.in_place.get(output.name, [])
        bits = sum(1 << i for i, each in enumerate(self.inputs) if each.name in allowed)
        return bin(bits) if bits else "0"

    def lines(self) -> Iterator[str]:
        kernel = self.kernel
        tables = {
            ("InputInfo", "kInputs"): [
                f'{{"{each.name}", {boolean(each.may_be_absent)}, {boolean(is_variadic(each))}}}'
                for each in self.inputs
            ],
            ("AttributeInfo", "kAttributes"): list(self.attributes.values()),
            ("OutputInfo", "kOutputs"): [
                f'{{"{each.name}", {boolean(each.may_be_absent)}, {self.aliases(each)}}}'
                for each in kernel.outputs
            ],
        }
        yield f"namespace {kernel.name}_entry {{"
        for (info, name), rows in tables.items():
            if rows:
                yield f"constexpr {info} {name}[] = {{{', '.join(rows)}}};"
        spans = ", ".join(name if rows else "{}" for (_, name), rows in tables.items())

        shape = self.call(kernel.shapes[-1]) + "[output]" * kernel.shape_for_each_output
        yield adapter("Error run", self.call(kernel.runs[-1]), before="KernelContext& ctx, ")
        output = "output" if kernel.shape_for_each_output else "/*output*/"
        yield adapter("Shape shape", shape, after=f", std::size_t {output}")
        yield adapter("ScratchSize scratch", self.call(kernel.scratches[-1]))
        yield f'constexpr KernelInfo kInfo = entry("{kernel.name}", {spans}, run, shape, scratch);'
        yield f"}}  // namespace {kernel.name}_entry\n"


def adapter(head: str, call: str, before: str = "", after: str = "") -> str:
    given, values = (name if name in call else f"/*{name}*/" for name in ("given", "values"))
    parameters = f"{before}const KernelArguments& {given}, const AttributeValue* {values}{after}"
    return f"{head}({parameters}) {{ return {call}; }}"


def enum_names(enum: Enum) -> Iterator[str]:
    names = ", ".join(f'"{value}"' for value in enum.values)
    yield f"template <> struct EnumNames<{enum.cpp}> {{"
    yield f"static constexpr const char* kNames[] = {{{names}}};\n}};\n"


def decoder(struct: Struct) -> Iterator[str]:
    yield f"constexpr {struct.cpp} kDefault{struct.name}{{}};"
    yield f"{struct.cpp} decode_{snake_case(struct.name)}(const AttributeValue* values) {{"
    yield f"{struct.cpp} result;"
    for i, (path, _, leaf) in enumerate(leaves(struct)):
        yield f"result.{'.'.join(path)} = decode<{leaf.cpp}>(values[{i}]);"
    yield "return result;\n}\n"


def source(headers: list[Header]) -> Iterator[str]:
    kernels = all_kernels(headers)
    yield '#include "kernels/bindings/registry/generated/registry_entries.h"\n'
    yield "#include <pluck/pluck.h>\n"
    yield '#include "kernels/bindings/registry/adapter.h"\n'
    yield "namespace pluck::detail {\n"
    yield f"static_assert(kMaxOutputs >= {max(len(kernel.outputs) for kernel in kernels)});\n"
    for each in types_used(kernels):
        if isinstance(each, Enum):
            yield from enum_names(each)
    yield "namespace {\n"
    parameters = (each for kernel in kernels for each in kernel.runs[-1].parameters)
    for struct in dict.fromkeys(each.type for each in parameters):
        if isinstance(struct, Struct) and not struct.constructed:
            yield from decoder(struct)
    for kernel in kernels:
        yield from Entry(kernel).lines()
    yield "constexpr const KernelInfo* kEntries[] = {"
    yield from (f"&{kernel.name}_entry::kInfo," for kernel in kernels)
    yield "};\n\n}  // namespace\n"
    yield "Span<const KernelInfo* const> registry_entries() { return kEntries; }\n"
    yield "}  // namespace pluck::detail"


def header(headers: list[Header]) -> Iterator[str]:
    most = max(len(Entry(kernel).attributes) for kernel in all_kernels(headers))
    yield "#pragma once\n\n#include <pluck/kernel_info.h>\n\nnamespace pluck::detail {\n"
    yield "// The most attributes that a kernel declares."
    yield f"inline constexpr std::size_t kMaxAttributes = {most};\n"
    yield "Span<const KernelInfo* const> registry_entries();\n"
    yield "}  // namespace pluck::detail"
