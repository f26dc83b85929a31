"""Checking the reference pages, which mkdocstrings fills from `::: module` lines."""

import ast
import inspect
import pkgutil
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from gaussnotes.build.document import Document
from gaussnotes.build.files import read_text
from gaussnotes.build.jobs import Job
from gaussnotes.build.project import Project
from gaussnotes.diagnostics import Diagnostic, DiagnosticError
from gaussnotes.markdown import katex
from gaussnotes.markdown.scanner import Scan, cache_per_page
from gaussnotes.markdown.typesetting import typeset_text

AUTODOC = re.compile(r"^(?:#+ *)?::: ?(\S+)", re.MULTILINE)


@cache_per_page
def find_autodoc_lines(scan: Scan) -> list[re.Match[str]]:
    return list(AUTODOC.finditer(scan.prose))


def submit_docstrings(project: Project, document: Document) -> Iterator[Job[katex.Rendered]]:
    """Finds undefined names, and bad TeX in the docstrings that the page shows.

    Each job's value is its typeset formulas, which the page's conversion can reuse.
    """
    for match in find_autodoc_lines(document.scan):
        line = document.scan.line_of(match.start())
        check = partial(_check_docstrings, match[1], document.path, line)
        yield project.scheduler.submit(
            f"docstrings {match[1]}", document.path, check, is_variant=document.is_edited
        )


def is_object(project: Project, name: str) -> bool:
    """Whether the dotted `name` is that of a Python object, or of a field of a class."""
    job = project.scheduler.submit(f"object {name}", project.root, partial(_can_resolve, name))
    return not job.get_diagnostics() and job.get_result()


def is_importable(name: str) -> bool:
    """Whether the package of `name` is installed. mkdocstrings can also find it by its `paths`."""
    package = name.partition(".")[0]
    return package.isidentifier() and find_spec(package) is not None


def _can_resolve(name: str) -> bool:
    owner, _, member = name.rpartition(".")
    try:
        if member not in getattr(pkgutil.resolve_name(owner), "__annotations__", ()):
            pkgutil.resolve_name(name)
    except ImportError, AttributeError, ValueError:
        return False
    return True


def _check_docstrings(name: str, page: Path, line: int) -> katex.Rendered:
    if not is_importable(name):
        return {}
    try:
        module = inspect.getmodule(pkgutil.resolve_name(name))
    except (ImportError, AttributeError, ValueError) as error:
        message = f"`{name}` cannot be documented: {error}. Correct the name."
        raise DiagnosticError([Diagnostic(page, line, message)]) from None
    if not (path := getattr(module, "__file__", None)):
        return {}
    diagnostics: list[Diagnostic] = []
    for node in ast.walk(ast.parse(read_text(Path(path)))):
        match node:
            case ast.Expr(ast.Constant(str(text))):
                diagnostics += (
                    replace(diagnostic, path=path, line=node.lineno + (diagnostic.line or 1) - 1)
                    for diagnostic in typeset_text(inspect.cleandoc(text))[2]
                )
    if diagnostics:
        raise DiagnosticError(diagnostics)
    return katex.rendered
