r"""Resolving `\eqref` and `\ref`: to a label on the same page, or else on one other page."""

from dataclasses import dataclass
from pathlib import Path

from gaussnotes.build.document import Document
from gaussnotes.build.project import Project
from gaussnotes.diagnostics import Diagnostic
from gaussnotes.markdown.equations import REFERENCE
from gaussnotes.markdown.scanner import Math, Scan, cache_per_page
from gaussnotes.markdown.suggestions import suggest_match


@dataclass(frozen=True)
class Target:
    page: Path
    number: str


@cache_per_page
def _list_referring_formulas(scan: Scan) -> list[Math]:
    return [math for math in scan.formulas if REFERENCE.search(math.display_tex)]


def resolve_references(
    project: Project, document: Document
) -> tuple[dict[str, Target], list[Diagnostic]]:
    """The target of each label that `document` refers to."""
    targets, diagnostics = {}, []
    for math in _list_referring_formulas(document.scan):
        for reference in REFERENCE.finditer(math.display_tex):
            label = reference[2]
            is_local = label in document.scan.labels
            documents = [document] if is_local else list(map(project.get_document, project.pages))
            match [each for each in documents if label in each.scan.labels]:
                case [owner]:
                    targets[label] = Target(owner.path, owner.scan.labels[label].number)
                    continue
                case []:
                    labels = [name for each in documents for name in each.scan.labels]
                    advice = suggest_match(label, labels, rf"Put \label{{{label}}} in an equation.")
                    message = f"No equation has the label `{label}`. {advice}"
                case owners:
                    pages = " and ".join(project.get_uri(owner.path) for owner in owners)
                    message = f"The label `{label}` is in {pages}. Rename it in all but one."
            line = math.line + math.display_tex.count("\n", 0, reference.start())
            diagnostics.append(Diagnostic(document.path, line, message))
    return targets, diagnostics
