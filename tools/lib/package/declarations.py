# SPDX-License-Identifier: Apache-2.0
"""Finds the names that C++ text declares at namespace scope. It reads every branch of an #if."""

import re
from collections.abc import Iterator

# Comments and literals come first, so that nothing inside them is taken for code.
TOKEN = re.compile(
    r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\d[\w.']*|\w+|::|->|\S""",
    re.DOTALL,
)
DIRECTIVE = re.compile(r"^[ \t]*#(?:.*\\\n)*.*$", re.MULTILINE)
CLOSERS = {"(": ")", "[": "]", "{": "}"}
TAKES_PARENTHESES = {"__attribute__", "alignas", "decltype"}


def end_of_group(tokens: list[str], start: int) -> int:
    """The place after the bracket that closes the one at `start`."""
    opener = tokens[start]
    closer = CLOSERS.get(opener, ">")
    at = start + 1
    while tokens[at] != closer:
        at = end_of_group(tokens, at) if tokens[at] in (opener, *CLOSERS) else at + 1
    return at + 1


def end_of_declaration(tokens: list[str], at: int) -> int:
    while at < len(tokens) and tokens[at] not in ("}", ")"):
        token = tokens[at]
        at = end_of_group(tokens, at) if token in CLOSERS else at + 1
        # An operator or a semicolon after braces shows that they were not a function's body.
        if token == ";" or (token == "{" and re.match(r"\w|\[|$", "".join(tokens[at : at + 1]))):
            break
    return at


def names_of(tokens: list[str]) -> Iterator[str]:
    """What one declaration introduces: nothing if it specialises or defines an earlier one."""
    head: list[str] = []
    at = 0
    while at < len(tokens):
        token = tokens[at]
        if token == "operator":
            return
        if token in TAKES_PARENTHESES:
            at = end_of_group(tokens, at + 1)
        elif token == "<" or tokens[at : at + 2] == ["[", "["]:
            at = end_of_group(tokens, at)
            head.append("<>")
        elif token in (*CLOSERS, "=", ";", ":"):
            break
        else:
            head.append(token)
            at += 1
    if head[:1] == ["enum"] and "class" not in head and "{" in tokens:
        body = tokens[tokens.index("{") :]
        yield from (b for a, b in zip(body, body[1:], strict=False) if a in "{," and b != "}")
    if len(head) > 1 and head[-1].isidentifier() and head[-2] not in ("::", "namespace"):
        yield head[-1]


def opens_scope(tokens: list[str], at: int) -> bool:
    start = " ".join(tokens[at : at + 3])
    return bool(re.match(r'(inline )?namespace (?!\w+ =)|extern "C" \{', start))


def declared_names(text: str) -> tuple[set[str], set[str]]:
    """The names that are static or in an unnamed namespace, and the others."""
    code = TOKEN.findall(DIRECTIVE.sub("", text))
    tokens = [token for token in code if not token.startswith(("//", "/*"))]
    local: set[str] = set()
    shared: set[str] = set()
    unnamed: list[bool] = []  # For each open scope.
    at = 0
    while at < len(tokens):
        pair = tokens[at : at + 2]
        if pair[0] == "}":
            unnamed.pop()
            at += 1
        elif pair[0].startswith(("PLUCK_BEGIN_", "PLUCK_END_")):
            at += 1
        elif opens_scope(tokens, at):
            unnamed.append(pair[1] == "{")
            at = tokens.index("{", at) + 1
        else:
            end = end_of_declaration(tokens, at)
            (local if any(unnamed) or "static" in pair else shared).update(names_of(tokens[at:end]))
            at = end
    return local, shared
