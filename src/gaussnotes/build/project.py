"""A course on disk, as it stands during one build or one check."""

import os
import posixpath
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from gaussnotes.build.cache import Cache
from gaussnotes.build.document import Document, create_document, split_front_matter
from gaussnotes.build.files import list_files, read_text
from gaussnotes.build.jobs import Scheduler
from gaussnotes.build.settings import Settings
from gaussnotes.build.source import Source, is_page, load_source
from gaussnotes.build.version import compute_version
from gaussnotes.diagnostics import Diagnostic, DiagnosticError
from gaussnotes.markdown.macros import Macros, parse_definitions

# This and `_get_uri` are called for every link, in each build of a preview.
_get_relative_url = lru_cache(maxsize=2**14)(posixpath.relpath)


@lru_cache(maxsize=2**14)
def _get_uri(path: Path, directory: Path) -> str:
    return os.path.relpath(path, directory).replace(os.sep, "/")


class Project:
    def __init__(self, root: Path, settings: Settings | None = None) -> None:
        self.root, self.settings = root.resolve(), settings or Settings()
        self.docs = (self.root / self.settings.docs_directory).resolve()
        self.snippets = self.root / "snippets"
        self.cache = Cache(self.root / ".cache" / "gaussnotes", compute_version())
        self.scheduler = Scheduler(self.root, self.cache)
        self.files = list_files(self.docs)
        #: Markdown pages and labs.
        self.pages = list(filter(is_page, self.files))
        #: Pages by slug.
        self.chapters = {self.get_uri(page.with_suffix("")): page for page in self.pages}
        #: Snippets by slug.
        self.figures = {
            file.stem.replace("_", "-"): file for file in sorted(self.snippets.glob("[!_.]*.py"))
        }
        #: The URL of each published file by its URI. Empty under Zensical, which resolves URIs.
        self.urls: dict[str, str] = {}
        #: The latest version of each page that has been loaded.
        self.documents: dict[Path, Document] = {}
        #: Errors that belong to no page.
        self.diagnostics: list[Diagnostic] = []
        self.macros_path = self.snippets / "macros.tex"
        self.macros = self._load_macros()

    def get_document(self, page: Path) -> Document:
        """Each page is read once, so that one build sees one version of it."""
        if page not in self.documents:
            source = load_source(page, self.cache)
            body = split_front_matter(source.markdown)[1]
            self.documents[page] = self._create_document(page, source, body)
        return self.documents[page]

    def update_document(self, page: Path, markdown: str, *, is_expanded: bool = False) -> Document:
        """The document for the `markdown` that a site builder has for `page`, after its plugins."""
        if page not in self.documents and not page.is_file():  # A plugin generates it.
            self.documents[page] = create_document(page, Source(), "", [], {}, self.cache)
        document = self.get_document(page)
        body = split_front_matter(document.source.markdown)[1]
        if document.has_body(markdown) if is_expanded else markdown.strip() == body.strip():
            return document
        if is_expanded:
            edited = create_document(
                page, document.source, markdown, document.includes, self.macros, self.cache
            )
        else:
            edited = self._create_document(page, replace(document.source, diagnostics=[]), markdown)
        edited.is_edited, self.documents[page] = True, edited
        return edited

    def get_uri(self, page: Path) -> str:
        return _get_uri(page, self.docs)

    def is_published(self, path: Path) -> bool:
        """Whether `path` is a file under docs/, or one that a plugin or the theme adds."""
        path = Path(os.path.normpath(path))
        return not self.get_uri(path).startswith("../") and (
            path.is_file() or self.get_uri(path) in self.urls
        )

    def get_url(self, path: Path) -> str:
        """The URL of a page or another file, relative to the site's root."""
        uri = self.get_uri(path)
        return self.urls.get(uri, quote(uri))

    def get_link(self, page: Path, target: Path, anchor: str = "") -> str:
        """The relative URL of `anchor` in `target`, for use on `page`."""
        directory = posixpath.dirname(self.get_url(page))
        path = _get_relative_url(f"/{self.get_url(target)}#", f"/{directory}")
        return (path + anchor).removesuffix("#") or "./"

    def _create_document(self, page: Path, source: Source, body: str) -> Document:
        try:
            body, includes = self.settings.expand_includes(body)
        except DiagnosticError as error:
            lines = source.markdown.split("\n")
            line = next((n for n, text in enumerate(lines, 1) if "8<" in text), None)
            diagnostics = [Diagnostic(page, line, each.message) for each in error.diagnostics]
            source, includes = replace(source, diagnostics=diagnostics), []
        return create_document(page, source, body, includes, self.macros, self.cache)

    def _load_macros(self) -> Macros:
        macros: Macros = {}
        if self.macros_path.exists():
            try:
                text = read_text(self.macros_path)
            except DiagnosticError as error:
                self.diagnostics += error.diagnostics
                return macros
            for tex_error in parse_definitions(text, macros):
                line = text.count("\n", 0, tex_error.position) + 1
                message = f"Bad TeX: {tex_error}."
                self.diagnostics.append(Diagnostic(self.macros_path, line, message))
        return macros


def find_root(*paths: Path) -> Path:
    """The directory of the course that contains the first of `paths` to be in one."""
    directories = (directory for path in paths for directory in (path, *path.parents))
    return next((directory for directory in directories if find_config(directory)), paths[-1])


def find_config(directory: Path) -> Path | None:
    return next(filter(Path.is_file, (directory / "mkdocs.yml", directory / "mkdocs.yaml")), None)
