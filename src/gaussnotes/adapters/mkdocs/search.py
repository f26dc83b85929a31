"""The index for the theme's search, and the markup that another theme's search plugin sees."""

import json
import re
import unicodedata
from html import escape
from pathlib import Path
from typing import Any

from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
lazy from turbohtml import Element, Text, parse_fragment

from gaussnotes.build.cache import Cache
from gaussnotes.markdown.plain_text import to_plain_text

FORMULA = re.compile(r"<gn-math([^>]*)>.*?</gn-math>", re.DOTALL)
EXCLUDED_MARKUP = re.compile(
    r'<form\b.*?</form>|<details class="(?:gn|mkdocstrings)-source.*?</details>|</?span\b[^>]*>',
    re.DOTALL,
)
EXCLUDED_ELEMENTS = "[data-search-exclude], .headerlink, .gn-download, button, script, style, svg"
HEADINGS = ("h1", "h2", "h3")
#: Bold text in these is a label or a reminder, and defines nothing.
ASIDES = ".admonition, details, figure, table, blockquote"
#: A few words. Bold text with the punctuation of a sentence is a lead-in.
TERM = re.compile(r"[^\s.?!:]+( [^\s.?!:]+){0,4}")
GREEK_LETTER = re.compile(r"[Α-ωϕϵ]²?")


def words(html: str, tag: str = "") -> str:
    """The page with inline formulas as text, and no displayed formulas, figures or highlighting.

    Those are most of its markup. With a `tag`, each formula's text is wrapped in that element.
    """

    def to_text(formula: re.Match[str]) -> str:
        if "gn-display" in formula[1]:
            return " "
        text = escape(to_plain_text(formula[0]))
        return f"<{tag}>{text}</{tag}>" if tag else text

    return FORMULA.sub(to_text, EXCLUDED_MARKUP.sub("", html)).replace("&rsquo;", "'")


def _normalize_text(text: str) -> str:
    return escape(" ".join(text.split()), quote=False)


def _is_symbol_definition(formula: Element) -> bool:
    """Whether it is one Greek letter, in a paragraph that spells it out or has a new term."""
    paragraph = formula.parent
    if not (isinstance(paragraph, Element) and GREEK_LETTER.fullmatch(formula.text)):
        return False
    name = unicodedata.name(formula.text[0], "X").removesuffix(" SYMBOL").split()[-1].lower()
    # Unicode spells λ "lamda".
    is_spelled = re.search(rf"\b{name.replace('md', 'mb?d')}\b", paragraph.text)
    return bool(is_spelled) or any(map(_find_terms, paragraph.select("strong")))


def _find_terms(element: Element) -> list[str]:
    """What `element` defines, by the convention that a new term is bold in the running text."""
    if element.tag not in ("strong", "var") or element.closest(ASIDES) is not None:
        return []
    if element.tag == "var":
        return [element.text[0]] if _is_symbol_definition(element) else []
    text = _normalize_text(element.text)
    return [text] if TERM.fullmatch(text) and not element.select("var") else []


def extract_sections(html: str) -> list[dict[str, Any]]:
    """The anchor, title, text and defined terms of each section of a page's content."""
    root = parse_fragment(words(html, "var"))
    for element in root.select(EXCLUDED_ELEMENTS):
        if element.tag not in HEADINGS:
            element.extract()
    sections: list[dict[str, Any]] = [{"anchor": "", "title": "", "text": "", "terms": []}]
    pending = [*reversed(root.children)]
    while pending:
        node = pending.pop()
        if isinstance(node, Element) and node.tag in HEADINGS and node.attr("id"):
            title = _normalize_text(node.text)
            anchor = None if "data-search-exclude" in node.attrs else node.attr("id")
            sections.append({"anchor": anchor, "title": title, "text": "", "terms": []})
        elif isinstance(node, Element):
            terms = sections[-1]["terms"]
            terms += [term for term in _find_terms(node) if term not in terms]
            pending += reversed(node.children)
        elif isinstance(node, Text):
            sections[-1]["text"] += node.data
    return [
        section | {"text": _normalize_text(section["text"])}
        for section in sections
        if section["anchor"] or (section["anchor"] == "" and section["text"].strip())
    ]


def get_sections(cache: Cache, page: Page, html: str) -> list[dict[str, Any]]:
    return cache.derive(f"search {page.file.src_uri}", html, extract_sections)


def _create_items(cache: Cache, page: Page) -> list[dict[str, Any]]:
    sections = get_sections(cache, page, page.content or "")
    is_chapter = "/" not in page.file.src_uri and not page.is_homepage
    path = [str(item.title) for item in [*reversed([*page.ancestors]), page]]
    return [
        {
            "location": f"{page.url}#{section['anchor']}".removesuffix("#"),
            "title": section["title"] or path[-1],
            "path": path,
            "text": section["text"],
            **({"terms": section["terms"]} if is_chapter else {}),
        }
        for section in sections
    ]


def write_index(cache: Cache, nav: Navigation, files: Files, site_directory: Path) -> None:
    """Writes search.json in Zensical's format, with `terms` added, in the order of `nav`."""
    pages = [*nav.pages, *(file.page for file in files.documentation_pages() if file.page)]
    items = [
        item
        for page in {page.url: page for page in pages}.values()
        if not (page.meta.get("search") or {}).get("exclude")
        for item in _create_items(cache, page)
    ]
    index = json.dumps({"items": items}, ensure_ascii=False, separators=(",", ":"))
    site_directory.mkdir(parents=True, exist_ok=True)
    (site_directory / "search.json").write_text(index, encoding="utf-8")
