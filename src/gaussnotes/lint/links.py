"""Checking links between pages without building the site, so that each diagnostic has its line."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from markdown import markdown
from markdown.extensions.toc import slugify

from gaussnotes.build.blocks import BLOCK_KINDS, find_blocks
from gaussnotes.build.document import Document
from gaussnotes.build.html_urls import HTML_URL, resolve_html_url
from gaussnotes.build.project import Project
from gaussnotes.build.source import is_page
from gaussnotes.diagnostics import Diagnostic
from gaussnotes.lint import docstrings
from gaussnotes.markdown import katex, sheet
from gaussnotes.markdown.equations import get_anchor
from gaussnotes.markdown.plain_text import to_plain_text, wrap_slugify
from gaussnotes.markdown.scanner import LINK, Scan, cache_per_page
from gaussnotes.markdown.suggestions import suggest_match

REFERENCE = re.compile(
    r"(?<!\\)\[(?P<note>\^[^\]\s]+)\]"
    r"|(?<!\\)\[(?P<words>[^\[\]]+)\]\[(?!\^)(?P<label>[^\[\]\n]*)\](?!\()"
)
DEFINITION = re.compile(r"^[ \t>]*\[([^\]\n]+)\]:", re.MULTILINE)
EXTERNAL_URL = re.compile(r"[a-zA-Z][\w+.-]*:|//")
HEADING = re.compile(r"^[ \t>]*(#{1,6}.*)|^(.+)\n(?:=+|-+) *$", re.MULTILINE)
EXPLICIT_ID = re.compile(r"""\{:?[^{}\n]*?#([\w.:-]+)[^{}\n]*\}|\b(?:id|name)=["']([^"']+)""")


@cache_per_page
def _find_matches(scan: Scan) -> dict[re.Pattern[str], list[re.Match[str]]]:
    patterns = LINK, HTML_URL, DEFINITION, REFERENCE
    return {pattern: list(pattern.finditer(scan.prose)) for pattern in patterns}


def check_links(project: Project, document: Document) -> Iterator[Diagnostic]:
    page, scan = document.path, document.scan
    yield from _check_references(project, document)
    for link in _find_matches(scan)[LINK]:
        url = link[1] or link[2] or ""
        if not EXTERNAL_URL.match(url) and (problem := _find_link_error(project, page, url)):
            message = f"The link to `{url}` is broken: {problem}"
            yield Diagnostic(page, scan.line_of(link.end()), message)
    for match in _find_matches(scan)[HTML_URL]:
        is_checked = match["tag"] != "a" and "not_found" not in project.settings.ignored_link_errors
        if is_checked and resolve_html_url(project, page, match["url"]) is None:
            message = (
                f"There is no file `{match['url']}` under docs/. Give its path from this file."
            )
            yield Diagnostic(page, scan.line_of(match.end()), message)


def _check_references(project: Project, document: Document) -> Iterator[Diagnostic]:
    """Undefined footnotes and `[words][label]` links, which would be published as typed."""
    page, scan = document.path, document.scan
    defined = {match[1].lower() for match in _find_matches(scan)[DEFINITION]}
    is_strict = "unrecognized_links" not in project.settings.ignored_link_errors
    for use in _find_matches(scan)[REFERENCE]:
        label = use["note"] or use["label"] or use["words"]
        # mkdocstrings defines the name of each object that it documents.
        if label.lower() in defined or "\0" in label or _is_documented(project, label):
            continue
        if not (is_strict or use["note"]):
            continue
        meaning = "its text" if use["note"] else "its address"
        advice = f"Add a line with `[{label}]:` and {meaning}, or put code in backticks."
        yield Diagnostic(page, scan.line_of(use.start()), f"`[{label}]` is not defined. {advice}")


def _is_documented(project: Project, label: str) -> bool:
    return bool(re.fullmatch(r"\w+(?:\.\w+)+", label)) and docstrings.is_object(project, label)


def _find_link_error(project: Project, page: Path, url: str) -> str | None:
    ignored = project.settings.ignored_link_errors
    location, _, anchor = unquote(url).partition("#")
    location = location.partition("?")[0]
    if location.startswith("/"):
        problem = "the site may be served from a sub-path. Give the path from this file."
        return None if "absolute_links" in ignored else problem
    target = Path(os.path.normpath(page.parent / location)) if location else page
    is_outside = not page.is_relative_to(project.docs)
    if not (project.is_published(target) or (is_outside and target.is_file())):
        if ("not_found" if target.suffix else "unrecognized_links") in ignored:
            return None
        if not (is_outside or target.is_relative_to(project.docs)):
            return "only files under docs/ are published. Link to one of those."
        files = (file.relative_to(page.parent, walk_up=True).as_posix() for file in project.files)
        advice = f"Give the path from this file, with its {target.suffix or '.md'}."
        return f"there is no such file. {suggest_match(location, files, advice)}"
    if not anchor or "anchors" in ignored or not (target.is_file() and is_page(target)):
        return None
    document = project.get_document(target)
    if not document.anchors:
        document.anchors.update(_list_anchors(project, document))
    if anchor in document.anchors or _is_object_anchor(project, anchor, document):
        return None
    advice = suggest_match(anchor, document.anchors, "Copy it from the ¶ beside the heading.")
    return f"{target.name} has no such anchor. {advice}"


def _list_anchors(project: Project, document: Document) -> set[str]:
    """The ids of a page's headings, blocks and sheet formulas, and the explicit ones."""
    scan, blocks = document.scan, find_blocks(project, document)[0]
    headings, formulas = [], scan.formulas
    for heading in HEADING.finditer(scan.prose):
        start, end = heading.span(1 if heading[1] else 2)
        title = scan.text[start:end]
        for math in (math for math in formulas if start <= math.start < end):
            with suppress(katex.TexError):  # Reported with that page.
                text = re.sub("[<>*]", "", to_plain_text(katex.render_html(math.tex)))
                title = title.replace(scan.text[math.start : math.end], text, 1)
        headings.append(title if heading[1] else f"# {title}")
    html = _convert_headings(
        re.sub(r"\[\^.*?\]", "", "\n\n".join(headings)), project.settings.slugify or slugify
    )
    return {
        *(match[1] or match[2] for match in EXPLICIT_ID.finditer(html + scan.prose)),
        *(
            name
            for block in blocks
            for name in BLOCK_KINDS[block.name].list_anchors(project, block)
        ),
        *map(get_anchor, scan.labels),
        *(f"fn:{note}" for note in re.findall(r"\[\^([^\]]+)\]:", scan.prose)),
        *(entry.anchor for entry in sheet.find_entries(scan, document.path)[0]),
    }


@lru_cache(maxsize=1024)
def _convert_headings(headings: str, slugify: Callable[[str, str], str]) -> str:
    settings = {"toc": {"slugify": wrap_slugify(slugify)}}
    return markdown(headings, extensions=["attr_list", "toc"], extension_configs=settings)


def _is_object_anchor(project: Project, anchor: str, document: Document) -> bool:
    """Whether `anchor` names an object that mkdocstrings documents in `document`."""
    modules = (line[1] for line in docstrings.find_autodoc_lines(document.scan))
    within = any(f"{anchor}.".startswith(f"{module}.") for module in modules)
    return within and (
        not docstrings.is_importable(anchor) or docstrings.is_object(project, anchor)
    )
