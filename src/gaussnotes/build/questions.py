"""The blocks of marked questions: `question`, `wrong-step` and `progress`."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from html import escape
from pathlib import Path
from string import ascii_lowercase
from typing import Any, NoReturn

from gaussnotes.build.document import Document
from gaussnotes.build.formulas import submit_formulas
from gaussnotes.build.jobs import Job
from gaussnotes.build.project import Project
from gaussnotes.diagnostics import Diagnostic, DiagnosticError
from gaussnotes.markdown.blocks import Block
from gaussnotes.markdown.katex import TexError
from gaussnotes.markdown.preprocessor import CONTENT_PLACEHOLDER
from gaussnotes.markdown.scanner import Directive, Math, Scan, cache_per_page
from gaussnotes.markdown.typesetting import render_label
lazy from gaussnotes.build.question_variants import evaluate_question

QUESTION_BLOCK = re.compile(r"^/{3,} *(?:question|wrong-step) *\| *(\S+)", re.MULTILINE)
#: A list item's marker, and its first paragraph.
OPTION = re.compile(
    r"^[-*+] +(?P<box>\[(?P<mark>[ xX])\] +)(?P<label>.*(?:\n(?![-*+] +\[|\?\?\?)[ \t]*\S.*)*)",
    re.MULTILINE,
)
SOLUTION = re.compile(r"^\?\?\? .*\n", re.MULTILINE)
PLACEHOLDER = re.compile(r"(?<![\\{])\{([A-Za-z_]\w*)(?::([^{}\s]+))?\}")
SCRIPT = '<script type="module" fetchpriority="low" src="{}"></script>'


@dataclass(frozen=True)
class QuestionSource:
    """The parts of a question's Markdown. Offsets are into the page."""

    options: list[re.Match[str]]
    solution: re.Match[str]
    placeholders: list[re.Match[str]]
    #: The result of the snippet, if there is one.
    data: dict[str, Any]

    @property
    def correct_index(self) -> int:
        return next(index for index, option in enumerate(self.options) if option["mark"] != " ")


def submit_question(project: Project, document: Document, block: Block) -> Job[Any] | None:
    snippet = project.snippets / "questions" / f"{block.slug.replace('-', '_')}.py"
    if block.name != "question" or not snippet.is_file():
        return None
    matches = PLACEHOLDER.finditer(document.scan.prose, block.start, block.end)
    placeholders = _list_distinct(list(matches))
    evaluate = partial(_evaluate_question, snippet, placeholders)
    return project.scheduler.submit("question", snippet, evaluate, placeholders)


def _evaluate_question(snippet: Path, placeholders: Any) -> dict[str, Any]:
    return evaluate_question(snippet, placeholders)  # Only a worker then imports SciPy.


def _list_distinct(placeholders: list[re.Match[str]]) -> list[tuple[str, str]]:
    return list(dict.fromkeys((match[1], match[2] or "") for match in placeholders))


def _fail(document: Document, offset: int, message: str) -> NoReturn:
    raise DiagnosticError([Diagnostic(document.path, document.scan.line_of(offset), message)])


def _parse_question(project: Project, document: Document, block: Block) -> QuestionSource:
    prose, fail = document.scan.prose, partial(_fail, document, block.start - 1)
    if not re.fullmatch(r"[a-z][a-z0-9-]*", block.slug):
        fail(f"Name a question with a-z, 0-9 and hyphens. Got `{block.argument}`.")
    if not (solution := SOLUTION.search(prose, block.start, block.end)):
        fail('End this question with a `??? success "Solution"` box, and do not indent the block.')
    options = list(OPTION.finditer(prose, block.start, solution.start()))
    job = submit_question(project, document, block)
    data = job.get_result() if job else {}
    if "numbers" in data and options:
        fail("This question's snippet returns an Answer, so it takes no options.")
    if "numbers" not in data and (
        not 2 <= len(options) <= len(ascii_lowercase)
        or sum(option["mark"] != " " for option in options) != 1
    ):
        fail(
            "List two to 26 options as `- [ ] …`, and mark exactly one `- [x] …`. "
            f"For a numeric question, write snippets/questions/{block.slug.replace('-', '_')}.py."
        )
    if "figure" in data and not re.search(
        rf"/// *plot *\| *{data['figure'].replace('-', '[-_]')}\s", prose
    ):
        fail(f"This question reveals the figure `{data['figure']}`, which is not on this page.")
    placeholders = list(PLACEHOLDER.finditer(prose, block.start, block.end)) if data else []
    for match in placeholders:
        if match[1] not in data["names"]:
            names = ", ".join(data["names"])
            _fail(document, match.start(), f"`{match[0]}` has no value. The snippet gives {names}.")
    source = QuestionSource(options, solution, placeholders, data)
    if block.name == "wrong-step":
        _require_verified_steps(project, document, source)
    return source


def _require_verified_steps(project: Project, document: Document, source: QuestionSource) -> None:
    """The checker refutes the formula after `false`; every other step must have its tick."""
    summary = submit_formulas(project, document).get_result()
    for option in source.options:
        start, end = option.span()
        items = {n: item for n, item in enumerate(document.scan.items) if start <= item.start < end}
        formulas = [n for n, item in items.items() if isinstance(item, Math) and item.display]
        is_false = any(isinstance(i, Directive) and i.name == "false" for i in items.values())
        if len(formulas) != 1:
            _fail(document, start, "Give each step one displayed formula, as in `- [ ] $$…$$`.")
        if is_false != (option["mark"] != " "):
            _fail(document, start, "Write the wrong step, and no other, as `- [x] <!-- false -->`.")
        if not (is_false or formulas[0] in summary.evidence or summary.diagnostics):
            _fail(document, start, "This step is not checked, so it could be wrong too.")


def render_question(project: Project, document: Document, block: Block) -> str:
    source = _parse_question(project, document, block)
    omitted = ("names", "explanations")
    data = {key: value for key, value in source.data.items() if key not in omitted}
    data["key"] = f"{project.get_uri(document.path.with_suffix(''))}#{block.slug}"
    if source.options:
        data["correctIndex"] = source.correct_index
    try:
        explanations = [render_label(each) for each in source.data.get("explanations", ())]
    except TexError as error:
        _fail(document, block.start - 1, f"A mistake's explanation has bad TeX: {error}.")
    templates = "".join(f"<template>{each}</template>" for each in explanations)
    title = "Predict" if "figure" in data else "Check yourself"
    title = "Find the wrong step" if block.name == "wrong-step" else title
    return (
        f'<form id="question-{block.slug}" class="gn-question" data-kind="{block.name}" '
        f'method="dialog" autocomplete="off" data-question="{_to_attribute(data)}">'
        f'<p class="gn-question-title">{title}</p>{CONTENT_PLACEHOLDER}{templates}</form>'
        + _render_script(project, document)
    )


def list_question_edits(
    project: Project, document: Document, block: Block, add_fragment: Callable[[str], str]
) -> list[tuple[int, int, str]]:
    """Edits that put the inputs and the first variant's numbers into the block's Markdown."""
    source = _parse_question(project, document, block)
    edits, distinct = [], _list_distinct(source.placeholders)
    for match in source.placeholders:
        index = distinct.index((match[1], match[2] or ""))
        html = f'<span data-text="{index}">{escape(source.data["texts"][0][index])}</span>'
        edits.append((*match.span(), add_fragment(html)))
    for index, option in enumerate(source.options):
        radio = f'<label class="gn-option"><input type="radio" name="answer" value="{index}"><span>'
        edits.append((*option.span("box"), add_fragment(radio)))
        edits.append((option.end(), option.end(), add_fragment("</span></label>")))
    start, end = source.solution.span()
    edits.append((start, start, f"\n{add_fragment(_render_controls(source.data))}\n\n"))
    if source.options:
        letter = f"({ascii_lowercase[source.correct_index]})"
        edits.append((end, end, f"    **Answer: {letter}.**\n\n"))
    return edits


def _render_controls(data: dict[str, Any]) -> str:
    field, buttons = "", '<button type="submit">Check</button>'
    if "numbers" in data:
        field = (
            '<label>Answer <input type="text" name="answer" spellcheck="false" '
            f'autocapitalize="off"> {escape(data["unit"])}</label>'
        )
    if len(data.get("numbers", ())) > 1:
        buttons += '<button type="button" data-action="next">New numbers</button>'
    if "figure" in data:
        buttons += '<button type="button" data-action="reveal" hidden>Show on the figure</button>'
    return (
        f'<div class="gn-answer"><div>{field}{buttons}</div>'
        '<div class="gn-feedback" role="status"></div></div>'
    )


@cache_per_page
def _list_question_names(scan: Scan) -> list[str]:
    return QUESTION_BLOCK.findall(scan.prose)


def render_progress(project: Project, document: Document, block: Block) -> str:
    """A count of the reader's correct answers, in all and after each link to a chapter."""
    keys = {
        project.get_link(document.path, page, ""): [
            f"{slug}#{name.replace('_', '-')}" for name in names
        ]
        for slug, page in project.chapters.items()
        if (names := _list_question_names(project.get_document(page).scan))
    }
    return (
        f'<div class="gn-progress" data-keys="{_to_attribute(keys)}">{CONTENT_PLACEHOLDER}'
        '<p class="gn-progress-summary" data-search-exclude><span role="status"></span> '
        '<button type="button" hidden>Clear progress</button></p></div>'
        + _render_script(project, document)
    )


def _to_attribute(data: object) -> str:
    return escape(json.dumps(data, ensure_ascii=False, separators=(",", ":")))


def _render_script(project: Project, document: Document) -> str:
    script = project.docs / "assets/gaussnotes/questions.js"
    return SCRIPT.format(escape(project.get_link(document.path, script, "")))
