# SPDX-License-Identifier: Apache-2.0
"""Usage: follow_tutorial.py PAGE FOLDER

Does in FOLDER what a tutorial tells its reader to do. A comment before a block gives its meaning:

    <!-- file: NAME -->    The block is the whole file.
    <!-- append: NAME -->  It goes at the end of the file.
    <!-- edit: NAME -->    It is a diff: its `-` lines occur once, and become its `+` lines.
    <!-- run -->           It is shell commands, which succeed. With `run: fails`, they must not.
    <!-- prints -->        It is all that the last of those commands printed.
"""

import re
import subprocess
import sys
from pathlib import Path

STEP = re.compile(
    r"^<!-- (?P<action>file|append|edit|run|prints)(?:: (?P<argument>\S+))? -->\n"
    r"```\w+\n(?P<text>.*?)^```",
    re.MULTILINE | re.DOTALL,
)


class StepError(Exception):
    """A step did not go as the page says."""


def edit(file: Path, diff: str) -> None:
    lines = diff.splitlines(keepends=True)
    old, new = ("".join(line[1:] for line in lines if line[0] == sign) for sign in "-+")
    text = file.read_text()
    if text.count(old) != 1:
        raise StepError(f"{file.name} has {text.count(old)} copies of:\n{old}")
    file.write_text(text.replace(old, new))


def run(commands: str, folder: Path, *, last_fails: bool) -> str:
    """Runs each line, and returns the output of the last."""
    lines = commands.splitlines()
    output = ""
    for number, line in enumerate(lines, 1):
        result = subprocess.run(
            ["bash", "-c", f"exec 2>&1; {line}"],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            text=True,
            check=False,
        )
        output = result.stdout
        if (result.returncode != 0) != (last_fails and number == len(lines)):
            raise StepError(f"`{line}` exited with {result.returncode}:\n{output}")
    return output


def follow(page: Path, folder: Path) -> int:
    """Returns the number of outputs that it compared."""
    output, compared = "", 0
    for step in STEP.finditer(page.read_text()):
        action, argument, text = step["action"], step["argument"], step["text"]
        if action == "file":
            (folder / argument).write_text(text)
        elif action == "append":
            (folder / argument).write_text((folder / argument).read_text() + text)
        elif action == "edit":
            edit(folder / argument, text)
        elif action == "run":
            output = run(text, folder, last_fails=argument == "fails")
        elif output == text:
            compared += 1
        else:
            raise StepError(f"the page shows:\n{text}but the command printed:\n{output}")
    return compared


def main() -> int:
    page, folder = map(Path, sys.argv[1:])
    try:
        compared = follow(page, folder)
    except StepError as error:
        print(f"{page}: {error}", file=sys.stderr)
        return 1
    print(f"{page}: {compared} outputs are as shown")
    return 0 if compared else 1


if __name__ == "__main__":
    sys.exit(main())
