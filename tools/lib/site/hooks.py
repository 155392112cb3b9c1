# SPDX-License-Identifier: Apache-2.0
"""MkDocs hooks that gather the repository's Markdown and Doxygen's pages into one site."""

import json
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import mdformat
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

ROOT = Path(__file__).parents[3]
REFERENCE = ROOT / "build/reference"
# The path of an inline link or image, without its anchor.
LINK = re.compile(r"(?<=\]\()[\w./-]+(?=[#)])")
IMAGES = (".png", ".svg", ".jpg")
LEXERS = {".c": "c", ".cpp": "cpp", ".h": "cpp", ".py": "python", ".sh": "sh", ".cmake": "cmake"}
INTERNAL_NAME = re.compile(r"RANK_NAMESPACE|detail::|pluck::detail|pluck_detail|PLUCK_DETAIL")
REMOTE_RESOURCE = re.compile(r'<(?:script|img|link|iframe)\b[^>]*(?:src|href)="(?:https?:)?//[^"]*')

Entry = dict[str, str | float]


def target_of(link: str, page: str) -> Path:
    return ROOT / posixpath.normpath(posixpath.join(posixpath.dirname(page), link))


def needs_listing(path: Path) -> bool:
    return path.exists() and path.suffix not in (".md", *IMAGES)


def listing(path: Path) -> str:
    """A page that shows a source file or a folder, as the repository host would."""
    names = sorted(each.name for each in path.glob("*"))
    text = "\n".join(names) if path.is_dir() else path.read_text().rstrip()
    lexer = LEXERS.get(path.suffix, "text")
    head = f"---\nsearch: {{exclude: true}}\n---\n# {path.relative_to(ROOT)}"
    return f"{head}\n\n````{lexer}\n{text}\n````\n"


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Adds the pages, whatever they link to, and Doxygen's output."""

    def add(path: Path, inclusion: InclusionLevel) -> None:
        uri = path.relative_to(ROOT).as_posix()
        source = {"content": listing(path)} if needs_listing(path) else {"abs_src_path": str(path)}
        name = f"{uri}.md" if needs_listing(path) else uri
        if files.get_file_from_path(name) is None:
            files.append(File.generated(config, name, inclusion=inclusion, **source))
            if path.suffix == ".md":
                unread.append(uri)

    unread: list[str] = []
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")):
        add(page, InclusionLevel.INCLUDED)
    while unread:
        uri = unread.pop()
        for link in LINK.findall((ROOT / uri).read_text()):
            if target_of(link, uri).exists():
                add(target_of(link, uri), InclusionLevel.NOT_IN_NAV)

    for path in (REFERENCE / "html").rglob("*.*"):
        uri = f"reference/{path.relative_to(REFERENCE / 'html').as_posix()}"
        files.append(File.generated(config, uri, abs_src_path=str(path)))
    return files


def on_page_markdown(markdown: str, page: Page, **_: Any) -> str:
    def to_listing(link: re.Match[str]) -> str:
        is_listed = needs_listing(target_of(link[0], page.file.src_uri))
        return f"{link[0].rstrip('/')}.md" if is_listed else link[0]

    if not (ROOT / page.file.src_uri).exists():
        return markdown
    # MkDocs does not follow CommonMark in the indentation of lists, so the page is reformatted.
    return mdformat.text(LINK.sub(to_listing, markdown), extensions={"gfm", "mkdocs"})


def member_entries(header: ElementTree.Element, page: str) -> Iterator[Entry]:
    anchors = {each.findtext("name", ""): each.findtext("anchor") for each in header.iter("member")}
    for name, anchor in anchors.items():
        entry: Entry = {"location": f"{page}#{anchor}", "title": name, "text": ""}
        stem, _, ending = name.rpartition("_")
        # A kernel is one result, under its `_out` function.
        if ending in ("shape", "scratch") and f"{stem}_out" in anchors:
            continue
        if ending == "out" and f"{stem}_shape" in anchors:
            # The search matches the start of a word, so `add` must outrank `add_quantized`.
            kernel = stem.removeprefix("pluck_")
            entry["text"] = f"The kernel {kernel}, with {stem}_shape and {stem}_scratch."
            entry["boost"] = 100 / len(kernel)
        yield entry


def reference_entries() -> Iterator[Entry]:
    """A search entry for each header, type, function and macro."""
    for compound in ElementTree.parse(REFERENCE / "tags.xml").getroot():
        page = f"reference/{compound.findtext('filename')}"
        if compound.get("kind") in ("struct", "class", "group"):
            title = compound.findtext("title") or compound.findtext("name", "").rpartition("::")[2]
            yield {"location": page, "title": title, "text": "API reference"}
        if compound.get("kind") == "group":
            yield from member_entries(compound, page)


def on_post_build(config: MkDocsConfig) -> None:
    site = Path(config.site_dir)
    index = json.loads((site / "search/search_index.json").read_text())
    index["docs"] += reference_entries()
    (site / "search/search_index.json").write_text(json.dumps(index))

    for page in site.rglob("*.html"):
        text = page.read_text()
        if found := REMOTE_RESOURCE.search(text):
            raise PluginError(f"{page} loads a file from another host: {found[0]}")
        if page.is_relative_to(site / "reference") and (found := INTERNAL_NAME.search(text)):
            raise PluginError(f"{page} shows an internal name: {found[0]}")
