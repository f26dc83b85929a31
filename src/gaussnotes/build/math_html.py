"""The final HTML of a page's formulas, with their check marks, anchors and references."""

from collections.abc import Container
from html import escape
from pathlib import Path

from gaussnotes.build.document import Document
from gaussnotes.build.formulas import Evidence, submit_formulas
from gaussnotes.build.project import Project
from gaussnotes.build.references import resolve_references
from gaussnotes.markdown import sheet
from gaussnotes.markdown.equations import get_anchor
from gaussnotes.markdown.scanner import Math
from gaussnotes.markdown.typesetting import CheckMark, link_references, render_formula

#: By source page and target page: the latest inputs, and their HTML. A preview asks for every
#: page's again after each edit, and unchanged inputs are the same objects, so they compare at once.
_rendered: dict[tuple[Path, Path], tuple[object, dict[Math, str]]] = {}


def render_formulas(
    project: Project, document: Document, page: Path, selection: Container[Math] | None = None
) -> dict[Math, str]:
    """The formulas of `document`, or a `selection`, as `page` shows them.

    Raises `DiagnosticError`.
    """
    scan, summary = document.scan, submit_formulas(project, document).get_result()
    marks = {each: _create_mark(project, page, each) for each in set(summary.evidence.values())}
    links = {
        label: escape(project.get_link(page, target.page, get_anchor(label)))
        for label, target in resolve_references(project, document)[0].items()
    }
    inputs, is_own_page = (scan, summary, marks, links, selection), document.path == page
    previous_inputs, formulas = _rendered.get((document.path, page), (None, {}))
    if inputs == previous_inputs:
        return formulas
    entries = sheet.find_entries(scan, page)[0] if is_own_page else []
    sheet_anchors = {entry.math: [entry.anchor] for entry in entries}
    formulas = {}
    for index, math in enumerate(scan.items):
        if isinstance(math, Math) and (selection is None or math in selection):
            mark = marks[summary.evidence[index]] if index in summary.evidence else None
            anchors = [*sheet_anchors.get(math, ()), *map(get_anchor, math.labels)]
            html = render_formula(math, summary.markup.get(index), mark, anchors * is_own_page)
            formulas[math] = link_references(html, links) if math.display_tex else html
    _rendered[document.path, page] = inputs, formulas
    return formulas


def _create_mark(project: Project, page: Path, evidence: Evidence) -> CheckMark:
    target = project.docs / evidence.page
    link = project.get_link(page, target, evidence.anchor) if target.is_file() else ""
    return CheckMark(evidence.against, link)
