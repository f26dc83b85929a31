"""Typesetting and checking a page's formulas. Both are slow, so an edit repeats little."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from gaussnotes.build.cache import Cache, compute_digest
from gaussnotes.build.dependencies import pause_recording
from gaussnotes.build.document import Document
from gaussnotes.build.jobs import Job
from gaussnotes.build.project import Project
from gaussnotes.build.references import resolve_references
from gaussnotes.build.worker import Outcome
from gaussnotes.diagnostics import Diagnostic
from gaussnotes.formulas.distance import get_distance
from gaussnotes.formulas.numerals import (
    FILLER,
    find_value_numerals,
    join_split_relation,
)
from gaussnotes.markdown import katex, typesetting
from gaussnotes.markdown.scanner import Directive, Math, Scan
lazy from gaussnotes.formulas.checking import check_page
lazy from gaussnotes.formulas.verdicts import Checked, Skipped

PARAGRAPH = re.compile(r"\s*.*?(?:\n\n|\Z)", re.DOTALL)


@dataclass(frozen=True)
class Evidence:
    """What a formula was checked against, and the page under docs/ that documents it."""

    against: str
    page: str
    anchor: str


@dataclass(frozen=True)
class PageCheckSummary:
    diagnostics: list[Diagnostic] = field(default_factory=list)
    #: Formulas that lack a symbol table or a mark. They pass a build, but fail `check`.
    draft: list[Diagnostic] = field(default_factory=list)
    #: KaTeX's HTML, and the evidence, by index in `Scan.items`.
    markup: dict[int, str] = field(default_factory=dict)
    evidence: dict[int, Evidence] = field(default_factory=dict)
    #: Displayed formulas that are "shown", "checked" and "marked"; checked "inline" claims.
    counts: Counter[str] = field(default_factory=Counter)
    #: The line of each item, at the time of the check.
    lines: list[int] = field(default_factory=list)
    #: By index in `Scan.items`: why a relation was not verified, and a `value`'s count of numbers.
    unread: dict[int, str] = field(default_factory=dict)
    value_counts: dict[int, int] = field(default_factory=dict)


def submit_formulas(project: Project, document: Document) -> Job[PageCheckSummary]:
    scan = document.scan
    if not scan.items:  # Starting a job would cost more than the rest of such a page.
        return Job.from_outcome(Outcome(PageCheckSummary()))
    numbers = {name: each.number for name, each in resolve_references(project, document)[0].items()}

    key = f"{'edited ' * document.is_edited}items {document.path}"
    digest = project.cache.derive(key, scan.text, lambda _: _hash_items(scan), project.macros)

    def is_reusable(summary: PageCheckSummary) -> bool:
        # Moving a formula changes no verdict, only the lines in diagnostics.
        has_diagnostics = summary.diagnostics or summary.draft
        return not has_diagnostics or summary.lines == [item.line for item in scan.items]

    check = partial(_check_formulas, scan, document.path, numbers, project.snippets, project.cache)
    return project.scheduler.submit(
        "formulas",
        document.path,
        check,
        (digest, numbers),
        is_reusable,
        is_variant=document.is_edited,
    )


def _hash_items(scan: Scan) -> str:
    ends = [*(item.start for item in scan.items), len(scan.text)][1:]
    pairs = zip(scan.items, ends, strict=True)
    return compute_digest([_get_item_key(scan, item, end) for item, end in pairs])


def _get_item_key(scan: Scan, item: Math | Directive, next_start: int) -> tuple[object, ...]:
    """All that the checker reads of `item`. A `value` applies to the rest of its paragraph."""
    is_separated = bool(scan.prose[item.end : next_start].strip(FILLER))
    if isinstance(item, Math):
        distance = 0 if item.display else int(get_distance(scan, item))
        return (
            join_split_relation(scan, item),
            item.display_tex,
            item.display,
            is_separated,
            distance,
        )
    numerals = find_value_numerals(scan, item) if item.name == "value" else []
    paragraph = PARAGRAPH.match(scan.prose, item.end) if numerals else None
    texts = [numeral.text for numeral in numerals]
    return item.name, item.text, is_separated, texts, paragraph and paragraph[0]


def _check_formulas(
    scan: Scan, path: Path, numbers: dict[str, str], snippets: Path, cache: Cache
) -> PageCheckSummary:
    with pause_recording():
        katex.rendered.update(cache.get(f"katex {path}") or {})
    markup, tex_errors = typesetting.typeset_formulas(scan, path, numbers)
    report = check_page(scan, str(path), snippets)
    with pause_recording():
        cache.put(f"katex {path}", (), katex.rendered)
    evidence = {
        index: Evidence(verdict.against, verdict.page, verdict.anchor)
        for index, item in enumerate(scan.items)
        if isinstance(item, Math) and isinstance(verdict := report.verdicts.get(item), Checked)
    }
    counts = Counter(
        shown=sum(math.display for math in scan.formulas),
        checked=report.count(Checked),
        marked=report.count(Skipped),
        inline=report.count(Checked, display=False) + report.values,
    )
    diagnostics, lines = tex_errors + report.diagnostics, [item.line for item in scan.items]
    indices = {item: index for index, item in enumerate(scan.items)}
    reasons = dict.fromkeys(report.unread, "a symbol is not declared, or it cannot be evaluated")
    reasons |= {m: each.reason for m, each in report.verdicts.items() if isinstance(each, Skipped)}
    unread = {indices[math]: reason for math, reason in reasons.items()}
    value_counts = {indices[value]: count for value, count in report.value_counts.items()}
    return PageCheckSummary(
        diagnostics, report.draft, markup, evidence, counts, lines, unread, value_counts
    )
