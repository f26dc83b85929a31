"""Rewrites KaTeX's HTML with fewer elements and no tables, for the same rendering."""

import re
from collections.abc import Sequence

SPAN_TAG = re.compile(r'<span(?: class="([^"]*)")?([^>]*)>|</span>')
#: TeX's atom types. KaTeX has already turned them into spacing.
ATOM_CLASSES = frozenset(
    {"mord", "mop", "mbin", "mrel", "mopen", "mclose", "mpunct", "minner", "mtight"}
)
#: KaTeX's stylesheet selects the children of these by position, and those of a row of `vlist`.
POSITIONAL_PARENTS = frozenset({"vlist", "katex-inner", "delim-size1", "delim-size4"})
#: Declarations that have no effect, and a last semicolon.
FILLER = re.compile(r'margin-left:0em;|;(?=">)(?<=em;)')
#: Markup whose height could enlarge a line, were it not in a row of zero height.
TALL_MARKUP = re.compile("height|vlist|large-op|delimsizing|<img")
SCRIPT_STYLE = re.compile(r' style="top:(-?[\d.]+)em(.*)')
HEIGHT = re.compile(r"height:(-?[\d.]+)em")


class Span:
    """Rendered when it is created, so that deep nesting needs no recursion."""

    def __init__(self, classes: list[str], attributes: str, children: Sequence[Span | str]) -> None:
        self.classes, self.attributes = classes, attributes
        self.spans = [child for child in children if isinstance(child, Span)]
        is_row = any("pstrut" in span.classes for span in self.spans)
        keeps_children = is_row or not POSITIONAL_PARENTS.isdisjoint(classes)
        self.content: str = "".join(
            child.render(is_required=keeps_children) if isinstance(child, Span) else child
            for child in children
        )

    def render(self, *, is_required: bool = False) -> str:
        if not (self.classes or self.attributes or is_required):
            return self.content
        class_attribute = f' class="{" ".join(self.classes)}"' if self.classes else ""
        return f"<span{class_attribute}{self.attributes}>{self.content}</span>"

    def get_height(self) -> float:
        match = HEIGHT.search(self.attributes)
        return max(0, float(match[1])) if match else 0


def compact_html(html: str) -> str:
    """The same rendering from fewer elements, given the rules in web/src/theme/math.css.

    >>> compact_html('<span class="katex-base"><span class="mord"><span class="mord">2</span>'
    ...              '<span class="mord mathnormal">x</span></span></span>')
    '<span class="katex-base">2<span class="mathnormal">x</span></span>'
    """
    html = FILLER.sub("", html)
    open_tags: list[re.Match[str]] = []
    children: list[list[Span | str]] = [[]]
    position = 0
    for tag in SPAN_TAG.finditer(html):
        children[-1].append(html[position : tag.start()])
        position = tag.end()
        if tag[0] != "</span>":
            open_tags.append(tag)
            children.append([])
            continue
        names, attributes = open_tags.pop().groups("")
        classes = [name for name in names.split() if name not in ATOM_CLASSES]
        span = Span(classes, attributes, children.pop())
        children[-1].append(_flatten_script(_replace_table(span)))
    return Span([], "", children[0]).content + html[position:]


def _replace_table(span: Span) -> Span:
    """KaTeX stacks rows in a table of up to six elements. One inline block is quicker to lay out.

    That block's baseline is below its rows by the height of their struts.
    """
    if "vlist-t" not in span.classes or span.attributes:
        return span
    upper, *lower = (table_row.spans[0] for table_row in span.spans)
    if not (rows := upper.spans):
        return span
    shift = rows[-1].spans[0].get_height()
    depth = lower[0].get_height() if lower else 0
    style = f"padding:{upper.get_height():g}em 0 {depth:g}em;vertical-align:-{shift:g}em"
    classes = [name for name in span.classes if name != "vlist-t2"]
    return Span([*classes, "vlist"], f' style="{style}"', rows)


def _flatten_script(span: Span) -> Span:
    """A lone subscript or superscript of plain text needs only a shifted baseline."""
    if span.classes != ["msupsub"] or span.attributes:
        return span
    [stack] = span.spans
    if "vlist" not in stack.classes or len(rows := stack.spans) != 1:
        return span
    strut, script = rows[0].spans
    style = SCRIPT_STYLE.fullmatch(rows[0].attributes)
    if not style or TALL_MARKUP.search(script.render()):
        return span
    shift = round(-float(style[1]) - strut.get_height(), 4)
    return Span(["gn-script"], f' style="vertical-align:{shift:g}em{style[2]}', [script])
