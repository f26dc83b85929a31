"""The HTML of formulas."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from itertools import accumulate
from pathlib import Path

from gaussnotes.diagnostics import Diagnostic
from gaussnotes.markdown import katex
from gaussnotes.markdown.equations import REFERENCE, get_anchor, resolve_equations
from gaussnotes.markdown.macros import Macros
from gaussnotes.markdown.scanner import Math, Scan, scan

SEGMENT_START = '<span class="katex-base">'
#: The link of a reference, until `link_references` knows the page that shows it.
REFERENCE_LINK = re.compile(r'href="gaussnotes:([0-9a-f]*)"')


@dataclass(frozen=True)
class CheckMark:
    """What a formula was checked against, and the URL that documents it."""

    against: str
    link: str


def typeset_formulas(
    source: Scan, path: Path | str, numbers: Mapping[str, str] | None = None
) -> tuple[dict[int, str], list[Diagnostic]]:
    """KaTeX's markup by index in `source.items`, and a diagnostic for each invalid formula.

    `numbers` has the equation number for each label, if `source` refers to other pages.
    """
    numbers = numbers or {name: label.number for name, label in source.labels.items()}
    markup, diagnostics = {}, []
    for index, math in enumerate(source.items):
        if isinstance(math, Math):
            try:
                markup[index] = _typeset_formula(math, numbers)
            except katex.TexError as error:
                diagnostics.append(_describe_tex_error(error, math, path))
    return markup, diagnostics


def _typeset_formula(math: Math, numbers: Mapping[str, str]) -> str:
    def describe_reference(reference: re.Match[str]) -> tuple[str, str]:
        number = numbers.get(reference[2], "??")
        return f"gaussnotes:{reference[2].encode().hex()}", f"({number})" if reference[
            1
        ] else number

    if reference := REFERENCE.fullmatch(math.display_tex.strip()):
        url, text = describe_reference(reference)
        return f'<a class="gn-reference" href="{url}">{render_label(text)}</a>'
    tex = REFERENCE.sub(
        lambda match: r"\href{{{}}}{{\text{{{}}}}}".format(*describe_reference(match)),
        math.display_tex or math.tex,
    )
    try:
        # KaTeX hides its HTML from screen readers, so a link in it must not take focus.
        return katex.render_html(tex, display=math.display).replace("<a ", '<a tabindex="-1" ')
    except katex.TexError as error:
        error.position = len(
            "\n".join(math.tex.split("\n")[: tex.count("\n", 0, error.position) + 1])
        )
        raise


def link_references(html: str, links: Mapping[str, str]) -> str:
    """`links` has the escaped URL for each label. Any other label is taken to be on this page."""

    def link(match: re.Match[str]) -> str:
        label = bytes.fromhex(match[1]).decode()
        return f'href="{links.get(label) or "#" + get_anchor(label)}"'

    return REFERENCE_LINK.sub(link, html)


def typeset_text(
    text: str, macros: Macros | None = None
) -> tuple[Scan, dict[Math, str], list[Diagnostic]]:
    """The scan of `text` that is not a page, the HTML of its formulas, and its errors."""
    source = resolve_equations(scan(text, ""), "", macros)
    markup, diagnostics = typeset_formulas(source, "")
    formulas = {
        math: link_references(
            render_formula(math, markup.get(index), None, [*map(get_anchor, math.labels)]), {}
        )
        for index, math in enumerate(source.items)
        if isinstance(math, Math)
    }
    return source, formulas, source.diagnostics + diagnostics


def _describe_tex_error(error: katex.TexError, math: Math, path: Path | str) -> Diagnostic:
    line_offset = math.tex.count("\n", 0, error.position)
    excerpt = math.tex.split("\n")[line_offset].strip()[:80]
    may_be_price = not math.display and re.match(r"\s*\.?\d", math.tex)
    advice = r"Correct it; if the dollars are money, write \$." if may_be_price else "Correct it."
    return Diagnostic(path, math.line + line_offset, f"Bad TeX in `{excerpt}`: {error}. {advice}")


def render_formula(
    math: Math, markup: str | None, mark: CheckMark | None = None, anchors: Sequence[str] = ()
) -> str:
    """A formula as the page shows it. With no markup from KaTeX, a preview shows its TeX."""
    if markup is None:
        return f"<code>{escape(math.tex)}</code>"
    if markup.startswith("<a "):  # Only a reference.
        return markup
    common = f'data-tex="{escape(" ".join(math.tex.split()))}" data-search-exclude'
    label = escape(f"Checked against {mark.against}") if mark else ""
    if not math.display:
        attributes = f' class="gn-claim" title="{label}"' if mark else ""
        return f"<gn-math{attributes} {common}>{_join_bracketed_segments(markup)}</gn-math>"
    tick = ""
    if mark:
        target = f'href="{escape(mark.link)}"' if mark.link else 'role="img"'
        tick = f'<a class="gn-checked" {target} title="{label}" aria-label="{label}"></a>'
    # KaTeX leaves the numbers out of its MathML.
    name = escape(" ".join(["Formula", *re.findall(r"\\tag\*?\{([^{}]*)\}", math.display_tex)]))
    id_attribute = f' id="{anchors[0]}"' if anchors else ""
    targets = "".join(f'<span id="{anchor}"></span>' for anchor in anchors[1:])
    return (
        f'<gn-math class="gn-display"{id_attribute} {common}>{targets}'
        f'<span class="gn-scroll" tabindex="0" role="group" aria-label="{name}">{markup}</span>'
        f"{tick}</gn-math>"
    )


def _join_bracketed_segments(markup: str) -> str:
    """Joins KaTeX's segments within brackets, so that no line ends in the middle of f(x | μ)."""
    *segments, last = markup.split(SEGMENT_START)
    depths = accumulate(sum(map(p.count, "([{")) - sum(map(p.count, ")]}")) for p in segments)
    ends = zip(segments, depths, strict=True)
    joined = (
        segment.removesuffix("</span>") if depth > 0 else segment + SEGMENT_START
        for segment, depth in ends
    )
    return "".join(joined) + last


def attach_punctuation(before: str, html: str, after: str) -> str:
    """Keeps a full stop or a bracket on the same line as the inline formula that it touches."""
    if not (before or after) or "gn-display" in html:
        return before + html + after
    # KaTeX's segments are where a long formula may still wrap.
    first, last = html.find(SEGMENT_START), html.rfind(SEGMENT_START)
    if first < last:
        html = (
            f'{html[:first]}<span style="white-space:normal">{html[first:last]}</span>{html[last:]}'
        )
    return f'<span style="white-space:nowrap">{before}{html}{after}</span>'


@lru_cache(maxsize=4096)
def render_label(text: str) -> str:
    """Plain text with `$…$` in it, as HTML. Raises `TexError`."""
    segments, position = [], 0
    for math in scan(text, "").items:
        if isinstance(math, Math):
            attributes = f'data-tex="{escape(math.tex)}" data-search-exclude'
            markup = f"<gn-math {attributes}>{katex.render_html(math.tex)}</gn-math>"
            segments += [escape(text[position : math.start]), markup]
            position = math.end
    return "".join(segments) + escape(text[position:])
