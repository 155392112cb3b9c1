# SPDX-License-Identifier: Apache-2.0
"""What the public headers declare, and what each type is called in C and by name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

import released


class DeclarationError(Exception):
    """A declaration that has no binding. The message says what to change."""


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


@dataclass(frozen=True)
class Builtin:
    """A type of the language or of the runtime. In the patterns, {} is the C value."""

    cpp: str
    c: str
    role: Literal["context", "input", "attribute", "output", "want"] = "attribute"
    from_c: str = "{}"
    optional: bool = False
    variadic: bool = False
    zero: str = "0"
    is_nonzero: str = "{} != 0"
    to_c: str = "{}"
    header: str = "arguments.h"
    """Where C declares it, within pluck/c."""


VIEW, TENSOR = "const pluck_view*", "pluck_tensor*"
SPAN_FROM_C = (
    "pluck::TensorSpan::of(reinterpret_cast<const pluck::TensorView* const*>({0}.views),"
    " {0}.length)"
)
OUTPUTS_FROM_C = (
    "pluck::ModelOutputs::of(reinterpret_cast<const pluck::ModelOutput*>({0}.list), {0}.length)"
)
BUILTINS = {
    builtin.cpp.removeprefix("pluck::"): builtin
    for builtin in (
        Builtin("bool", "bool", zero="false", is_nonzero="{}"),
        Builtin("int", "int"),
        Builtin("std::int32_t", "int32_t"),
        Builtin("std::int64_t", "int64_t"),
        Builtin("std::ptrdiff_t", "ptrdiff_t"),
        Builtin("float", "float"),
        Builtin("double", "double"),
        Builtin(
            "pluck::IntList",
            "pluck_list",
            from_c="from_c({})",
            zero="{NULL, 0}",
            is_nonzero="{}.length != 0",
        ),
        Builtin("pluck::Dtype", "pluck_dtype", from_c="static_cast<pluck::Dtype>({})"),
        Builtin(
            "pluck::PixelFormat",
            "pluck_pixel_format",
            from_c="pluck::PixelFormat{{{}}}",
            header="pixel_format.h",
        ),
        Builtin("pluck::OptionalAxis", "pluck_optional_axis", from_c="from_c({})", optional=True),
        Builtin("pluck::KernelContext", "pluck_context*", "context", "context_of({})"),
        Builtin("pluck::TensorView", VIEW, "input", "as_input({})"),
        Builtin("pluck::OptionalInput", VIEW, "input", "as_optional_input({})", optional=True),
        Builtin("pluck::TensorList", "pluck_view_list", "input", "from_c({})", variadic=True),
        Builtin("pluck::TensorSpan", "pluck_view_list", "input", SPAN_FROM_C, variadic=True),
        Builtin(
            "pluck::ModelOutputs",
            "pluck_model_outputs",
            "input",
            OUTPUTS_FROM_C,
            variadic=True,
            header="heads/model_outputs.h",
        ),
        Builtin(
            "pluck::BoxCoding",
            "pluck_box_coding",
            from_c="pluck::BoxCoding{{{}}}",
            zero="NULL",
            to_c="{}.decoder",
            header="heads/box_coding.h",
        ),
        Builtin("pluck::Output", TENSOR, "output", "as_output({})"),
        Builtin("pluck::OptionalOutput", TENSOR, "output", "as_optional_output({})", optional=True),
        Builtin("pluck::Want", "pluck_want", "want", "static_cast<pluck::Want>({})"),
    )
}


@dataclass(eq=False)
class Declared:
    """A type that a kernel header declares."""

    name: str
    header: str
    doc: str

    @property
    def cpp(self) -> str:
        return f"pluck::{self.name}"

    @property
    def c(self) -> str:
        return f"pluck_{snake_case(self.name)}"


@dataclass(eq=False)
class Enum(Declared):
    values: dict[str, str]
    """Each enumerator's comment, in order from 0."""

    def constant(self, value: str) -> str:
        return f"{released.ENUM_PREFIXES.get(self.name, self.c)}_{value}".upper()


@dataclass(eq=False)
class Struct(Declared):
    fields: list["Variable"]
    constructed: bool = False
    """Whether the fields are the arguments of a constructor, and so have no defaults."""

    def is_plain(self, member: "Variable") -> bool:
        """Whether C takes the field as it stands, even if zero is not its default."""
        return self.constructed or member.name in released.PLAIN_FIELDS.get(self.name, ())

    def has_flag(self, member: "Variable") -> bool:
        """Whether C has `has_<field>` too, which keeps all zeros the defaults."""
        return member.optional or not (self.is_plain(member) or member.is_zero_in_c)


@dataclass(eq=False)
class Prepared(Declared):
    """The opaque words that `name_prepare` fills for `name_run`."""

    length: str


Type = Builtin | Enum | Struct | Prepared


@dataclass
class Variable:
    """A parameter or a field."""

    name: str
    type: Type
    default: str | None = None
    doc: str = ""
    optional: bool = False
    """Whether `type` is wrapped in std::optional."""
    by_pointer: bool = False
    """Whether C passes the struct by pointer, with null for the defaults."""
    inherited: bool = False
    is_filled: bool = False
    """Whether the function writes to it."""

    @property
    def cpp(self) -> str:
        return f"std::optional<{self.type.cpp}>" if self.optional else self.type.cpp

    @property
    def role(self) -> str:
        return self.type.role if isinstance(self.type, Builtin) else "attribute"

    @property
    def may_be_absent(self) -> bool:
        return self.optional or (isinstance(self.type, Builtin) and self.type.optional)

    @property
    def is_zero_in_c(self) -> bool:
        """Whether all zeros in C stand for its default."""
        if isinstance(self.type, Struct):
            return all(self.type.has_flag(each) or each.is_zero_in_c for each in self.type.fields)
        if self.default in (None, "{}", "false"):
            return True
        if isinstance(self.type, Enum):
            return self.default == f"{self.type.name}::{next(iter(self.type.values))}"
        return self.type.c != "pluck_list" and bool(re.fullmatch(r"0(\.0*F?)?", self.default or ""))


@dataclass
class Function:
    name: str
    c_name: str
    parameters: list[Variable]
    doc: str


@dataclass
class Helper(Function):
    """A function that is no part of a kernel. It has a C twin, and no entry by name."""

    result: Struct


@dataclass
class Kernel:
    """Each of the three lists has a function, and then its overload with options if it has one."""

    name: str
    runs: list[Function]
    shapes: list[Function]
    scratches: list[Function]
    shape_for_each_output: bool
    in_place: dict[str, list[str]] = field(default_factory=dict)
    """The inputs that each output may be."""
    sizes: list[str] = field(default_factory=list)
    """The attributes that are sizes of the result."""
    stages: list[Function] = field(default_factory=list)
    """`name_prepare` and `name_run`, if it has them. They are not in the by-name interface."""
    options_place: int | None = None
    """Where the last parameter goes by name, if it moves."""

    @property
    def parameters_by_name(self) -> list[Variable]:
        ordered = list(self.runs[-1].parameters)
        if self.options_place is not None:
            ordered.insert(self.options_place, ordered.pop())
        return ordered

    @property
    def functions(self) -> list[Function]:
        return self.runs + self.shapes + self.scratches + self.stages

    @property
    def outputs(self) -> list[Variable]:
        return [each for each in self.runs[-1].parameters if each.role == "output"]

    @property
    def c_shapes(self) -> str:
        """What the shape query returns in C."""
        if not self.shape_for_each_output:
            return "pluck_shape"
        return released.SHAPES_STRUCTS.get(self.name, f"pluck_{self.name}_shapes")


@dataclass
class Header:
    path: str
    """As included, less `pluck/`: `heads/detect.h`."""
    comment: str
    kernels: list[Kernel]
    helpers: list[Helper]
    types: list[Enum | Struct | Prepared] = field(default_factory=list)
    """Those declared here that some function takes."""

    @property
    def has_functions(self) -> bool:
        return bool(self.kernels or self.helpers)


def types_within(variables: list[Variable]) -> Iterator[Enum | Struct | Prepared]:
    for variable in variables:
        if isinstance(variable.type, Struct):
            yield from types_within(variable.type.fields)
        if not isinstance(variable.type, Builtin):
            yield variable.type


def types_used(kernels: list[Kernel]) -> list[Enum | Struct | Prepared]:
    """Each once, and after the types of its fields."""
    functions = (function for kernel in kernels for function in kernel.functions)
    return list(dict.fromkeys(types_within([p for f in functions for p in f.parameters])))


def types_bound(headers: list[Header]) -> list[Enum | Struct | Prepared]:
    """Those that the kernels use, and then those of the helpers."""
    helpers = [helper for header in headers for helper in header.helpers]
    variables = [v for each in helpers for v in (*each.parameters, Variable("", each.result))]
    return list(dict.fromkeys([*types_used(all_kernels(headers)), *types_within(variables)]))


def all_kernels(headers: list[Header]) -> list[Kernel]:
    return [kernel for header in headers for kernel in header.kernels]


def leaves(struct: Struct) -> Iterator[tuple[list[str], Struct, Variable]]:
    """The path, owner and field of each attribute in `struct`. By name, a base's come last."""
    for member in sorted(struct.fields, key=lambda member: member.inherited):
        if isinstance(member.type, Struct):
            for path, owner, leaf in leaves(member.type):
                yield [member.name, *path], owner, leaf
        else:
            yield [member.name], struct, member
