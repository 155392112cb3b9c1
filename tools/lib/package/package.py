# SPDX-License-Identifier: Apache-2.0
"""Writes the four packages into a folder, and prints their paths. See docs/packages.md."""

import io
import re
import sys
import tarfile
import zipfile
from gzip import GzipFile
from pathlib import Path

from amalgamate import LAYERS, amalgamate
from split_constants import split_constants

ROOT = Path(__file__).resolve().parents[3]
TEMPLATES = Path(__file__).with_name("templates")
# The contents of files, by their paths in a package.
Files = dict[str, str]


def public_headers() -> Files:
    headers = {
        path.relative_to(folder).as_posix(): path.read_text()
        for folder in (ROOT / layer / "include" for layer in LAYERS)
        for path in folder.rglob("*.h")
    }
    once = "#pragma once\n"
    headers["pluck/config.h"] = headers["pluck/config.h"].replace(
        once, once + "\n#include <pluck_config.h>\n"
    )
    return headers


def under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": text for name, text in files.items()}


def write_zip(path: Path, files: Files) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED)


def write_tar(path: Path, files: Files) -> None:
    with GzipFile(path, "wb", mtime=0) as stream, tarfile.open(fileobj=stream, mode="w") as archive:
        for name, text in sorted(files.items()):
            data = text.encode()
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))


def packages() -> dict[str, Files]:
    """The files of each archive, by its name."""
    headers = public_headers()
    version = ".".join(re.findall(r"#define PLUCK_VERSION_[A-Z]+ (\d+)", headers["pluck/config.h"]))

    def filled(name: str) -> Files:
        template = TEMPLATES / f"{name}.in"
        return {name: template.read_text().replace("@VERSION@", version)}

    licence = {"LICENSE": (ROOT / "LICENSE").read_text()}
    source = {"pluck.cpp": filled("pluck.cpp")["pluck.cpp"] + split_constants(amalgamate(ROOT))}
    config = filled("pluck_config.h")
    drop_in = licence | source | under("include", headers | config)
    library = licence | under("src", source | headers | config | filled("pluck.h"))
    library |= under("examples/Classify", filled("Classify.ino"))
    # The IDE copies the configuration into the project, so it must not lie on the include path.
    pack = licence | under("Source", source) | under("Include", headers) | under("Config", config)
    return {
        f"pluck-{version}-drop-in.zip": under("pluck", drop_in),
        f"pluck-{version}-arduino.zip": under("pluck", library | filled("library.properties")),
        f"pluck-{version}-platformio.tar.gz": library | filled("library.json"),
        f"pluck.pluck.{version}.pack": pack | filled("pluck.pluck.pdsc"),
    }


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name, files in packages().items():
        write = write_tar if name.endswith(".tar.gz") else write_zip
        write(folder / name, files)
        print(folder / name)


if __name__ == "__main__":
    main()
