# SPDX-License-Identifier: Apache-2.0
"""Does what an IDE does with an unpacked CMSIS-Pack, and prints the compiler's arguments.

Usage: use_pack.py PACK_FOLDER PROJECT_FOLDER
The configuration header is copied into the project, and changed only through its annotations.
"""

import re
import sys
from pathlib import Path
from xml.etree import ElementTree


def choose(text: str, label: str, value: int) -> str:
    """Sets the first number after the annotation and outside comments, as the wizard does."""
    annotation = re.search(rf"// <[oqh]> {label}.*\n", text)
    assert annotation, f"the wizard has no '{label}'"
    found = re.compile(r"//.*|\b(\d\w*)").finditer(text, annotation.end())
    number = next(match for match in found if match[1])
    return f"{text[: number.start()]}{value}{text[number.end() :]}"


def tick_only(text: str, heading: str, label: str) -> str:
    bit = re.search(rf"<h> {heading}(?:(?!</h>).)*<o\.(\d+)> {label}\n", text, re.DOTALL)
    assert bit, f"'{heading}' has no '{label}'"
    return choose(text, heading, 1 << int(bit[1]))


def configured(text: str) -> str:
    assert "<<< Use Configuration Wizard in Context Menu >>>" in text
    text = choose(text, "Most axes", 5)
    text = choose(text, "Prefer size", 1)
    text = tick_only(text, "Dtypes of data", "i8")
    return tick_only(text, "Dtypes of indices", "i32")


def settings_of(text: str) -> dict[str, str]:
    return dict(re.findall(r"#ifndef (PLUCK_\w+)\n(?:#if.*\\\n.*\n)?#define \1 (\w+)", text))


def check_defaults(wizard: str, library: str) -> None:
    """The wizard offers each of the library's settings, with the same default."""
    constants = dict(re.findall(r"#define (\w+) (0x\w+)", library))
    defaults = {name: constants.get(value, value) for name, value in settings_of(library).items()}
    assert settings_of(wizard) == defaults | {"PLUCK_MEMORY_PROFILE": "0"}, defaults


def main() -> None:
    pack, project = map(Path, sys.argv[1:])
    (manifest,) = pack.glob("*.pdsc")
    for entry in ElementTree.parse(manifest).iterfind("components/component/files/file"):
        path = pack / entry.attrib["name"]
        assert path.exists(), path
        if entry.get("attr") == "config":
            check_defaults(path.read_text(), (pack / "Include/pluck/config.h").read_text())
            project.mkdir(parents=True)
            (project / path.name).write_text(configured(path.read_text()))
            print(f"-I{project}")
        else:
            print({"include": "-I", "sourceCpp": ""}[entry.attrib["category"]] + str(path))


if __name__ == "__main__":
    main()
